"""The wake-ups that features schedule, and the sweeper runs."""

import pytest

from chatbot.features.enabled import FEATURES
from chatbot.match.hooks import Wakeup
from chatbot.match.store import wakeups
from chatbot.match.store.records import Status
from chatbot.routing.feature import Feature
from chatbot.rules.clock import DAY, HOUR
from tests.match.test_our_faults import live_through


async def with_wakeup(club, run, **options):
    club.features = (*FEATURES, Feature(wakeups={"bell": Wakeup(run, **options)}))
    await club.restart()


async def schedule(club, subject, after, kind="bell"):
    async with club.bot.manager.change() as change:
        await wakeups.schedule(change.tx, kind, subject, club.now + after)


@pytest.mark.parametrize("keeps_to_match", [False, True])
async def test_a_wakeup_runs_once_at_its_latest_time_even_after_a_restart(club, keeps_to_match):
    began, rung = club.now, []

    async def ring(change, subject):
        rung.append((subject, change.now - began))

    await with_wakeup(club, ring, keeps_to_match=keeps_to_match)
    for subject, after in ((1, 10), (2, 20), (1, 30), (3, 40), (4, 150), (5, 120)):
        await schedule(club, subject, after)
    async with club.bot.manager.change() as change:
        await wakeups.cancel(change.tx, "bell", 3)
    await club.wait(100)
    await club.restart(after=100)
    await club.sweep()
    await club.wait(100)
    assert rung == [(2, 20), (1, 30), (5, 200), (4, 200)]
    assert club.sql("SELECT * FROM wakeups") == []


async def test_a_wakeup_can_schedule_its_next(club):
    began, rung = club.now, []

    async def ring(change, subject):
        rung.append(change.now - began)
        await wakeups.schedule(change.tx, "bell", subject, change.now + 10)

    await with_wakeup(club, ring)
    await schedule(club, 1, 10)
    await club.wait(35)
    assert rung == [10, 20, 30]


async def test_a_failing_wakeup_is_rolled_back_and_retried_and_holds_up_nothing(
    club, ada, ben, caplog
):
    began, rung, broken = club.now, [], {1}

    async def ring(change, subject):
        if subject in broken:
            await wakeups.schedule(change.tx, "bell", 99, change.now + 1)
            raise RuntimeError("cracked")
        rung.append((subject, change.now - began))

    await with_wakeup(club, ring)
    await club.start_match(ada, ben, "30s")
    await schedule(club, 1, 29)
    await schedule(club, 2, 29.5)
    await club.wait(60)
    assert (await club.stored()).status is Status.ABORTED
    assert caplog.text.count("The wake-up bell of 1 failed") == 2
    broken.clear()
    await club.wait(100)
    assert rung == [(2, 29.5), (1, 89)]


async def test_a_wakeup_of_a_feature_that_was_removed_is_dropped(club):
    await schedule(club, 1, 10, kind="gone")
    await club.wait(10)
    assert club.sql("SELECT * FROM wakeups") == []


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("steps", [1, 2])
async def test_work_that_was_due_soon_goes_on_after_a_step_back(club, steps, restarts):
    rung = []

    async def ring(change, subject):
        rung.append(subject)

    await with_wakeup(club, ring)
    for subject, after in ((1, 0), (2, 10), (3, 60), (4, HOUR)):
        await schedule(club, subject, after)
    for _ in range(steps):
        club.now -= DAY
        await (club.restart() if restarts else club.bot.heartbeat.tick())
    await live_through(club, 20)
    assert rung == [1, 2]
    await live_through(club, 50)
    assert rung == [1, 2, 3]


async def test_a_wakeup_for_a_date_still_comes_on_it_after_a_step_back(club, ada):
    await ada.says("/vacation 1d")
    await club.wait(DAY - 30)
    club.now -= HOUR
    await live_through(club, 60)
    assert club.sql("SELECT count(*) FROM wakeups") == [(1,)]
    said = len(club.messages)
    await club.wait(HOUR)
    assert "vacation" in club.messages[said].text
    assert club.sql("SELECT * FROM wakeups") == []


async def test_a_draft_that_is_completed_just_after_a_step_back_is_played(club, ada, ben):
    await club.start_match(ada, ben)
    club.now -= HOUR
    for step in ("8/5", "6/5"):
        await ada.sends(f"hop:1:1:{step}")
    await club.sweep()
    await live_through(club, 5)
    assert "Ben to play" in club.board.text


async def test_the_queue_goes_on_after_a_step_back(club, ada):
    await ada.says("/find")
    club.now -= HOUR
    said = len(club.messages)
    await live_through(club, 70)
    assert len(club.messages) == said + 1


async def test_expired_rows_are_deleted_after_a_step_back(club):
    pruned = []

    async def prune(change):
        pruned.append(change.now)
        return False

    club.features = (*FEATURES, Feature(on_prune=prune))
    await club.restart()
    await club.sweep()
    club.now -= DAY
    await club.sweep()
    await club.wait(HOUR)
    assert pruned == [club.now + DAY - HOUR, club.now]


async def test_a_feature_that_cannot_prune_is_reported_and_holds_up_no_other(club, caplog):
    calls = []

    async def fail(_change):
        raise ValueError("a bug")

    async def prune(_change):
        calls.append(club.now)
        return False

    club.features = (*FEATURES, Feature(on_prune=fail), Feature(on_prune=prune))
    await club.restart()
    for _ in range(2):
        await club.sweep()
    assert calls == [club.now]
    assert caplog.text.count("Pruning failed") == 1
