"""The wake-ups that features schedule, and the sweeper runs."""

import pytest

from chatbot.features.enabled import FEATURES
from chatbot.match.hooks import Wakeup
from chatbot.match.store import wakeups
from chatbot.match.store.records import Status
from chatbot.routing.feature import Feature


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
