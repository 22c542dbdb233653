import asyncio

from chatbot.match.store.records import Status
from tests.support.club import PLATFORM


async def both_have_acted(club, ada, ben, terms=""):
    await club.start_match(ada, ben, terms)
    await ada.says("8/5 6/5")
    await ben.says("24/13")


def warnings(club):
    return [message for message in club.messages if "running out" in message.text]


async def test_a_player_is_warned_once_then_loses_and_is_rated_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(79)
    assert not warnings(club)
    await club.wait(40)
    [warning] = warnings(club)
    assert (warning.pings, warning.text[-8:]) == (["Ada"], "⏱ 40 sec")
    assert (await club.stored()).status is Status.RUNNING
    await club.wait(1)
    assert "Ben wins the match: Ada ran out of time." in club.last.text
    await club.wait(1000)
    await club.restart()
    assert club.sql("SELECT change FROM ledger ORDER BY 1") == [(-10,), (-10,), (10,), (10,)]


async def test_drafting_undoing_and_redrawing_buy_no_time(club, ada, ben):
    await both_have_acted(club, ada, ben, "30s")
    await club.wait(25)
    for text in ("13/9", "/undo", "/board"):
        await ada.says(text)
    assert "⏱ 5 sec" in club.board.text
    await club.wait(5)
    assert (await club.stored()).status is Status.FINISHED


async def test_a_match_in_which_one_side_never_acted_is_aborted(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("8/5 6/5")
    await club.wait(120)
    assert "aborted" in club.last.text
    assert club.sql("SELECT * FROM ledger") == []


async def test_the_clock_starts_when_the_board_has_been_delivered(club, ada, ben):
    await club.start_match(ada, ben)
    await club.restart(connected=False)
    await ada.says("8/5 6/5")
    assert (await club.stored()).timer.deadline is None
    await club.restart(after=500)
    assert (await club.stored()).timer.deadline == club.now + 120


async def test_downtime_is_credited(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(50)
    await club.restart(after=3600)
    await club.wait(69)
    assert (await club.stored()).status is Status.RUNNING
    await club.wait(1)
    assert (await club.stored()).status is Status.FINISHED


async def test_no_clock_runs_out_while_its_platform_is_down(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(119)
    await club.restart(after=3600, connected=False)
    await club.sweep()
    assert await ada.says("13/9 13/11") is None


async def test_a_process_that_stood_still_credits_the_time(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.now += 3600
    await club.sweep()
    assert (await club.stored()).timer.deadline == club.now + 120


async def test_a_press_that_races_the_timeout_ends_the_match_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(119)
    club.now += 2
    club.sql("UPDATE heartbeats SET at = ?", club.now)
    answer = await ada.says("13/9 13/11")
    await asyncio.gather(club.sweep(), ada.says("13/9 13/11"))
    assert "Too late" in answer.text
    assert club.sql("SELECT count(*) FROM ledger") == [(4,)]


async def test_a_match_that_does_not_decode_does_not_stall_the_rest(club, ada, ben, cem, caplog):
    await club.start_match(ada, ben)
    await club.start_match(ada, cem)
    club.sql("""UPDATE matches SET snapshot = '{"format": 99}' WHERE id = 1""")
    await club.wait(120)
    assert (await club.stored(2)).status is Status.ABORTED
    assert "Match 1 cannot be woken" in caplog.text


async def test_the_tournament_delay_is_never_banked_and_covers_the_roll_and_its_play(
    club, ada, ben
):
    await club.start_match(ada, ben, "3 tournament")
    assert "⏱ 12 sec + 6 min" in club.board.text
    await club.wait(5)
    await ada.says("8/5 6/5")
    await club.wait(10)
    await ben.says("/roll")
    assert "⏱ 2 sec + 6 min" in club.board.text
    await club.wait(32)
    await ben.says("24/13")
    assert [side.clock for side in club.board.picture.sides] == ["6:00", "5:30"]
    edits = club.board.edits
    await club.wait(371)
    assert (club.board.edits, (await club.stored()).status) == (edits, Status.RUNNING)
    await club.wait(1)
    assert "Ada ran out of time" in club.last.text


async def test_the_daily_clock_pings_on_each_turn_and_reminds_once(club, ada, ben):
    board = await club.start_match(ada, ben, "daily", dice=[(6, 5), (3, 1)])
    await ada.presses(board, "24/13")
    assert (club.last.text, club.last.pings) == ("Ben, it is your turn in match #1.", ["Ben"])
    await club.wait(20 * 3600)
    assert club.last.text.endswith("⏱ 4 hr")
    await ben.says("8/5 6/5")
    assert (club.last, club.last.pings) == (club.board, ["Ada"])
    await club.wait(24 * 3600)
    assert "Ada ran out of time" in club.last.text


async def test_a_deadline_waits_for_a_warning_that_is_held_up(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.bot.publisher.detach(PLATFORM)
    await club.wait(200)
    assert (await club.stored()).status is Status.RUNNING
    await club.bot.publisher.attach(PLATFORM, club.outlet)
    await club.bot.publisher.drain()
    assert club.last.text.endswith("⏱ 20 sec")
    await club.wait(20)
    assert (await club.stored()).status is Status.FINISHED
