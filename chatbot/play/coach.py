"""Everything that thinks: the engines, and the tasks that use them."""

import asyncio
import logging

from chatbot.analysis.levels import Level
from chatbot.engine.engines import Engines
from chatbot.play.computer import Computer
from chatbot.play.manager import SessionManager
from chatbot.play.reviewing import Reviewer
from chatbot.play.uploads import Uploads
from chatbot.rules.variants import BACKGAMMON
from chatbot.store.records import StoredMatch

_SLOW_POLL = 30

log = logging.getLogger(__name__)


class Coach:
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        self.engines = engines
        self.computer = Computer(manager, engines)
        self.reviewer = Reviewer(manager, engines)
        self.uploads = Uploads(manager, engines)

    def notice(self, stored: StoredMatch) -> None:
        """Told of each match that has changed, once that is safely stored."""
        if stored.awaits_computer:
            self.computer.wake(stored.id)
        self.reviewer.wake()

    async def run(self, *, reviews_during_play: bool) -> None:
        engine = await self.engines.engine_for(Level.MASTER, BACKGAMMON)
        log.info("At master and as the coach, backgammon is played by the engine %s", engine)
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._resume_turns())
                if reviews_during_play:
                    group.create_task(self.reviewer.run())
        finally:
            await self.computer.stop()

    async def _resume_turns(self) -> None:
        """Those that a restart interrupted, or that another process left to us."""
        while True:
            try:
                await self.computer.catch_up()
            except Exception:
                log.exception("Cannot look for the computer's turns, and will try again")
            await asyncio.sleep(_SLOW_POLL)
