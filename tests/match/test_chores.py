import asyncio
import time
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from chatbot.match.timing.chores import RESUME_AFTER, STEPS_IN_A_SWEEP, Chore


async def abandon(club, chore):
    """Leave a chore to the sweeper, as a crash after its first transaction does."""
    manager = club.bot.manager
    first, *others = manager.features
    manager.features = replace(first, wakeups={**first.wakeups, **chore.wakeup}), *others
    async with manager.change() as change:
        await chore.leave_to_finish(change, 1)
    club.now += RESUME_AFTER


@pytest.mark.parametrize("steps", [2 * STEPS_IN_A_SWEEP, STEPS_IN_A_SWEEP + 1])
async def test_a_long_chore_is_resumed_over_several_sweeps(club, steps):
    done = []

    async def step(_change, _subject):
        done.append("step")
        return len(done) < steps

    async def afterwards(_manager):
        done.append("afterwards")

    await abandon(club, Chore("long", step, afterwards))
    await club.sweep()
    assert done == ["step"] * STEPS_IN_A_SWEEP
    for _ in range(2):
        club.now += 1
        await club.sweep()
        assert done == ["step"] * steps + ["afterwards"]
    assert club.sql("SELECT kind FROM wakeups") == []


async def test_a_chore_leaves_the_lock_free_for_as_long_as_a_step_held_it(club):
    times = []

    async def step(_change, _subject):
        times.append(time.monotonic())
        await asyncio.sleep(0.05)
        times.append(time.monotonic())
        return len(times) < 4

    await abandon(club, chore := Chore("slow", step))
    await chore.finish(club.bot.manager, 1)
    began, ended, next_began, _next_ended = times
    assert next_began - ended >= min(ended - began, 0.1)


async def test_a_step_that_keeps_failing_is_counted_for_the_operator(club, caplog):
    async def step(_change, _subject):
        raise ValueError("a bug")

    await abandon(club, Chore("broken", step))
    for _ in range(2):
        await club.sweep()
        club.now += 30
    assert REGISTRY.get_sample_value("sheshbesh_failed_wakeups_total", {"kind": "broken"}) == 2
    assert "The wake-up broken of 1 failed" in caplog.text
