"""When a page starts a clock, when the chat's board is redrawn, and who pays for an outage."""

import pytest

from chatbot.delivery.outlet import ChatGone, Transient
from chatbot.features.webboard import rooms
from chatbot.identity import Platform
from chatbot.match import pages
from chatbot.match.store.records import Status
from chatbot.match.timing.adjourning import WEEK
from chatbot.rules.seats import Pair, Seat
from tests.support.pages import words_of
from tests.support.process import eventually


@pytest.fixture
async def both(web, visit, ada, ben):
    """Both players on their pages, with Ada to play and 120 seconds on her clock."""
    await web.start_match(ada, ben)
    await web.count_as_played()
    return await visit(ada), await visit(ben)


async def deadline(web):
    await web.bot.drain()
    return (await web.stored()).timer.deadline


async def gone(web, page):
    """Close a page, and wait until the bot has noticed."""
    before = web.sql("SELECT CAST(on_page AS text) FROM matches")
    await page.socket.close()
    await eventually(lambda: web.sql("SELECT CAST(on_page AS text) FROM matches") != before)
    await eventually(
        lambda: not web.sql("SELECT 1 FROM boards WHERE behind_since > 0") or web.outlet.refusing
    )
    await web.bot.drain()


async def play_on(mover, other):
    assert await mover.decide() == ""
    await other.catch_up()
    await other.attend()


async def lose_the_chat(web):
    web.outlet.refusing["group"] = ChatGone("removed")
    await web.wait(pages.REDRAW_INTERVAL)
    await web.wait(10)
    assert web.sql("SELECT count(*) FROM chats WHERE lost") == [(1,)]


async def test_the_clock_starts_when_the_page_has_shown_the_position(web, both):
    ada, ben = both
    await ada.decide()
    await ben.until(lambda: ben.state["awaitsShowing"])
    await ada.send("shown", decision=ben.state["decision"])
    await ben.send("shown", decision=ben.state["decision"] - 1)
    web.now += 5
    assert await deadline(web) is None
    await ben.send("shown", decision=ben.state["decision"])
    started = await deadline(web)
    assert started == web.now + 120
    await ada.until(lambda: ada.state["clock"]["deadline"] == started)
    web.now += 5
    await ben.send("shown", decision=ben.state["decision"])
    assert await deadline(web) == started


async def test_the_chats_board_is_redrawn_only_now_and_then_and_at_the_end(web, both):
    _ada, ben = both
    await web.sweep()
    edits = web.board.edits
    for mover, other in [both, both[::-1]] * 2:
        await play_on(mover, other)
    await web.wait(pages.REDRAW_INTERVAL - 1)
    assert web.board.edits == edits
    await web.wait(1)
    assert web.board.edits == edits + 1
    await ben.press("Resign")
    await ben.press("Yes, give up the match")
    await web.bot.drain()
    assert "Ben gave up" in web.board.text
    assert "Ada 1500 → 15" in web.last.text
    assert web.sql("SELECT 1 FROM matches WHERE on_page IS NOT NULL") == []


async def test_an_opponent_in_the_chat_is_shown_every_play(web, visit, ada, ben):
    await web.start_match(ada, ben)
    await (await visit(ada)).decide()
    assert await deadline(web) == web.now + 120
    assert "Ben to play 6-5" in web.board.text


@pytest.mark.parametrize("how", ["closes", "hides"])
async def test_the_chat_catches_up_when_a_player_leaves_the_page(web, both, how):
    ada, ben = both
    await ada.decide()
    await (ben.socket.close() if how == "closes" else ben.send("attention", isAttended=False))
    await eventually(lambda: "Ben to play 6-5" in web.board.text)
    assert await deadline(web) == web.now + 120


async def test_a_press_on_the_outdated_board_brings_it_up_to_date(web, both, ada):
    await play_on(*both)
    await play_on(*both[::-1])
    assert "out of date" in (await ada.sends(next(iter(web.board.buttons.values())))).text
    assert "Ada to play 4-2" in web.board.text
    await ada.says("/move 8/4 6/4")
    assert "Ben to play 6-4" in web.board.text


async def test_a_page_that_keeps_quiet_cannot_keep_the_clock_from_starting(web, both, monkeypatch):
    await both[0].decide()
    monkeypatch.setattr(rooms, "UNSEEN_AFTER", 0)
    await eventually(lambda: "Ben to play" in web.board.text)
    assert await deadline(web) == web.now + 120


async def test_nor_can_one_that_claims_to_be_in_view_or_that_moves(web, visit, ada, ben):
    await web.start_match(ada, ben)
    own, other = await visit(ada), await visit(ben, attends=False)
    await web.bot.publisher.detach(Platform.DISCORD)
    await own.decide()
    await other.catch_up()
    await other.send("attention", isAttended=True)
    assert (await web.stored()).on_page == Pair(True, False)
    await other.press(data=other.data("draft", "24-6"))
    assert await deadline(web) == web.now + 120


async def test_leaving_again_and_again_asks_for_no_more_needed_redraws(web, visit, both, ada):
    await play_on(*both)
    await play_on(*both[::-1])
    await gone(web, both[0])
    needed = web.sql("SELECT max(needed) FROM boards")
    page = await visit(ada)
    await page.press(data=page.data("draft", "8-4"))
    await gone(web, page)
    assert web.sql("SELECT max(needed) FROM boards") == needed
    assert "8/4" in web.board.text


