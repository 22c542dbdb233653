"""Interrupting work that is done in steps, as a crash would, and taking the steps one by one."""

from contextlib import contextmanager

import pytest

from chatbot.db.database import DatabaseUnavailable
from chatbot.match.store import wakeups
from chatbot.match.timing.chores import RESUME_AFTER, Chore


@contextmanager
def interrupted():
    """In the block, a chore gets no further than the transaction that begins it."""

    async def do_nothing(*_arguments):
        pass

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Chore, "finish", do_nothing)
        yield


async def takes_step(club, chore):
    """Take the next step of the one chore of this kind, and return whether there was one."""
    for (subject,) in (
        waiting := club.sql("SELECT subject FROM wakeups WHERE kind = ?", chore.kind)
    ):
        async with club.bot.manager.change() as change:
            await chore.begin(change, subject)
    return bool(waiting)


async def resumed_after_restart(club):
    await club.restart(after=RESUME_AFTER)
    await club.sweep()


async def resumed_with_a_late_failure(club):
    """The sweeper takes the remaining steps, loses the database after the last, and tries again."""

    async def fail(*_arguments):
        raise DatabaseUnavailable("The database has gone.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wakeups, "remove_if_due", fail)
        await resumed_after_restart(club)
    await club.wait(60)
