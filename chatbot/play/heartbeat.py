"""The record of when each platform could be heard, by which outages are given back to clocks."""

from contextlib import suppress

from chatbot.identity import Platform
from chatbot.play.manager import SessionManager
from chatbot.roles import WHOLE, Shard
from chatbot.store import alarms
from chatbot.store.errors import DatabaseUnavailable

_BEAT = 5
_SILENCE = 3 * _BEAT
"""A longer gap between beats means that the process stood still."""


class Heartbeat:
    """A clock can only run out at a moment that its platform's heartbeat has passed.

    Every gap in a heartbeat is first given back to the clocks, so nobody loses on time to our
    outage. A platform with several shards is only as far as the last of them.
    """

    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self.heard: dict[Platform, Shard] = {}
        self._beaten: dict[Platform, tuple[float, int]] = {}
        """When each last beat since it was connected, and the database's failures by then."""

    async def connected(self, platform: Platform, shard: Shard = WHOLE) -> None:
        if platform not in self.heard:
            self.heard[platform] = shard
            self._beaten.pop(platform, None)
            with suppress(DatabaseUnavailable):  # The next tick makes up for it.
                await self._beat(platform)

    def disconnected(self, platform: Platform) -> None:
        self.heard.pop(platform, None)

    async def tick(self) -> None:
        """Beat every few seconds, and at once when a clock is waiting for it."""
        for platform in sorted(self.heard):
            now, (last, _failures) = self._manager.now(), self._beaten.get(platform, (0, 0))
            async with self._manager.database.read() as tx:
                is_due = now >= last + _BEAT or await alarms.any_passed(tx, platform, now)
            if is_due:
                await self._beat(platform)

    async def _beat(self, platform: Platform) -> None:
        async with self._manager.change() as change:
            if (shard := self.heard.get(platform)) is None:
                return
            tx, now, failures = change.tx, change.now, self._manager.database.failures
            own, vouched = shard.name(platform), await alarms.last_beat(tx, platform)
            # A database that could not take a move is as much an outage as a lost connection.
            is_unbroken = platform in self._beaten and self._beaten[platform][1] == failures
            if not is_unbroken or now - await alarms.last_beat(tx, own) > _SILENCE:
                await alarms.credit(tx, platform, vouched, now)
                vouched = now
            await alarms.beat(tx, own, now)
            if shard != WHOLE:
                shards = [each.name(platform) for each in shard.with_siblings]
                slowest = await alarms.earliest_beat(tx, shards)
                await alarms.beat(tx, platform, max(vouched, slowest))
        self._beaten[platform] = now, failures
