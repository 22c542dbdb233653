"""Everything that thinks: the engines, and the tasks that use them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from chatbot.analysis.levels import Level
from chatbot.engine.engines import Engines
from chatbot.identity import MatchId
from chatbot.play.animating import Animator
from chatbot.play.computer import Computer
from chatbot.play.manager import SessionManager
from chatbot.play.reviewing import Reviewer
from chatbot.play.uploads import Uploads
from chatbot.roles import Shard
from chatbot.rules.variants import BACKGAMMON

log = logging.getLogger(__name__)


class Coach:
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        self.engines = engines
        self.computer = Computer(manager, engines)
        self.reviewer = Reviewer(manager, engines)
        self.uploads = Uploads(manager, engines)
        self.animator = Animator(engines)
        self._shard: Shard | None = None

    def notice(self, played: Mapping[MatchId, bool]) -> None:
        """Told which matches have moved on, and whether each waits for the computer."""
        for match, awaits_computer in played.items():
            if self._shard and self._shard.holds(match):
                self.reviewer.wake()
                if awaits_computer:
                    self.computer.wake(match)

    async def catch_up(self) -> None:
        """Take up what a restart interrupted, or another process left to us."""
        if self._shard:
            self.reviewer.wake()
            await self.computer.catch_up(self._shard)

    @asynccontextmanager
    async def playing(self, shard: Shard) -> AsyncIterator[None]:
        """Take the computer's turns in these matches during the block."""
        self._shard = shard
        try:
            await self.catch_up()
            yield
        finally:
            self._shard = None
            await self.computer.stop()

    async def run(self, shard: Shard, *, reviews_during_play: bool) -> None:
        async with self.playing(shard):
            engine = await self.engines.engine_for(Level.MASTER, BACKGAMMON)
            log.info("At master and as the coach, backgammon is played by the engine %s", engine)
            await (self.reviewer.run(shard) if reviews_during_play else asyncio.Future())
