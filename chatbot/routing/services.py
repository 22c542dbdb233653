"""The objects that features keep for as long as the process runs, and their background work."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import TypeVar, cast

from chatbot.analysis.levels import Level
from chatbot.engine.engines import Engines
from chatbot.identity import MatchId
from chatbot.match.manager import SessionManager
from chatbot.roles import Shard
from chatbot.rules.variants import BACKGAMMON
from chatbot.tasks import first_of

log = logging.getLogger(__name__)


class Service:
    """The base class for a feature's in-memory state, such as a queue. Each is a singleton."""

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        self._manager, self._engines = manager, engines


class EngineTask(Service):
    """A service that does engine work for matches, in the process that has their `engine` role."""

    def on_played(self, match: MatchId, awaits_computer: bool) -> None:
        """React to a commit that has advanced one of the shard's matches."""

    async def catch_up(self, shard: Shard) -> None:
        """Resume the work that a restart interrupted, or another process left."""

    async def use_spare_time(self, shard: Shard) -> None:
        """Do the work that nobody waits for, until cancelled. The operator can turn this off."""
        await asyncio.Future()

    async def drain(self) -> None:
        """Wait until all the work that players are waiting for is done."""

    async def stop(self) -> None:
        """Cancel the work in progress, because the role is given up."""


S = TypeVar("S", bound=Service)


class Services:
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        self.manager, self.engines = manager, engines
        self._instances: dict[type[Service], Service] = {}

    def get(self, kind: type[S]) -> S:
        """Return this process's one instance of `kind`, creating it at first use."""
        if kind not in self._instances:
            self._instances[kind] = kind(self.manager, self.engines)
        return cast(S, self._instances[kind])


class EngineTasks:
    """Runs every feature's `EngineTask` while this process has the `engine` role."""

    def __init__(self, services: Services, kinds: Iterable[type[EngineTask]]) -> None:
        self._engines = services.engines
        self._tasks = [services.get(kind) for kind in kinds]
        self._shard: Shard | None = None

    def on_played(self, played: Mapping[MatchId, bool]) -> None:
        """Tell each task of the matches that advanced, and whether each waits for the computer."""
        for match, awaits_computer in played.items():
            if self._shard and self._shard.holds(match):
                for task in self._tasks:
                    task.on_played(match, awaits_computer)

    async def catch_up(self) -> None:
        if shard := self._shard:
            for task in self._tasks:
                await task.catch_up(shard)

    async def drain(self) -> None:
        for task in self._tasks:
            await task.drain()

    @asynccontextmanager
    async def following(self, shard: Shard) -> AsyncIterator[None]:
        """Have the tasks work on this shard's matches during the block, and stop them after it."""
        self._shard = shard
        try:
            await self.catch_up()
            yield
        finally:
            self._shard = None
            for task in self._tasks:
                await task.stop()

    async def run(self, shard: Shard, *, uses_spare_time: bool) -> None:
        async with self.following(shard):
            engine = await self._engines.engine_for(Level.MASTER, BACKGAMMON)
            log.info("At master and as the coach, backgammon is played by the engine %s", engine)
            spare = [task.use_spare_time(shard) for task in self._tasks if uses_spare_time]
            await first_of(asyncio.Future(), *spare)
