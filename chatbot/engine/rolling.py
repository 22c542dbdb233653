"""Running a rollout in worker processes of its own, so that no move ever waits behind it."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from functools import partial

from chatbot.analysis.options import Choice
from chatbot.analysis.rollouts import BLOCK, Outcome, Rollout, Tally, require_rollable
from chatbot.engine.engines import call_job
from chatbot.engine.pool import Pool, Priority
from chatbot.rules.match import Match
from chatbot.tasks import cancel

_LOWEST_PRIORITY = 19
_JOB_TIMEOUT = 600
"""The timeout in seconds for one block of one line, which gets only spare processor time."""

_Jobs = dict[Choice, asyncio.Task[list[Outcome]]]


async def roll_out(
    match: Match,
    lines: Sequence[Choice],
    games: int,
    *,
    seed: int = 0,
    workers: int = 1,
    stops_early: bool = True,
) -> AsyncGenerator[Rollout]:
    """Yield the figures after each block of games. They do not depend on the number of workers.

    Closing the generator stops the workers. Raises `Refusal` or `EngineFailure`.
    """
    require_rollable(match, games)
    tally = Tally(match, lines, games, seed, stops_early=stops_early)
    pool, blocks = Pool(workers, _LOWEST_PRIORITY), enumerate(range(0, games, BLOCK))
    started: deque[_Jobs] = deque()

    def start(line: Choice, block: int, first: int) -> asyncio.Task[list[Outcome]]:
        job = partial(call_job, "roll_out", match, line, seed, block, min(BLOCK, games - first))
        return asyncio.create_task(pool.run(Priority.MOVE, _JOB_TIMEOUT, job))

    try:
        while tally.open_lines:
            while sum(map(len, started)) < 2 * workers - 1 and (block := next(blocks, None)):
                started.append({line: start(line, *block) for line in tally.open_lines})
            outcomes = dict(
                zip(started[0], await asyncio.gather(*started[0].values()), strict=True)
            )
            started.popleft()
            tally.add({line: outcomes[line] for line in tally.open_lines})
            yield tally.rollout
    finally:
        await cancel(*(job for jobs in started for job in jobs.values()))
        await asyncio.to_thread(pool.close)
