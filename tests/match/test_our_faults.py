"""A clock runs only while the bot could take the move."""

import sqlite3
import time
from contextlib import closing, suppress

import pytest

from chatbot.db.errors import DatabaseUnavailable
from chatbot.delivery.outlet import ChatGone
from chatbot.match import progress, turns
from chatbot.match.manager import Failure
from chatbot.match.store.records import Status
from chatbot.match.timing import clocks
from chatbot.rules.clock import DAY, HOUR
from tests.match.test_clocks import both_have_acted, warnings
from tests.support.club import PLATFORM
from tests.support.databases import only_sqlite


async def live_through(club, seconds):
    """As the process does: the real heartbeat and sweeper, each going on after a failure."""
    for _ in range(seconds // 5):
        club.now += 5
        for task in (club.bot.heartbeat.tick, club.bot.sweeper.sweep):
            with suppress(Exception):
                await task()
        await club.bot.drain()


async def limit_pages(club, most):
    async with club.bot.manager.database.write() as tx:
        tx.connection.exec_driver_sql(f"PRAGMA max_page_count = {most}").close()


async def fill_disk(club):
    """Rows that are there can still be changed, as the heartbeat's is. No new one fits."""
    await limit_pages(club, 1)
    with closing(sqlite3.connect(club.sql.location.name, isolation_level=None)) as rival:
        rival.execute("PRAGMA max_page_count = 1")
        with suppress(sqlite3.OperationalError):
            for number in range(100_000):
                rival.execute("INSERT INTO receipts VALUES ('x', ?, ?)", (number, club.now))


@only_sqlite
async def test_a_full_disk_that_still_takes_small_writes_costs_no_time(club, ada, ben, caplog):
    await both_have_acted(club, ada, ben)
    await live_through(club, 20)
    await fill_disk(club)
    assert "clocks will wait" in (await ada.says("13/9 13/11", event_id="9" * 900)).text
    await live_through(club, 600)
    await limit_pages(club, 10**6)
    await live_through(club, 90)
    assert (await club.stored()).status is Status.RUNNING
    await live_through(club, 25)
    assert "Ada ran out of time" in club.last.text


async def test_a_table_that_moves_need_and_timeouts_do_not_stops_the_clocks(club, ada, ben, caplog):
    await both_have_acted(club, ada, ben)
    await live_through(club, 5)
    club.sql("ALTER TABLE receipts RENAME TO broken")
    await live_through(club, 300)
    club.sql("ALTER TABLE broken RENAME TO receipts")
    await live_through(club, 60)
    assert await ada.says("13/9 13/11") is None


async def test_a_move_that_fails_in_our_code_is_given_time_again(
    club, ada, ben, monkeypatch, caplog
):
    await both_have_acted(club, ada, ben)
    await live_through(club, 115)
    with monkeypatch.context() as broken:
        broken.setattr(progress, "record_events", None)
        assert "on my side" in (await ada.says("13/9 13/11")).text
    await live_through(club, 35)
    assert await ada.says("13/9 13/11") is None


async def test_a_move_that_keeps_failing_in_our_code_ends_the_match_unrated(
    club, ada, ben, monkeypatch, caplog
):
    await both_have_acted(club, ada, ben)
    with monkeypatch.context() as broken:
        broken.setattr(turns.actions, "read_steps", None)
        for _ in range(2):
            await ada.says("13/9 13/11")
            await live_through(club, 10)
        await club.restart()
        for _ in range(15):
            await ada.says("13/9 13/11")
            await live_through(club, 10)
    assert "a fault on my side" in club.last.text
    assert club.sql("SELECT * FROM ledger") == []


async def test_a_clock_that_cannot_be_paused_gets_more_time_and_stops_no_other(
    club, ada, ben, cem, monkeypatch, caplog
):
    await both_have_acted(club, ada, ben)
    await club.start_match(cem, club.member("Dan"))
    await live_through(club, 100)
    monkeypatch.setattr(clocks, "pause", None)
    club.bot.manager.failures[1] = Failure(club.now)
    await live_through(club, 200)
    assert [(await club.stored(each)).status for each in (1, 2)] == [Status.RUNNING, Status.ABORTED]
    assert caplog.text.count("The clock of match 1 cannot be paused") == 1
    assert await ada.says("13/9 13/11") is None


async def test_a_timeout_that_keeps_failing_neither_floods_nor_shortens_the_clock(
    club, ada, ben, monkeypatch, caplog
):
    await both_have_acted(club, ada, ben)
    with monkeypatch.context() as broken:
        broken.setattr(progress, "rate", None)
        await live_through(club, 800)
    assert len(warnings(club)) == 3
    await live_through(club, 60)
    assert await ada.says("13/9 13/11") is None


async def test_a_result_that_cannot_be_stored_does_not_end_the_match_once_it_can(
    club, ada, ben, caplog
):
    await both_have_acted(club, ada, ben)
    club.sql("ALTER TABLE ledger RENAME TO broken")
    await live_through(club, 125)
    club.sql("ALTER TABLE broken RENAME TO ledger")
    await live_through(club, 10)
    assert await ada.says("13/9 13/11") is None


async def test_the_flood_limit_lets_go_when_the_hosts_clock_steps_back(club, ada):
    club.actions_per_minute = 3
    await club.restart()
    for _ in range(3):
        await ada.says("/games")
    club.now -= HOUR
    assert "no match running" in (await ada.says("/games")).text


async def test_the_limit_on_offers_lets_go_when_the_hosts_clock_steps_back(club, ada, ben):
    for _ in range(3):
        await ada.says("/challenge", ben)
        await ada.says("/decline")
    club.now -= HOUR
    assert await ada.says("/challenge", ben) is None


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_step_of_the_hosts_clock_neither_takes_time_nor_gives_it(
    club, ada, ben, step, restarts
):
    await both_have_acted(club, ada, ben)
    await live_through(club, 20)
    club.now += step
    if restarts:
        await club.restart()
    await live_through(club, 95)
    assert (await club.stored()).status is Status.RUNNING
    await live_through(club, 15)
    assert "Ada ran out of time" in club.last.text


async def test_a_step_back_gives_no_time_to_a_clock_that_has_run_for_longer(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await live_through(club, 60)
    club.now -= 30
    await club.sweep()
    assert (await club.stored()).timer.deadline == club.now + 60


async def test_a_small_step_forward_takes_no_time_either(club, ada, ben, monkeypatch):
    await both_have_acted(club, ada, ben)
    deadline, true_time = (await club.stored()).timer.deadline, time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + 4)
    club.now += 4
    await club.sweep()
    assert (await club.stored()).timer.deadline == deadline + 4


@pytest.mark.parametrize("outage", ["database", "connection", "step", "restart"])
async def test_a_move_before_the_next_heartbeat_pays_for_no_outage_from_its_reserve(
    club, ada, ben, outage
):
    await both_have_acted(club, ada, ben, "5s+60s")
    await live_through(club, 10)
    club.now += HOUR if outage == "step" else 4
    club.bot.manager.database.failures += outage == "database"
    if outage == "connection":
        club.bot.heartbeat.disconnected(PLATFORM)
    if outage == "restart":
        await club.restart(connected=False)
    await ada.says("13/9 13/11")
    assert (await club.stored()).timer.reserves == (55, 60)


async def test_a_warning_that_is_sent_just_after_an_outage_does_not_give_it_twice(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.bot.publisher.detach(PLATFORM)
    await live_through(club, 80)
    club.now += 300
    await club.bot.publisher.attach(PLATFORM, club.outlet)
    await club.bot.drain()
    await club.sweep()
    assert (await club.stored()).timer.deadline == club.now + 40


async def test_a_clock_that_starts_and_pauses_just_after_a_step_back_keeps_its_time(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.bot.manager.failures[1] = Failure(club.now)
    club.now -= HOUR
    await ada.says("13/9 13/11")
    whole = (await club.stored()).timer.allowance
    await club.sweep()
    assert (await club.stored()).timer.deadline == club.now + whole


async def test_an_outage_just_after_a_step_back_is_given_back_in_full(club, ada, ben, monkeypatch):
    await both_have_acted(club, ada, ben)
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() - 100)
    club.now -= 100
    await ada.says("13/9 13/11")
    await club.restart(after=130)
    timer = (await club.stored()).timer
    assert timer.deadline == club.now + timer.allowance


async def test_a_completed_draft_is_played_soon_after_a_step_back(club, ada, ben):
    await club.start_match(ada, ben)
    for step in ("8/5", "6/5"):
        await ada.sends(f"hop:1:1:{step}")
    club.now -= HOUR
    await live_through(club, 10)
    assert "Ben to play" in club.board.text


async def test_a_chat_is_tried_again_soon_after_a_step_back(club, ada, ben):
    await club.start_match(ada, ben)
    club.outlet.failures["group"] = [ChatGone()]
    await ada.says("8/5 6/5")
    club.now -= HOUR
    await live_through(club, 10)
    assert "Ben to play" in club.board.text


async def test_a_turn_that_begins_just_after_a_step_back_survives_a_restart(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.now -= HOUR
    await ada.says("13/9 13/11")
    await club.restart(after=5)
    await live_through(club, 100)
    assert (await club.stored()).status is Status.RUNNING


async def test_a_beat_from_before_a_step_back_does_not_vouch_for_an_outage(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.now -= HOUR
    await ada.says("13/9 13/11")
    await club.restart(connected=False)
    await live_through(club, 1200)
    assert (await club.stored()).status is Status.RUNNING


async def test_a_move_typed_after_a_step_back_is_not_taken_for_an_old_one(club, ada, ben):
    await both_have_acted(club, ada, ben)
    club.now -= HOUR
    assert await ada.says("13/9 13/11", sent_at=club.now) is None


@pytest.mark.parametrize("is_from_older_release", [False, True])
async def test_downtime_does_not_count_towards_an_idle_matchs_expiry(
    club, ada, is_from_older_release
):
    await ada.says("/computer easy")
    if is_from_older_release:
        club.sql("UPDATE matches SET clock_platform = NULL, clock_since = NULL")
    await club.restart(after=8 * DAY)
    await club.sweep()
    await club.wait(7 * DAY - 1)
    assert (await club.stored()).status is Status.RUNNING
    await club.wait(1)
    assert "expired" in club.last.text


@pytest.mark.parametrize(("error", "seconds"), [(DatabaseUnavailable, 10), (TypeError, 300)])
async def test_only_a_bug_at_a_timeout_earns_five_minutes(
    club, ada, ben, monkeypatch, caplog, error, seconds
):
    async def fail(*_arguments):
        raise error

    await club.start_match(ada, ben, "30s")
    await club.wait(29)
    with monkeypatch.context() as broken:
        broken.setattr(clocks, "redraw_or_time_out", fail)
        await club.wait(1)
    assert "cannot be woken" in caplog.text
    assert (await club.stored()).timer.left(club.now) == seconds