async def test_time_runs_out_on_a_page_with_no_warning_in_the_chat(web, both):
    ada, ben = both
    await web.wait(119)
    assert (await web.stored()).status is Status.RUNNING
    await web.wait(3)
    await ben.until(lambda: ben.state["isOver"])
    assert "Ada ran out of time" in words_of(ben.state["prompt"])
    assert not any("running out" in message.text for message in web.messages)
    assert "over" in await ada.press(data="finish:1:1:8-3 6-1")


async def test_a_player_cut_off_late_in_a_turn_gets_the_chats_board_first_and_once(
    web, visit, both, ben, monkeypatch
):
    monkeypatch.setattr(pages, "_REDRAWS_PER_CHAT", 0)
    await play_on(*both)
    await web.wait(90)
    await web.bot.publisher.detach(Platform.DISCORD)
    await both[1].socket.close()
    await eventually(lambda: web.sql("SELECT 1 FROM notices WHERE kind = 'warning'"))
    await web.wait(200)
    assert (await web.stored()).status is Status.RUNNING
    await web.bot.publisher.attach(Platform.DISCORD, web.outlet)
    assert await deadline(web) == web.now + 20
    assert "Ben to play 6-5" in web.board.text
    web.now += 15
    page = await visit(ben)
    await page.send("look", flip=True)  # The chat's board is then out of date again.
    await gone(web, page)
    assert await deadline(web) == web.now + 5


@pytest.mark.parametrize("opponent_is_on_page", [True, False])
async def test_a_daily_turn_that_the_page_never_showed_is_pinged(
    web, visit, ada, ben, opponent_is_on_page
):
    await web.start_match(ada, ben, "daily")
    page = await visit(ben)
    await ((await visit(ada)).decide() if opponent_is_on_page else ada.sends("move:1:1:8/5 6/5"))
    await gone(web, page)
    assert [m.pings for m in web.messages if "it is your turn" in m.text] == [["Ben"]]


async def test_a_daily_match_pings_only_who_is_not_on_the_page_and_always_warns(
    web, visit, ada, ben
):
    await web.start_match(ada, ben, "daily")
    own, other = await visit(ada), await visit(ben)
    await play_on(own, other)
    await web.wait(21 * 3600)
    assert [m.pings for m in web.messages if "running out" in m.text] == [["Ben"]]
    await gone(web, own)
    await other.decide()
    await web.bot.drain()
    assert [m.pings for m in web.messages if "it is your turn" in m.text] == [["Ada"]]


async def test_a_restart_gives_back_the_time_and_keeps_the_draft(web, visit, both, ada):
    await both[0].press(data=both[0].data("draft", "8-3"))
    await web.wait(50)
    await web.restart(after=600)
    assert 70 <= await deadline(web) - web.now <= 120
    assert (await visit(ada)).state["draft"] == [[8, 3]]


async def test_nobody_loses_on_time_while_only_the_pages_are_down(web, both):
    await play_on(*both)
    await web.wait(110)
    web.bot.heartbeat.disconnected(Platform.WEB)
    for _second in range(20):
        web.now += 1
        await web.sweep()
    stored = await web.stored()
    assert (stored.status, stored.on_page) == (Status.RUNNING, Pair(False, False))
    assert stored.timer.deadline > web.now + 30
    assert "Ben to play 6-5" in web.board.text


async def test_going_to_the_chat_while_the_pages_are_down_costs_no_time(web, both, ben):
    await play_on(*both)
    web.bot.heartbeat.disconnected(Platform.WEB)
    web.now += 10
    await web.sweep()
    await ben.sends("roll:1:1:")
    assert await deadline(web) == web.now + 120


async def test_a_chat_that_fails_does_not_pause_a_player_on_a_page(web, visit, ada, ben):
    await web.start_match(ada, ben)
    page = await visit(ada)
    before = await deadline(web)
    web.now += 5
    web.outlet.failures["group"] = [Transient("down")]
    await page.press(data=page.data("draft", "8-3"))
    assert await deadline(web) == before


async def test_a_match_on_pages_goes_on_without_its_chat(web, both):
    await play_on(*both)
    await lose_the_chat(web)
    await play_on(*both[::-1])
    stored = await web.stored()
    assert not stored.is_adjourned
    assert stored.timer.deadline == web.now + 120


async def test_coming_back_to_the_page_counts_in_an_adjournment(web, visit, both, ben):
    ada_page, ben_page = both
    await play_on(*both)
    await lose_the_chat(web)
    await gone(web, ben_page)
    assert (await web.stored()).is_adjourned
    await ada_page.catch_up()
    await ada_page.attend()
    ben_page = await visit(ben.privately)
    await ben_page.catch_up()
    await ben_page.attend()
    assert await deadline(web) is not None
    await gone(web, ben_page)
    assert (await web.stored()).adjournment.number == 2
    [his_own] = [each for each in web.messages if each.chat == "@ben" and each.picture]
    assert "Ben to play" in his_own.text


async def test_a_player_who_waits_on_the_page_wins_an_adjournment(web, both):
    await play_on(*both)
    await lose_the_chat(web)
    await gone(web, both[1])
    await both[0].catch_up()
    await both[0].attend()
    web.sql("UPDATE chats SET retry_at = NULL, refusals = 999 WHERE lost")
    await web.wait(WEEK + 1)
    assert (await web.stored()).match.ending.winner is Seat.FIRST
