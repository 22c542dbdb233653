"""Generating each community's next puzzle ahead of its day, so that the sweeper needs no engine."""

import asyncio
import logging

from chatbot.analysis.levels import Engine
from chatbot.engine.engines import Engines
from chatbot.engine.pool import EngineFailure, Priority
from chatbot.features.coach.puzzles import searches
from chatbot.features.daily import posting
from chatbot.features.daily.store import schedules
from chatbot.identity import CommunityId
from chatbot.match.manager import SessionManager
from chatbot.refusal import Refusal
from chatbot.roles import Shard
from chatbot.routing.services import EngineTask
from chatbot.rules.clock import MINUTE
from chatbot.tasks import cancel, repeat

RETRY_AFTER = 5 * MINUTE
_PAUSE = MINUTE
_TRUSTED = Engine.NETWORK, Engine.DEEP_NETWORK, Engine.BGSAGE
"""The weaker engines, which stand in when these fail, would mark right answers as wrong."""

log = logging.getLogger(__name__)


class Supplier(EngineTask):
    """Prepares puzzles in its own loop, not in `use_spare_time`, which an operator can turn off."""

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._retry_at: dict[CommunityId, float] = {}
        self._working = asyncio.Lock()
        self._shard: Shard | None = None
        self._loop: asyncio.Task[None] | None = None

    async def catch_up(self, shard: Shard) -> None:
        self._shard = shard
        if self._loop is None:
            self._loop = asyncio.create_task(repeat(self.drain, _PAUSE, "prepare daily puzzles"))

    async def drain(self) -> None:
        """Prepare a puzzle for each of the shard's communities that has none."""
        async with self._working:
            if shard := self._shard:
                async with self._manager.database.read() as tx:
                    waiting = await schedules.unprepared(tx)
                now = self._manager.now()
                self._retry_at = {each: at for each, at in self._retry_at.items() if at > now}
                for community in filter(shard.holds, waiting):
                    if community not in self._retry_at:
                        await self.supply(community)

    async def stop(self) -> None:
        loop, self._loop, self._shard = self._loop, None, None
        if loop:
            await cancel(loop)

    async def supply(self, community: CommunityId) -> bool:
        """Prepare the next puzzle, and post it if one is due. Returns False if none was found."""
        if self._shard:  # Whatever fails below, the other communities come first next time.
            self._retry_at[community] = self._manager.now() + RETRY_AFTER
        async with self._manager.database.read() as tx:
            schedule = await schedules.get(tx, community)
        if schedule is None or schedule.prepared:
            self._retry_at.pop(community, None)
            return True
        try:
            problem = await self._engines.generate_puzzle(
                schedule.variant, searches.new_seed(), priority=Priority.REVIEW
            )
        except (EngineFailure, Refusal) as failure:
            log.warning("No daily puzzle for community %d yet (%s).", community, failure)
            return False
        if problem is None or problem.analysis.engine not in _TRUSTED:
            log.warning("No daily puzzle for community %d yet (none was good enough).", community)
            return False
        async with self._manager.change() as change:
            await schedules.prepare(change.tx, community, problem)
            await posting.do_what_is_due(change, community)
        self._retry_at.pop(community, None)
        return True
