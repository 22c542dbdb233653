"""Recording when each platform could take moves, and adding every outage to the running clocks."""

import logging
import time
from typing import NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.identity import Platform
from chatbot.match.manager import SessionManager
from chatbot.match.store import alarms
from chatbot.match.store.probe import probe
from chatbot.match.timing import clocks
from chatbot.roles import UNSHARDED, Shard

_INTERVAL = 5
LONGEST_GAP = 3 * _INTERVAL
"""A longer gap between heartbeats means that the process was stalled."""
_LATE = _INTERVAL + 2
"""The age from which another process's heartbeat is taken to have stopped."""
_SMALLEST_STEP = 0.5

log = logging.getLogger(__name__)


class _Beat(NamedTuple):
    at: float
    failures: int
    """The database's failure count."""
    clock_setting: float


def _clock_setting() -> float:
    """Return a number that changes only when the host's clock is set, or the host is suspended."""
    return time.time() - time.monotonic()


class Heartbeat:
    """Stores a heartbeat for each connected platform every few seconds.

    A heartbeat means that the platform is connected and the database could store a move. A clock
    can run out only once its platform's heartbeat has passed the deadline. Any gap is first added
    to the clocks, so nobody loses on time to our outage. The heartbeat of a platform with several
    shards is that of its slowest shard.
    """

    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self.connected_shards: dict[Platform, Shard] = {}
        """The platforms that are connected, each with this process's shard of it."""
        self.is_failing = False
        """Whether the last heartbeat could not be stored."""
        self._last_beats: dict[Platform, _Beat | None] = {}
        """The last heartbeat of each platform that has been connected, or None after a break."""
        self._started_at = manager.now()
        self._failures_at_probe = 0
        """The database's failure count when a probe last showed that the disk had room."""
        manager.has_uncounted_outage = self.has_uncounted_outage

    async def connected(self, platform: Platform, shard: Shard = UNSHARDED) -> None:
        if platform not in self.connected_shards:
            self.connected_shards[platform] = shard
            self._last_beats[platform] = None
            try:
                await self._beat(platform)
            except Exception:
                log.exception("Cannot keep the heartbeat, and will try again")

    def disconnected(self, platform: Platform) -> None:
        self.connected_shards.pop(platform, None)

    def has_uncounted_outage(self, platform: Platform, last_beat: float | None) -> bool:
        """Return whether the platform's next heartbeat will add an outage to the clocks.

        Of a platform that another process serves, only the age of its heartbeat is known. Without
        `last_beat`, the answer is False only where that is certain.
        """
        if last_beat is None:
            return not self._is_unbroken(platform)
        now = self._manager.now()
        if platform not in self._last_beats:
            return last_beat < self._started_at <= now or not 0 <= now - last_beat <= _LATE
        return not (self._is_unbroken(platform) and 0 <= now - last_beat <= LONGEST_GAP)

    async def tick(self) -> None:
        """Store each heartbeat that is due: every few seconds, or at once if a clock needs it."""
        for platform in sorted(self.connected_shards):
            now, last = self._manager.now(), self._last_beats[platform]
            is_fresh = last and self._is_unbroken(platform) and now < last.at + _INTERVAL
            async with self._manager.database.read() as tx:
                is_due = not is_fresh or await alarms.any_past_wake_at(tx, platform, now)
            if is_due:
                await self._beat(platform)

    def _is_unbroken(self, platform: Platform) -> bool:
        """Whether the connection, the database and the host's clock have held since its beat."""
        last = self._last_beats.get(platform)
        return (
            last is not None
            and platform in self.connected_shards
            and last.at <= self._manager.now()
            and last.failures == self._manager.database.failures
            and abs(_clock_setting() - last.clock_setting) < _SMALLEST_STEP
        )

    async def _beat(self, platform: Platform) -> None:
        try:
            await self._store_beat(platform)
        except Exception:
            self.is_failing = True
            self._last_beats[platform] = None
            raise
        self.is_failing = False

    async def _store_beat(self, platform: Platform) -> None:
        database = self._manager.database
        if database.is_damaged:
            raise DatabaseUnavailable(
                f"The database {database.name} is corrupt, so all clocks wait. Restore a backup."
            )
        await clocks.pause_after_failures(self._manager)
        setting = _clock_setting()
        async with self._manager.change() as change:
            if (shard := self.connected_shards.get(platform)) is None:
                return
            tx, now, failures = change.tx, change.now, database.failures
            await probe(tx, check_disk_space=failures != self._failures_at_probe)
            own, up_until = shard.name(platform), await alarms.last_beat(tx, platform)
            if up_until > now + _INTERVAL:
                await alarms.set_waits_back(tx, platform, up_until - now)
            if self.has_uncounted_outage(platform, await alarms.last_beat(tx, own)):
                await alarms.extend_clocks(tx, platform, up_until, now)
                up_until = now
            await alarms.beat(tx, own, now)
            if shard != UNSHARDED:
                shards = [each.name(platform) for each in shard.all_shards]
                slowest = await alarms.oldest_heartbeat(tx, shards)
                await alarms.beat(tx, platform, min(max(up_until, slowest), now))
        self._last_beats[platform], self._failures_at_probe = (
            _Beat(now, failures, setting),
            failures,
        )
