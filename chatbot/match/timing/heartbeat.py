"""Recording when each platform could take moves, and adding every outage to the running clocks."""

import logging
import time
from typing import NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.identity import Platform
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import alarms
from chatbot.match.store.probe import probe
from chatbot.match.timing import clocks
from chatbot.roles import UNSHARDED, Shard
from chatbot.rules.clock import MINUTE

_INTERVAL = 5
LONGEST_GAP = 3 * _INTERVAL
"""A longer gap between heartbeats means that the process was stalled."""
_LATE = _INTERVAL + 2
"""The age from which another process's heartbeat is taken to have stopped."""
_SMALLEST_STEP = 0.5
DELAYS_GIVEN_IN_FULL = 10
"""After this many delays, each within a minute of the last, clocks no longer get all time back."""
_LEAST_CHARGE = 1
"""The seconds by which clocks advance at each heartbeat in a long overload."""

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

    A delay, in which the process stalled or kept a transaction waiting, is added too. A heartbeat
    waits in the same queues as a press, so it cannot pass the deadline of one that is held up.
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
        self._recent_delays, self._last_delay_at = 0, self._started_at
        manager.has_uncounted_outage = self.has_uncounted_outage

    async def connected(self, platform: Platform, shard: Shard = UNSHARDED) -> None:
        if platform not in self.connected_shards:
            self.connected_shards[platform] = shard
            self._last_beats[platform] = None
            try:
                await self._beat()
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
        """Store the heartbeats every few seconds, or at once if a clock needs one."""
        if not self.connected_shards:
            self._manager.overload.clear_delay()
        elif await self._is_due():
            await self._beat()

    async def _is_due(self) -> bool:
        overload, asked_at = self._manager.overload, time.monotonic()
        async with self._manager.database.read() as tx:
            overload.record_wait(time.monotonic() - asked_at, "read")
            for platform in sorted(self.connected_shards):
                now, last = self._manager.now(), self._last_beats[platform]
                is_fresh = last and self._is_unbroken(platform) and now < last.at + _INTERVAL
                if not is_fresh or await alarms.any_past_wake_at(tx, platform, now):
                    return True
        return overload.uncounted_delay() > 0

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

    async def _beat(self) -> None:
        try:
            await self._store_beats()
        except Exception:
            self.is_failing = True
            self._last_beats = dict.fromkeys(self._last_beats)
            raise
        self.is_failing = False

    async def _store_beats(self) -> None:
        database = self._manager.database
        if database.is_damaged:
            raise DatabaseUnavailable(
                f"The database {database.name} is corrupt, so all clocks wait. Restore a backup."
            )
        await clocks.pause_after_failures(self._manager)
        setting = _clock_setting()
        async with self._manager.change() as change:
            began = time.monotonic()
            self._count_delay(change)
            connected, failures = dict(self.connected_shards), database.failures
            await probe(change.tx, check_disk_space=failures != self._failures_at_probe)
            for platform in sorted(connected):
                await self._store_beat(change, platform, connected[platform])
            if change.uncounted_delay:
                self._manager.overload.excuse(began)
        self._last_beats |= dict.fromkeys(connected, _Beat(change.now, failures, setting))
        self._failures_at_probe = failures

    def _count_delay(self, change: Change) -> None:
        self._manager.overload.clear_delay()
        if change.uncounted_delay:
            was_calm = abs(change.now - self._last_delay_at) > MINUTE
            self._recent_delays = 1 if was_calm else self._recent_delays + 1
            self._last_delay_at = change.now

    async def _store_beat(self, change: Change, platform: Platform, shard: Shard) -> None:
        tx, now, own = change.tx, change.now, shard.name(platform)
        up_until = await alarms.last_beat(tx, platform)
        if up_until > now + _INTERVAL:
            await alarms.set_waits_back(tx, platform, up_until, now)
        has_outage = self.has_uncounted_outage(platform, await alarms.last_beat(tx, own))
        await alarms.beat(tx, own, now)
        slowest = now
        if shard != UNSHARDED:
            shards = [each.name(platform) for each in shard.all_shards]
            slowest = await alarms.oldest_heartbeat(tx, shards)
        if has_outage or (change.uncounted_delay and now - slowest > LONGEST_GAP):
            await alarms.extend_clocks(tx, platform, up_until, now)
        elif change.uncounted_delay:
            await self._add_delay(change, platform, up_until, slowest)
        if change.uncounted_delay and platform is Platform.WEB:
            await self._add_delay_of_pages(change, up_until)
        if shard != UNSHARDED:
            is_counted = has_outage or change.uncounted_delay
            await alarms.beat(tx, platform, now if is_counted else min(max(up_until, slowest), now))

    async def _add_delay(
        self, change: Change, platform: Platform, up_until: float, slowest: float
    ) -> None:
        """Extend the platform's running clocks by this process's delay.

        The delay counts from when it began, or from the slowest shard's heartbeat if that is older.
        The time before `up_until`, the platform's last heartbeat, has already been dealt with.
        """
        charge = _LEAST_CHARGE if self._recent_delays > DELAYS_GIVEN_IN_FULL else 0
        since = max(min(change.now - change.uncounted_delay, slowest), up_until + charge)
        await alarms.add_delay(change.tx, platform, since, change.now)

    async def _add_delay_of_pages(self, change: Change, up_until: float) -> None:
        """Add this process's delay to matches on the web board whose platform another one serves.

        That process may add the same delay. In a long overload only it does, or these clocks would
        gain time. A platform that is down is skipped, because its outage will be added in full.
        """
        if self._recent_delays > DELAYS_GIVEN_IN_FULL:
            return
        tx, since = change.tx, max(change.now - change.uncounted_delay, up_until)
        for platform in sorted(set(Platform) - self._last_beats.keys()):
            if not self.has_uncounted_outage(platform, await alarms.last_beat(tx, platform)):
                await alarms.add_delay_of_pages(tx, platform, since, change.now)
