"""Reading a running clock during an outage that the heartbeat has yet to add to it."""

from chatbot.match.manager import Change
from chatbot.match.store import alarms
from chatbot.match.store.records import OutageWatch


async def clock_time(change: Change, watch: OutageWatch | None) -> float:
    """Return the time to compare a deadline with: now, or when such an outage began for it."""
    if watch is None:
        return change.now
    beat = await alarms.last_beat(change.tx, watch.platform)
    is_set_back = watch.since <= change.now < beat
    if is_set_back or not change.has_uncounted_outage(watch.platform, beat):
        return change.now
    return max(beat, watch.since)
