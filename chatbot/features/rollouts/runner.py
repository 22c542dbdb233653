"""The queue of members' rollouts, which run one at a time and within limits."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from time import monotonic

from chatbot.analysis.levels import Level
from chatbot.analysis.rollouts import BLOCK, Rollout, lines_of
from chatbot.engine import rolling
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, Priority
from chatbot.identity import Address
from chatbot.match.manager import SessionManager
from chatbot.match.views.analysis import PLAYS_SHOWN
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service
from chatbot.rules.match import Match

GAMES, PLAYS, SECONDS = 6 * BLOCK, 3, 90
"""The limits of one rollout. When the time is up, it reports the games played so far."""
MOST_AT_ONCE = 5
"""How many rollouts may be running or waiting."""


class RollingRefused(Reason):
    ONE_EACH = N_("Your last rollout is not done yet. Ask again when it is.")


class Runner(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._turn = asyncio.Lock()
        self._askers: set[Address] = set()

    async def run(self, asker: Address, match: Match) -> AsyncGenerator[Rollout | None]:
        """Yield None once the rollout is queued, and then its figures as they improve.

        It yields figures at least once, or raises `Refusal`.
        """
        if asker in self._askers:
            raise Refusal(RollingRefused.ONE_EACH)
        if len(self._askers) >= MOST_AT_ONCE:
            raise Refusal(Busy.QUEUE)
        self._askers.add(asker)
        try:
            yield None
            async with self._turn, aclosing(self._in_time(match)) as steps:
                async for rollout in steps:
                    yield rollout
        finally:
            self._askers.remove(asker)

    async def _in_time(self, match: Match) -> AsyncGenerator[Rollout]:
        # As many plays are searched as for the analysis that was shown, or the best could differ.
        analysis = await self._engines.analyse(
            match, Level.MASTER, Priority.REVIEW, at_least=PLAYS_SHOWN
        )
        deadline, rollout = monotonic() + SECONDS, None
        async with aclosing(rolling.roll_out(match, lines_of(analysis, PLAYS), GAMES)) as steps:
            while rollout is None or rollout.progress < 1:
                try:
                    async with asyncio.timeout(deadline - monotonic()):
                        rollout = await anext(steps)
                except TimeoutError:
                    if rollout is None:
                        raise Refusal(Busy.QUEUE) from None
                    return
                yield rollout
