"""The bot's interface to the engines. It validates each request, and the plays that come back."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from typing import Any, Self, TypeVar

from chatbot.analysis.decisions import PlayedDecision, require_judgeable
from chatbot.analysis.files import ReviewableMatch, read_for_review
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.levels import AnyLevel, Engine, Level, PrLevel, engines_for
from chatbot.analysis.options import Analysis
from chatbot.analysis.puzzles import Focus, Problem
from chatbot.engine.pool import EngineFailure, Pool, Priority
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.variants import BACKGAMMON, Variant

T = TypeVar("T")

JOB_TIMEOUT = 30
"""The timeout in seconds for one job, including worker start-up. No machine should come near it."""
PUZZLE_ATTEMPTS, PUZZLE_SECONDS = 12, 20
"""How often a puzzle is looked for, and for how long if it has a focus, which may be rare."""

log = logging.getLogger(__name__)


class Engines:
    """Runs engine jobs in the worker pool, falling back to weaker engines if one fails.

    Methods raise `Refusal` for what cannot be analysed, and `EngineFailure` if every engine fails.
    """

    def __init__(self, pool: Pool, *, wants_bgsage: bool = True) -> None:
        self.pool = pool
        self._has_bgsage: bool | None = None if wants_bgsage else False
        self._has_failed = False
        self._probing = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, workers: int, *, wants_bgsage: bool = True) -> AsyncIterator[Self]:
        pool = Pool(workers)
        try:
            yield cls(pool, wants_bgsage=wants_bgsage)
        finally:
            await asyncio.to_thread(pool.close)

    async def engine_for(self, level: AnyLevel, variant: Variant) -> Engine:
        return engines_for(level, variant, has_bgsage=await self._can_run_bgsage())[0]

    async def analyse(
        self, match: Match, level: AnyLevel, priority: Priority, *, at_least: int = 1, seed: int = 0
    ) -> Analysis:
        """Rank the options in `match`. The best `at_least` plays are searched to the full depth.

        A level by PR puts its own choice first, and `seed` varies the mistakes that it makes.
        """
        ask = partial(self._run, priority, "analyse", require_judgeable(match), at_least)
        if isinstance(level, PrLevel):
            ask = partial(self._run, priority, "analyse_at_pr", match, level.pr, seed)

        async def checked(engine: Engine) -> Analysis:
            return _require_legal_plays(await ask(engine=engine), match)

        return await self._ask_with_fallback(level, match.rules.variant, checked)

    async def accepts_resignation(self, match: Match) -> bool:
        """Return whether the computer should accept the offered resignation.

        The strongest engine decides at every level, since a weak estimate would give points away.
        """
        ask = partial(self._run, Priority.MOVE, "accepts_resignation", require_judgeable(match))
        return await self._ask_with_fallback(Level.MASTER, match.rules.variant, ask)

    async def judge(self, decided: PlayedDecision, priority: Priority) -> Judgement:
        variant = require_judgeable(decided.match).rules.variant
        ask = partial(self._run, priority, "judge", decided)
        return await self._ask_with_fallback(Level.MASTER, variant, ask)

    async def generate_puzzle(
        self,
        variant: Variant,
        seed: int,
        focus: Focus | None = None,
        priority: Priority = Priority.QUESTION,
    ) -> Problem | None:
        """Return a puzzle, or None if the attempts or the time run out first.

        Each attempt is a short job of its own, so that moves and hints can come between them.
        """
        deadline = time.monotonic() + PUZZLE_SECONDS
        for attempt in range(PUZZLE_ATTEMPTS):
            ask = partial(self._run, priority, "generate_puzzle", variant, focus, seed, attempt)
            found: Problem | None = await self._ask_with_fallback(Level.MASTER, variant, ask)
            if found or (focus and time.monotonic() > deadline):
                return found
        return None

    async def read(
        self, data: bytes, variant: Variant = BACKGAMMON, priority: Priority = Priority.REVIEW
    ) -> ReviewableMatch:
        job = partial(read_for_review, data, variant)
        return await self.pool.run(priority, JOB_TIMEOUT, job)

    async def _ask_with_fallback(
        self, level: AnyLevel, variant: Variant, ask: Callable[..., Awaitable[T]]
    ) -> T:
        best, *others = engines_for(level, variant, has_bgsage=await self._can_run_bgsage())
        # A worker can die for unrelated reasons, so the preferred engine is tried twice.
        *tries, last = best, best, *others
        for engine, following in zip(tries, [*tries[1:], last], strict=True):
            try:
                return await ask(engine=engine)
            except EngineFailure as failure:
                log.warning("The engine %s failed (%s). Asking %s.", engine, failure, following)
        return await ask(engine=last)

    async def _run(self, priority: Priority, job: str, *arguments: object, engine: Engine) -> Any:
        return await self.pool.run(
            priority, JOB_TIMEOUT, partial(call_job, job, engine, *arguments)
        )

    async def _can_run_bgsage(self) -> bool:
        """Return whether bgsage runs on this machine, testing it on first use.

        The test runs in a worker, because bgsage kills its process on an unsupported processor.
        """
        async with self._probing:
            while self._has_bgsage is None:
                try:
                    await self._run(Priority.MOVE, "self_test", engine=Engine.BGSAGE)
                    self._has_bgsage = True
                except EngineFailure as failure:
                    log.warning("bgsage cannot run here (%s).", failure)
                    if isinstance(failure.__cause__, TimeoutError):
                        return False  # The machine may only be busy, so the next job asks again.
                    # The first worker may have died of something else.
                    self._has_bgsage = False if self._has_failed else None
                    self._has_failed = True
            return self._has_bgsage


def call_job(job: str, *arguments: object) -> Any:
    """Call a function of `jobs` by name, so that only the workers import numpy and the networks."""
    return getattr(import_module("chatbot.engine.jobs"), job)(*arguments)


def _require_legal_plays(analysis: Analysis, match: Match) -> Analysis:
    if match.game.roll:
        legal = match.turn.plays or [match.game.position]
        choices = [option.choice for option in analysis.options]
        if not all(isinstance(each, Play) and each.after in legal for each in choices):
            raise EngineFailure("it gave an illegal play")
    return analysis
