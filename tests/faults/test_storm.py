import asyncio

import pytest

from chatbot.tasks import first_of
from tests.faults.sabotage import SABOTAGE
from tests.faults.schedule import Plan, Schedule
from tests.faults.storm import Storm
from tests.faults.traffic.table import Clock
from tests.faults.trials import TRIALS

SHORT = Plan(kills=6, events=200, clocks=(Clock(5),), outage=(1, 2), noisy_tables=2, timed_tables=4)
_LONGEST = 240
"""Seconds. Pytest ends a test at 300, and cannot say which scene was waiting."""


async def report_waiting_scenes(storm):
    await asyncio.sleep(_LONGEST)
    raise AssertionError("\n\n".join(["Unfinished:", *(scene.story() for scene in storm.scenes)]))


@pytest.mark.long
@pytest.mark.waits
async def test_a_short_storm_breaks_no_check(tmp_path):
    async with Storm.open(tmp_path) as storm:
        await first_of(Schedule(storm, SHORT).run(), report_waiting_scenes(storm))
    assert storm.total("timeout") > 0


def test_each_guard_that_can_be_taken_out_has_a_trial():
    assert set(SABOTAGE) == set(TRIALS)
