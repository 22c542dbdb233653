"""Matches whose chat no longer takes the bot's writes."""

import pytest

from chatbot.delivery.outlet import CannotEdit, ChatGone
from chatbot.identity import Address, Place
from chatbot.match.store.records import Status
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import VARIANTS
from tests.features.accounts.test_accounts import link_code
from tests.features.opponents.test_meeting import invitation
from tests.features.tournaments.events import sign_up
from tests.match.test_clocks import both_have_acted
from tests.ratings.test_ratings import OTHER_SERVER
from tests.support.club import PLATFORM

WEEK = 7 * DAY
THIRD_SERVER = Place(Address(PLATFORM, "third channel"), community="third server")


async def adjourned(club, ada, ben, terms="7"):
    """Ada is to move, far behind, when the bot is removed from their group."""
    await club.start_match(ada, ben, terms)
    await club.arrange(score=(0, 6))
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    await club.wait(10)


def private_messages(club, name):
    return [message for message in club.messages if message.chat.lstrip("@") == name]


def winners(club):
    return club.sql("SELECT DISTINCT seat FROM ledger WHERE change > 0")


async def test_one_refused_write_ends_no_daily_match(club, ada, ben, cem):
    boards = [await club.start_match(ada, rival, "daily", [(6, 5), (3, 1)]) for rival in (ben, cem)]
    club.outlet.failures["group"] = [ChatGone()]
    await ada.presses(boards[0], "24/13")
    await club.wait(HOUR)
    assert club.sql("SELECT status FROM matches") == [("running",)] * 2
    assert "Ben to play 3-1" in boards[0].text
    assert private_messages(club, "ben") == []


async def test_a_chat_is_tried_again_at_growing_intervals_and_after_a_restart(club, ada):
    club.outlet.failures["group"] = refusals = [ChatGone()] * 12
    await ada.says("/challenge daily")
    await club.wait(HOUR)
    assert len(refusals) == 1
    await club.restart()
    await club.wait(2 * HOUR)
    assert "Ada is looking for an opponent" in club.last.text


async def test_removing_the_bot_from_ones_own_group_loses_on_time(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada, '7')}")
    await club.arrange(score=(0, 6))
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    await club.wait(130)
    assert "Ben wins the match: Ada ran out of time" in club.last.text
    assert winners(club) == [(1,)]
    assert "running out" in private_messages(club, "ada")[0].text


async def test_a_player_whose_own_group_is_lost_can_go_on_in_another(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada)}")
    assert "no match #1" in (await ada.at(THIRD_SERVER).says("/board #1")).text
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    await club.wait(10)
    await ada.at(THIRD_SERVER).says("/board")
    await ada.at(THIRD_SERVER).says("8/5 6/5")
    assert "Ben to play" in club.seen_by(ada.at(THIRD_SERVER))[-1].text


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
async def test_whoever_alone_comes_back_to_an_adjourned_match_wins(club, ada, ben, variant):
    await adjourned(club, ada, ben, f"7 {variant}")
    [told] = private_messages(club, "ben")
    assert "match #1 against Ada, so it is adjourned" in told.text
    await ben.privately.presses(told, "Continue here")
    assert "Adjourned" in club.last.text
    await club.restart()
    await club.wait(WEEK - HOUR)
    assert "adjourned" in (await ben.privately.says("/games")).text
    await club.wait(HOUR)
    for name in ("ada", "ben"):
        assert "Ben wins the match: Ada did not come back" in private_messages(club, name)[-1].text
    assert winners(club) == [(1,)]


@pytest.mark.long
async def test_nobody_loses_an_adjourned_match_that_they_could_not_be_told_of(club, ada, ben):
    club.outlet.refusing["@ben"] = ChatGone()
    await adjourned(club, ada, ben)
    await ada.privately.says("/board")
    await club.wait(WEEK)
    assert "aborted" in private_messages(club, "ada")[-1].text
    assert winners(club) == []


@pytest.mark.long
async def test_an_adjourned_match_that_nobody_comes_back_to_ends_unrated(club, ada, ben):
    await adjourned(club, ada, ben)
    await club.wait(WEEK)
    assert ((await club.stored()).status, winners(club)) == (Status.ABORTED, [])
    assert "aborted" in private_messages(club, "ben")[-1].text


async def test_a_step_forward_that_is_taken_back_does_not_prolong_the_week(club, ada, ben):
    await adjourned(club, ada, ben)
    left = (await club.stored()).wake_at - club.now
    for step in (52 * WEEK, -52 * WEEK):
        club.now += step
        await club.sweep()
    assert (await club.stored()).wake_at - club.now == left


async def test_our_downtime_does_not_count_towards_the_week(club, ada, ben):
    await adjourned(club, ada, ben)
    await club.restart(after=2 * WEEK)
    await club.wait(WEEK - HOUR)
    assert (await club.stored()).status is Status.RUNNING


