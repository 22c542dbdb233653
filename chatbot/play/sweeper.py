"""The one task that acts when nobody does: warnings, timeouts, expiry and tidying."""

import logging

from chatbot.identity import MatchId
from chatbot.play import challenges, clocks, queue
from chatbot.play.manager import SessionManager
from chatbot.play.progress import advance, referee_of
from chatbot.rules.clock import MINUTE
from chatbot.rules.events import Cause
from chatbot.store import alarms, pruning
from chatbot.store.errors import DatabaseUnavailable
from chatbot.store.records import Offer, Status

_SET_ASIDE = 5 * MINUTE
_BETWEEN_PRUNINGS = 10 * MINUTE

log = logging.getLogger(__name__)


class Sweeper:
    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._next_pruning = 0.0

    async def sweep(self) -> None:
        now = self._manager.now()
        async with self._manager.database.read() as tx:
            due = await alarms.due(tx, now)
        for match in due:
            try:
                await self._wake(match)
            except DatabaseUnavailable:
                raise
            except Exception:
                log.exception("Match %d cannot be woken, and is set aside", match)
                async with self._manager.change() as change:
                    await alarms.snooze(change.tx, match, change.now + _SET_ASIDE)
        if now >= self._next_pruning:
            async with self._manager.change() as change:
                has_more = await pruning.prune(change.tx, now)
            self._next_pruning = now if has_more else now + _BETWEEN_PRUNINGS

    async def _wake(self, match: MatchId) -> None:
        async with self._manager.change() as change:
            stored = await change.lock(match)
            timer = stored.timer
            if stored.wake_at is None or stored.wake_at > change.now:
                return  # Somebody acted since the sweep began.
            if stored.offer is Offer.SEEK:
                await queue.look_again(change, stored)
            elif stored.status is Status.OFFERED:
                await challenges.expire(change, stored)
            elif timer is None or timer.deadline is None:
                cause = Cause.IDLE if stored.level else Cause.CHAT_LOST
                await advance(change, stored, referee_of(change, stored).end(None, cause))
            elif not timer.warned:
                await clocks.warn(change, stored, timer)
            elif await clocks.is_overdue(change, stored):
                await clocks.time_out(change, stored)
