"""What tests of the engines share."""

import asyncio
from importlib.util import find_spec

import pytest

from chatbot.analysis.levels import Engine
from chatbot.engine.pool import EngineFailure, Pool

needs_bgsage = pytest.mark.skipif(not find_spec("bgsage"), reason="bgsage is not installed")
SAGE = pytest.param(Engine.BGSAGE, marks=needs_bgsage)
THINKING = [*(each for each in Engine if each not in (Engine.CHANCE, Engine.BGSAGE)), SAGE]


class Meddling(Pool):
    """Runs jobs in another pool, but can hold them up, or fail those of some engines."""

    def __init__(self, pool):
        self._pool = pool
        self.broken, self.jobs = set(), []
        self.open, self.asked = asyncio.Event(), asyncio.Event()
        self.open.set()

    async def run(self, priority, seconds, job):
        self.jobs.append(job)
        self.asked.set()
        await self.open.wait()
        if any(each is argument for each in self.broken for argument in job.args):
            raise EngineFailure("broken")
        return await self._pool.run(priority, seconds, job)