async def test_after_a_short_break_a_match_goes_on_in_its_chat_on_its_own_clock(club, ada, ben):
    await adjourned(club, ada, ben)
    await club.wait(500)
    club.outlet.refusing.clear()
    await ben.says("/help")
    assert (club.last.pings, "Both players are back" in club.last.text) == (["Ada"], True)
    assert (await club.stored()).timer.deadline == club.now + 120


@pytest.mark.long
async def test_after_a_long_break_nobody_is_ambushed_by_a_live_clock(club, ada, ben):
    await adjourned(club, ada, ben)
    await ada.privately.says("/board")
    await club.wait(3 * DAY)
    await ben.at(OTHER_SERVER).says("/board #1")
    assert "Clock: 1 day a turn" in private_messages(club, "ada")[-1].text
    await club.wait(DAY - 1)
    await ada.privately.says("8/5 6/5")
    assert "Ben to" in club.seen_by(ben.at(OTHER_SERVER))[0].text
    await club.wait(DAY)
    assert winners(club) == [(0,)]
    assert club.sql("SELECT count(*) FROM pools") == [(2,)]


@pytest.mark.long
async def test_a_move_while_adjourned_starts_no_clock_and_buys_no_new_week(club, ada, ben):
    await adjourned(club, ada, ben)
    await ada.privately.says("/board")
    await club.wait(WEEK - DAY)
    await ada.privately.says("8/5 6/5")
    await club.wait(DAY - HOUR)
    assert (await club.stored()).timer.deadline is None
    await club.wait(HOUR)
    assert winners(club) == [(0,)]


async def test_coming_back_and_then_blocking_the_bot_is_no_escape(club, ada, ben):
    await adjourned(club, ada, ben)
    for member in (ada, ben):
        await member.privately.says("/board")
    club.outlet.refusing["ada"] = ChatGone()
    await ada.privately.says("/board")
    await club.wait(130)
    assert winners(club) == [(1,)]


async def test_both_can_take_an_adjourned_match_to_one_new_group(club, ada, ben, cem):
    await adjourned(club, ada, ben)
    assert "no match #1" in (await cem.at(OTHER_SERVER).says("/board #1")).text
    for member in (ada, ben):
        await member.at(OTHER_SERVER).says("/board")
    await ada.at(OTHER_SERVER).says("8/5 6/5")
    [board] = (each for each in club.seen_by(ada.at(OTHER_SERVER)) if each.picture)
    assert ("24/13" in board.buttons, board.pings) == (True, ["Ben"])


async def test_a_linked_player_is_told_on_both_platforms_and_can_be_forgotten(club, ada, ben):
    await club.on_telegram("Benjamin", "777").links(await link_code(ben))
    await adjourned(club, ada, ben)
    for name in ("ben", "777"):
        assert "adjourned" in private_messages(club, name)[-1].text
    await ada.privately.presses(await ada.privately.says("/forget"), "Yes, forget me")
    assert winners(club) == [(1,)]
    assert club.sql("SELECT * FROM chats WHERE external_id LIKE ?", "%ada") == []


async def test_a_match_that_an_older_release_paused_is_adjourned_and_not_aborted(club, ada, ben):
    await club.start_match(ada, ben)
    club.outlet.refusing["group"] = ChatGone()
    club.sql("UPDATE chats SET lost = true")
    paused = "deadline = NULL, clock_platform = NULL, clock_since = NULL, wake_at = ?"
    club.sql(f"UPDATE matches SET {paused}", club.now + 600)
    await club.wait(HOUR)
    assert "adjourned" in private_messages(club, "ben")[0].text


