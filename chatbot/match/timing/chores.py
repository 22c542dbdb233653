"""Work that is too long for one transaction, and is done in several even if the process dies."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from math import inf
from typing import NamedTuple

from chatbot.identity import MatchId
from chatbot.match.hooks import Wakeup
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import wakeups
from chatbot.refusal import Refusal

RESUME_AFTER = 10
"""The seconds without a step after which the sweeper takes a chore over."""
STEPS_IN_A_SWEEP = 20
"""After so many, the sweeper sees to drafts and timeouts before it takes more."""
_NEXT_SWEEP = 0.01
_LONGEST_REST = 0.2
MATCHES_AT_ONCE = 5


class Chore(NamedTuple):
    """A kind of work in steps. A wake-up of that kind is stored for as long as steps remain.

    Other transactions run between the steps, so each must leave the database consistent. A feature
    that begins a chore lists its `wakeup`.
    """

    kind: str
    step: Callable[[Change, int], Awaitable[bool]]
    """Does a short part of the work on a subject, and returns whether more may remain.

    The sweeper can call it again after the last part, if the database failed just then.
    """
    afterwards: Callable[[SessionManager], Awaitable[None]] | None = None
    """Runs outside the lock, at the end of `finish`."""

    async def begin(self, change: Change, subject: int) -> None:
        """Take a step in the caller's transaction. After the commit, call `finish`."""
        if await self.step(change, subject):
            await self.leave_to_finish(change, subject)
        else:
            await wakeups.cancel(change.tx, self.kind, subject)

    async def leave_to_finish(self, change: Change, subject: int) -> None:
        """Record that steps remain, without taking one."""
        await wakeups.schedule(change.tx, self.kind, subject, change.now + RESUME_AFTER)

    async def finish(self, manager: SessionManager, subject: int, most: float = inf) -> None:
        """Take the steps that remain, up to `most`, each in its own transaction.

        Several callers may at once. After a step, the lock is left free for as long as the step
        held it, so that the moves that have queued can catch up.
        """
        held = 0.0
        while await self._has_steps(manager, subject):
            if (most := most - 1) < 0:
                return
            await asyncio.sleep(min(held, _LONGEST_REST))
            async with manager.change() as change:
                began = time.monotonic()
                if await wakeups.is_scheduled(change.tx, self.kind, subject):
                    await self.begin(change, subject)
            held = time.monotonic() - began
        if self.afterwards:
            await self.afterwards(manager)

    @property
    def wakeup(self) -> dict[str, Wakeup]:
        """The entry for a feature's `wakeups`."""
        return {self.kind: Wakeup(self._go_on_soon, keeps_to_match=True, prepare=self._resume)}

    async def _resume(self, manager: SessionManager, subject: int) -> None:
        await self.finish(manager, subject, STEPS_IN_A_SWEEP)

    async def _go_on_soon(self, change: Change, subject: int) -> None:
        if await wakeups.is_scheduled(change.tx, self.kind, subject):
            await wakeups.schedule(change.tx, self.kind, subject, change.now + _NEXT_SWEEP)

    async def _has_steps(self, manager: SessionManager, subject: int) -> bool:
        async with manager.database.read() as tx:
            return await wakeups.is_scheduled(tx, self.kind, subject)


class ForEachMatch(NamedTuple):
    """A change to each of a chat's matches, of which there can be hundreds.

    A feature must list its `wakeup`.
    """

    kind: str
    run: Callable[[Change, int], Awaitable[None]]
    """It must check that the match still needs it."""

    async def begin(self, change: Change, ids: Sequence[MatchId]) -> None:
        """Change a few in the caller's transaction, and leave the others to the next sweep."""
        for match in ids[:MATCHES_AT_ONCE]:
            await self._run_if_readable(change, match)
        for match in ids[MATCHES_AT_ONCE:]:
            await wakeups.schedule(change.tx, self.kind, match, change.now)

    @property
    def wakeup(self) -> dict[str, Wakeup]:
        return {self.kind: Wakeup(self._run_if_readable)}

    async def _run_if_readable(self, change: Change, match: int) -> None:
        try:
            await change.lock(MatchId(match))
        except Refusal:
            return  # One damaged match must not hold up the others, or be tried for ever.
        await self.run(change, match)
