"""Starting and reading a clock during an outage or a delay that has yet to be added to it."""

from chatbot.identity import Platform
from chatbot.match.manager import Change
from chatbot.match.store import alarms
from chatbot.match.store.records import OutageWatch


async def starting_time(change: Change, platform: Platform) -> float:
    """Return the time from which a new clock runs.

    Just after the host's clock has been set back, that is the last heartbeat, so that the next one
    moves this clock with all the others.
    """
    if not change.has_uncounted_outage(platform, None):
        return change.now
    return max(change.now, await alarms.last_beat(change.tx, platform))


async def clock_time(change: Change, watch: OutageWatch | None) -> float:
    """Return the time to compare a deadline with: now, or when an outage or a delay began."""
    if watch is None:
        return change.now
    beat = await alarms.last_beat(change.tx, watch.platform)
    if not change.has_uncounted_outage(watch.platform, beat):
        return min(max(change.now - change.uncounted_delay, watch.since), change.now)
    return max(beat, watch.since)
