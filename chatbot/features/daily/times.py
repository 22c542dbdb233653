"""A daily puzzle's time of day, and the month that its score counts in."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from chatbot.db.database import Transaction
from chatbot.formats.folding import fold_accents
from chatbot.identity import CommunityId
from chatbot.messages.text import Code, quoted
from chatbot.messages.times import read_time
from chatbot.messages.zones import UTC
from chatbot.people.store import clubs
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import HOUR

USUAL_TIME = time(9)
SHORTEST_DAY = 12 * HOUR
"""The least time for which a puzzle is open, even the first or one that was posted late."""

_FILLERS = fold_accents("at saat в").split()
_HALVES = "am", "pm"


class BadTime(Reason):
    UNREADABLE = N_("{word} is not a time of day. Write it as in {example}.")


def take_time(text: str) -> tuple[time | None, str]:
    """Return the time of day in the text, such as `19:30`, `9` or `7 pm`, and the other words."""
    words = [word for word in text.split() if fold_accents(word) not in _FILLERS]
    timely = [word for word in words if word[0].isdigit() or fold_accents(word) in _HALVES]
    others, typed = " ".join(word for word in words if word not in timely), " ".join(timely)
    if not timely:
        return None, others
    if found := read_time(typed):
        return found, others
    raise Refusal(BadTime.UNREADABLE, word=Code(quoted(typed)), example=Code("/daily on 19:00"))


async def zone_of(tx: Transaction, community: CommunityId | None) -> str:
    return await clubs.timezone_of(tx, community) or UTC


def end_of_day(posted_at: float, now: float, time_of_day: time, zone: str) -> float:
    """Return when the clock next shows `time_of_day`, once the puzzle has been open long enough."""
    earliest = max(posted_at + SHORTEST_DAY, now)
    date = datetime.fromtimestamp(earliest, ZoneInfo(zone)).date()
    ends = (datetime.combine(date + timedelta(n), time_of_day, ZoneInfo(zone)) for n in range(3))
    return next(end.timestamp() for end in ends if end.timestamp() > earliest)


def start_of_month(now: float, zone: str) -> float:
    first = datetime.fromtimestamp(now, ZoneInfo(zone)).date().replace(day=1)
    return datetime.combine(first, time(), ZoneInfo(zone)).timestamp()
