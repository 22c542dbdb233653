"""`/vacation`: what it holds, whom it tells, and its allowance."""

import pytest

from chatbot.features.accounts.vacations.lengths import means_off, read_days
from chatbot.match.store.records import Status
from chatbot.messages.text import Countdown
from chatbot.rules.clock import DAY, HOUR
from tests.features.accounts.test_accounts import link_code
from tests.features.opponents.test_meeting import invitation
from tests.features.tournaments.events import sign_up
from tests.match.test_clocks import both_have_acted, warnings
from tests.ratings.test_ratings import OTHER_SERVER


def starts(club):
    return [message for message in club.messages if "is on vacation" in message.text]


def ends(club):
    return [message for message in club.messages if "vacation is over" in message.text]


async def time_left(club, match=1):
    """The seconds on the clock, which must be running."""
    return (await club.stored(match)).timer.deadline - club.now


async def has_days_left(member, days):
    return f"days left: {days} of 30" in (await member.says("/vacation")).text


@pytest.mark.parametrize(
    ("days", "texts"),
    [
        (5, "5|5d|5 D|5 days|for 5 days.|5-day|5 gün|5 GÜN|5gun|5 günlük|5 дней|на 5 ДНЕЙ|5д|５"),
        (14, "2w|2 weeks|2 hafta|2 недели|2 нед."),
        (7, "a week|bir hafta|на неделю"),
        (1, "1 день|day"),
        (30, "1 month|1 ay|месяц"),
        (None, f"|0|0d|-3|1.5|5h|1m|5 5|5d off|soon|for|²d³|{'9' * 5000}"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_lengths_are_read_in_each_language(days, texts):
    assert {text: read_days(text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), days
    )


def test_off_is_read_in_each_language():
    assert all(map(means_off, ["OFF", "end.", "BİTİR", "kapali", "Стоп"]))
    assert not any(map(means_off, ["", "of", "5"]))


async def test_a_held_clock_goes_on_afterwards_with_the_time_that_it_had(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await club.wait(22 * HOUR)
    edits, end = club.board.edits, club.now + 5 * DAY
    await ada.says("/vacation 5d")
    assert ((await club.stored()).held_until, club.board.edits) == (end, edits + 1)
    [start] = starts(club)
    assert start.pings == ["Ben"]
    assert Countdown("5 days", end) in start.screen.text

    await ada.says("/board")
    await club.wait(5 * DAY - 1)
    assert (len(warnings(club)), ends(club)) == (1, [])
    await club.wait(1)
    [over] = ends(club)
    assert over.pings == ["Ada"]
    assert "#1" in str((await ada.presses(over, "My matches")).buttons)
    assert ((await club.stored()).held_until, await time_left(club)) == (None, 2 * HOUR)
    await club.wait(2 * HOUR)
    assert "Ada ran out of time" in club.last.text


async def test_a_player_on_vacation_can_move_and_the_opponents_clock_runs(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await ada.says("/vacation 5")
    await club.wait(DAY + HOUR)
    await ada.says("13/9 13/11")
    assert ((await club.stored()).held_until, await time_left(club)) == (None, DAY)
    await ben.says("24/14")
    await club.wait(2 * DAY)
    assert (await club.stored()).held_until == club.now + 2 * DAY - HOUR
    await ada.says("/vacation off")
    assert await time_left(club) == DAY


async def test_two_players_can_be_away_at_once(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await ben.says("/vacation 9")
    assert await time_left(club) == DAY
    await ada.says("/vacation 2")
    await club.wait(2 * DAY)
    await ada.says("13/9 13/11")
    assert (await club.stored()).held_until == club.now + 7 * DAY


async def test_a_vacation_does_not_spend_the_reserve(club, ada, ben):
    await both_have_acted(club, ada, ben, "1h+1d")
    await club.wait(3 * HOUR)
    await ada.says("/vacation 5")
    await club.wait(3 * DAY)
    await ada.says("13/9 13/11")
    assert tuple((await club.stored()).timer.reserves) == (22 * HOUR, DAY)


async def test_a_fast_clock_is_not_held_and_its_opponent_is_not_told(club, ada, ben):
    await both_have_acted(club, ada, ben, "59m")
    await ada.says("/vacation 5d")
    await club.wait(HOUR)
    assert "Ada ran out of time" in club.last.text
    assert starts(club) == []
    await club.wait(5 * DAY)
    assert [(each.chat, each.pings) for each in ends(club)] == [("group", ["Ada"])]


async def test_offers_and_ready_checks_are_not_held(club, cem):
    (ada, _ben), _card = await sign_up(club, "knockout daily", 2)
    await ada.says("/tournament start")
    await cem.says("/challenge daily", ada)
    assert club.sql("SELECT status FROM matches") == [("offered",)] * 2
    await ada.says("/vacation 30")
    await club.wait(10 * DAY)
    assert club.sql("SELECT status FROM matches") == [("expired",)] * 2


async def test_a_match_that_starts_during_a_vacation_is_held(club, ada, ben, cem):
    await club.start_match(ada, cem, "daily")
    await ada.says("/vacation 5d")
    await club.wait(DAY)
    await club.start_match(ada, ben, "daily")
    assert [each.pings for each in starts(club)] == [["Cem"], ["Ben"]]
    assert "⏱ 4 days" in starts(club)[1].text
    await club.wait(4 * DAY)
    assert (await time_left(club, 2), len(ends(club))) == (DAY, 1)


async def test_each_chat_gets_one_notice_that_names_only_the_opponents_who_play_there(
    club, ada, ben, cem
):
    for rival in (ben, ben, cem):
        await club.start_match(ada, rival, "daily")
    await club.member("Dee").at(OTHER_SERVER).says(f"/join {await invitation(club, ada, 'daily')}")
    await ada.privately.says("/vacation 1w")
    assert {each.chat: each.pings for each in starts(club)} == {
        "group": ["Ben", "Cem"],
        OTHER_SERVER.chat.id: ["Dee"],
    }
    assert len(starts(club)) == 2
    await club.wait(7 * DAY)
    assert [each.chat for each in ends(club)] == ["group"]


async def test_the_card_starts_and_ends_a_vacation_once_and_only_for_its_owner(club, ada, ben):
    card = await ada.says("/vacation")
    assert club.sql("SELECT * FROM players") == []
    assert list(card.buttons) == ["1 day", "3 days", "7 days", "14 days"]
    assert "somebody else's" in (await ben.presses(card, "7 days")).text
    away = await ada.presses(card, "7 days")
    assert "Ada is on vacation until Jan 22, 2027" in away.text
    assert "already" in (await ada.presses(card, "7 days")).text
    assert await has_days_left(ada, 23)
    await club.wait(2 * DAY + 1)
    assert "days left: 27 of 30" in (await ada.presses(away, "End my vacation")).text
    assert (await ada.presses(away, "End my vacation")).text == "You are not on vacation."
    await club.wait(7 * DAY)
    assert ends(club) == []


@pytest.mark.parametrize(
    ("words", "answer"), [("31", "30 of 30"), ("5w", "too long"), ("5h", "cannot read 5h")]
)
async def test_a_length_that_cannot_be_had_changes_nothing(club, ada, ben, words, answer):
    await club.start_match(ada, ben, "daily")
    before = club.dump()
    assert answer in (await ada.says(f"/vacation {words}")).text
    assert club.dump() == before


async def test_each_day_comes_back_a_year_after_it_was_used(club, ada):
    await ada.says("/vacation 28")
    await club.wait(100 * DAY)
    assert list((await ada.says("/vacation")).buttons) == ["1 day", "2 days"]
    await ada.says("/vacation 2")
    await club.wait(266 * DAY - 1)
    card = await ada.says("/vacation")
    assert (card.buttons, "comes back on Jan 16, 2028" in card.text) == ({}, True)
    await club.wait(2 * DAY + 1)
    assert await has_days_left(ada, 3)
    await club.wait(30 * DAY)
    assert await has_days_left(ada, 28)
    assert club.sql("SELECT days FROM vacations") == [(2,)]


async def test_switching_on_and_off_gains_no_time_and_costs_a_day_each_time(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await club.wait(DAY - 600)
    for _ in range(32):
        await ada.says("/vacation 1")
        await ada.says("/vacation off")
    assert (len(starts(club)), await time_left(club)) == (30, 600)


@pytest.mark.parametrize("is_board_behind", [False, True])
async def test_a_vacation_after_the_deadline_saves_nothing(club, ada, ben, is_board_behind):
    await both_have_acted(club, ada, ben, "daily")
    await club.wait(DAY - 1)
    club.now += 2
    club.sql("UPDATE heartbeats SET at = ?", club.now)
    if is_board_behind:
        club.sql("UPDATE boards SET wanted = wanted + 1")
    await ada.says("/vacation 5d")
    await club.wait(10)
    assert (await club.stored()).status is Status.FINISHED


async def test_linking_waits_for_the_vacation_and_adds_up_the_days_used(club, ada):
    far_ada = club.on_telegram("Adelaide", "777")
    await ada.says("/vacation 20")
    await club.wait(20 * DAY)
    await far_ada.says("/vacation 6")
    assert "on vacation" in (await far_ada.says(f"/link {await link_code(ada)}")).text
    await club.wait(6 * DAY)
    await far_ada.links(await link_code(ada))
    assert await has_days_left(ada, 4)
    assert await has_days_left(far_ada, 4)


async def test_forgetting_deletes_the_vacation_and_loses_the_matches_that_it_held(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    await ada.privately.says("/vacation 30")
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert club.sql("SELECT status, winner, away_until FROM matches") == [("finished", 1, None)]
    assert club.sql("SELECT * FROM vacations") == club.sql("SELECT * FROM wakeups") == []


async def test_a_match_against_the_computer_is_left_alone(club, ada):
    await ada.says("/vacation 3")
    await ada.privately.says("/computer easy")
    assert club.sql("SELECT status, away_until FROM matches") == [("running", None)]