async def test_removing_the_bot_after_the_opponents_warning_does_not_win_on_time(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(90)
    club.outlet.refusing["group"] = ChatGone()
    await club.wait(HOUR)
    assert (await club.stored()).is_adjourned


async def test_nor_does_deleting_the_board_which_renews_the_time_only_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(90)
    club.messages.remove(club.board)
    await club.wait(69)
    assert "Ada to play 4-2 · ⏱ 2 min" in club.board.text
    for _ in range(45):
        club.messages[:] = [each for each in club.messages if not each.picture]
        await club.wait(5)
    assert winners(club) == [(1,)]


@pytest.mark.parametrize("asker", ["ada", "ben"])
@pytest.mark.parametrize("seconds", [119, 120])
async def test_asking_for_a_deleted_board_does_not_hide_that_it_was_gone(
    club, ada, ben, asker, seconds
):
    await both_have_acted(club, ada, ben)
    club.messages.remove(club.board)
    await club.wait(119)
    club.now += seconds - 119
    await club.bot.heartbeat.tick()
    await {"ada": ada, "ben": ben}[asker].says("/board")
    assert "Ada to play 4-2 · ⏱ 2 min" in club.board.text
    await club.wait(119)
    assert await ada.says("13/9 13/11") is None


async def test_deleting_the_board_and_asking_for_it_renews_the_time_only_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    for _ in range(2):
        await club.wait(100)
        club.messages.remove(club.board)
        await ada.says("/board")
    await club.wait(20)
    assert winners(club) == [(1,)]


async def test_a_board_that_is_too_old_to_delete_renews_nothing(club, ada, ben, monkeypatch):
    async def refuse(_chat, _message):
        raise CannotEdit

    await both_have_acted(club, ada, ben)
    await club.wait(100)
    monkeypatch.setattr(club.outlet, "remove", refuse)
    await ada.says("/board")
    await club.wait(20)
    assert winners(club) == [(1,)]


async def test_the_opponents_press_does_not_win_on_time_over_a_deleted_board(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.messages.remove(club.board)
    await club.wait(119)
    club.now += 1
    await club.bot.heartbeat.tick()
    await ben.says("/roll")
    await club.wait(100)
    assert await ada.says("13/9 13/11") is None


@pytest.mark.parametrize("refusals", [1, 3])
async def test_removing_the_bot_for_most_of_a_turn_costs_the_opponent_no_time(
    club, ada, ben, refusals
):
    await both_have_acted(club, ada, ben)
    club.outlet.failures["group"] = [ChatGone()] * refusals
    await club.wait(80 + 120)
    assert await ada.says("13/9 13/11") is None


async def test_muting_the_bot_again_and_again_renews_ones_time_only_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    for _ in range(2):
        club.outlet.failures["group"] = [ChatGone()]
        await ada.says("/board")
        await club.wait(100)
    assert winners(club) == [(1,)]


async def test_commands_in_ones_own_muted_group_do_not_stop_ones_clock(club, ada, ben):
    await ben.at(OTHER_SERVER).says(f"/join {await invitation(club, ada, '7')}")
    await club.arrange(score=(0, 6))
    club.outlet.refusing["group"] = ChatGone()
    await ada.says("/board")
    for _ in range(20):
        await club.wait(10)
        await ada.says("/games")
    assert winners(club) == [(1,)]
    assert "Ada ran out of time" in private_messages(club, "ada")[-1].text


async def mute_again(club, moderator):
    await club.wait(6 * DAY)
    club.outlet.refusing.pop("group")
    await moderator.says("/help")
    await club.wait(HOUR)
    club.outlet.refusing["group"] = ChatGone()
    await moderator.says("/board")
    await club.wait(10)


@pytest.mark.long
async def test_a_chat_that_is_lost_again_moves_the_match_to_private_boards(club, ada, ben):
    await adjourned(club, ada, ben)
    await mute_again(club, ada)
    assert all(any(each.picture for each in private_messages(club, n)) for n in ("ada", "ben"))
    await club.wait(DAY)
    assert winners(club) == [(1,)]


@pytest.mark.long
async def test_a_moderator_who_cannot_be_told_cannot_put_a_match_off_for_ever(club, ada, ben):
    club.outlet.refusing["@ada"] = ChatGone()
    await adjourned(club, ada, ben)
    for _ in range(3):
        assert (await club.stored()).is_adjourned
        await mute_again(club, ada)
    assert (await club.stored()).status is Status.ABORTED


@pytest.mark.long
async def test_a_player_who_came_back_does_not_lose_when_that_chat_is_lost_too(club, ada, ben):
    await adjourned(club, ada, ben)
    await ben.at(OTHER_SERVER).says("/board #1")
    await club.wait(WEEK - 60)
    club.outlet.refusing[OTHER_SERVER.chat.id] = ChatGone()
    await ben.at(OTHER_SERVER).says("/board #1")
    await club.wait(10)
    await ada.privately.says("/board")
    await club.wait(HOUR)
    assert (await club.stored()).status is Status.RUNNING
    assert "Both players are back" in private_messages(club, "ben")[-1].text


@pytest.mark.long
async def test_a_rematch_is_not_offered_in_a_lost_chat(club, ada, ben):
    await adjourned(club, ada, ben)
    await club.wait(WEEK)
    refusal = await ben.privately.presses(private_messages(club, "ben")[-1], "Rematch")
    assert "Use /invite" in refusal.text


@pytest.mark.long
async def test_a_tournament_whose_chat_stays_lost_is_cancelled_after_a_week(club):
    players, card = await sign_up(club, "", 2)
    await players[0].presses(card, "Start")
    await players[0].says("/accept")
    club.outlet.refusing["group"] = ChatGone()
    await club.wait(WEEK)
    assert (await club.stored()).status is Status.OFFERED
    await club.wait(HOUR)
    assert (await club.stored()).status is Status.WITHDRAWN
    assert club.sql("SELECT stage FROM tournaments") == [("cancelled",)]
