"""A digest's weeks, which end on Mondays at 09:00 local time."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from chatbot.rules.clock import DAY

_TIME_OF_DAY = time(9)


def last_end(at: float, zone: str) -> float:
    """Return the last end of a week that is not after `at`."""
    day = datetime.fromtimestamp(at, ZoneInfo(zone)).date()
    monday = day - timedelta(days=day.weekday())
    end = datetime.combine(monday, _TIME_OF_DAY, ZoneInfo(zone))
    return (end if end.timestamp() <= at else end - timedelta(weeks=1)).timestamp()


def end_after(previous: float, zone: str) -> float:
    """Return the end of the week after the one that ended at `previous`, perhaps in another zone.

    Zones differ by little more than a day, so a change of zone neither repeats a week nor skips it.
    """
    return last_end(previous + 10 * DAY, zone)
