"""The one task that acts when nobody does: warnings, timeouts and expiry."""

import asyncio
import logging

from chatbot.identity import MatchId, Platform
from chatbot.play import challenges, clocks, queue
from chatbot.play.manager import SessionManager
from chatbot.play.progress import advance, referee_of
from chatbot.rules.events import Cause
from chatbot.store import alarms
from chatbot.store.records import Offer, Status

TICK = 1
_BEAT = 5
_SILENCE = 3 * _BEAT
"""A longer gap between heartbeats means that the process stood still."""
_SET_ASIDE = 300

log = logging.getLogger(__name__)


class Sweeper:
    """Keeps a heartbeat for each connected platform, and wakes the matches that are due.

    A clock can only run out at a moment that its platform's heartbeat has passed, and every gap
    in a heartbeat is first given back to the clocks. So nobody loses on time to our outage.
    """

    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._connected: set[Platform] = set()
        self._last_beat = 0.0

    async def connected(self, platform: Platform) -> None:
        if platform not in self._connected:
            await self._beat(platform, resuming=True)
            self._connected.add(platform)

    def disconnected(self, platform: Platform) -> None:
        self._connected.discard(platform)

    async def run(self) -> None:
        while True:
            try:
                await self.sweep()
            except Exception:
                log.exception("The sweep failed, and will be tried again")
            await asyncio.sleep(TICK)

    async def sweep(self) -> None:
        now = self._manager.now()
        async with self._manager.database.read() as tx:
            is_quiet = not await alarms.any_passed(tx, now)
        if is_quiet and now < self._last_beat + _BEAT:
            return
        self._last_beat = now
        for platform in sorted(self._connected):
            await self._beat(platform, resuming=False)
        async with self._manager.database.read() as tx:
            due = await alarms.due(tx, now)
        for match in due:
            try:
                await self._wake(match)
            except Exception:
                log.exception("Match %d cannot be woken, and is set aside", match)
                async with self._manager.change() as change:
                    await alarms.snooze(change.tx, match, change.now + _SET_ASIDE)

    async def _beat(self, platform: Platform, *, resuming: bool) -> None:
        async with self._manager.change() as change:
            last = await alarms.last_beat(change.tx, platform) or 0
            if resuming or change.now - last > _SILENCE:
                await alarms.credit(change.tx, platform, last, change.now)
            await alarms.beat(change.tx, platform, change.now)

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
