"""Reading a file's dates, in figures or with the months' English, Turkish or Russian names."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale

from chatbot.formats.folding import fold_accents
from chatbot.formats.spreadsheets.refusals import BadSheet
from chatbot.refusal import Refusal

_NOON = time(12)
"""The time of a date that has none, at which it is the same day in most time zones."""
_LONGEST = 60
_YEARS = range(1971, 2200)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_DAY_COUNT = re.compile(r"(\d{5})(?:[.,](\d+))?")
_TIME = re.compile(
    r"(?<![\d:+])t?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?\s*(?P<zone>z|utc|gmt)?"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?\s*$",
    re.IGNORECASE,
)
_PART = re.compile(r"\d+|[^\W\d_]+")
_FILLERS = "st nd rd th of at the saat г года год в го"


class _Written(NamedTuple):
    """A date as it would be read with the day first, and with the month first."""

    day_first: datetime | None
    month_first: datetime | None
    depends_on_order: bool = False


def read_dates(texts: Mapping[int, str]) -> dict[int, datetime]:
    """Return the date on each line. Raises `Refusal`.

    Whether `01/02/2026` has the day or the month first is learnt from the file's other dates. If
    they do not show it, only a date with dots is read, with the day first.
    """
    written = {line: _read(line, text) for line, text in texts.items()}
    orders = {
        each.day_first is not None
        for each in written.values()
        if each.depends_on_order and not (each.day_first and each.month_first)
    }
    dates = {}
    for line, (day_first, month_first, _) in written.items():
        if day_first and month_first and day_first != month_first:
            has_dots = not orders and texts[line].count(".") > 1 and "/" not in texts[line]
            if len(orders) != 1 and not has_dots:
                raise Refusal(BadSheet.DAY_OR_MONTH, line=line, value=texts[line])
            dates[line] = month_first if False in orders else day_first
        elif only := day_first or month_first:
            dates[line] = only
    return dates


def _read(line: int, text: str) -> _Written:
    with suppress(ValueError):
        written = _parse(text)
        if (found := written.day_first or written.month_first) and found.year in _YEARS:
            return written
    raise Refusal(BadSheet.DATE, line=line, value=text)


def _parse(text: str) -> _Written:
    if len(text) > _LONGEST:
        raise ValueError(text)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return _Written(moment if len(text) > 10 else datetime.combine(moment, _NOON), None)
    if count := _DAY_COUNT.fullmatch(text):
        seconds = round(float(f"0.{count[2] or 5}") * 24 * 60 * 60)
        return _Written(_SPREADSHEET_EPOCH + timedelta(int(count[1]), seconds), None)
    clock = _TIME.search(text)
    at = _time_of(clock) if clock else _NOON
    days = _days(text[: clock.start()] if clock else text)
    first, second = (datetime.combine(day, at) if day else None for day in (days[0], days[-1]))
    return _Written(first, second, depends_on_order=len(days) > 1)


@lru_cache(maxsize=4096)
def _days(text: str) -> tuple[date | None, ...]:
    """Return the one day that the text can mean, or the day-first and the month-first one."""
    parts = _PART.findall(fold_accents(text))
    numbers = [part for part in parts if part.isdecimal()]
    months = [_words().get(part) for part in parts if not part.isdecimal()]
    match numbers, [month for month in months if month != 0]:
        case [year, month, day], [] if len(year) == 4:
            return (_day(year, month, day),)
        case [first, second, year], []:
            return _day(year, second, first), _day(year, first, second)
        case [year, day], [int(named)] if len(year) == 4:
            return (_day(year, named, day),)
        case [day, year], [int(named)]:
            return (_day(year, named, day),)
    raise ValueError(text)


def _day(year: str, month: str | int, day: str) -> date | None:
    century = 0 if len(year) != 2 else 1900 if int(year) > 70 else 2000
    with suppress(ValueError, OverflowError):
        return date(century + int(year), int(month), int(day))
    return None


def _time_of(clock: re.Match[str]) -> time:
    hour, zone = int(clock["hour"]), UTC if clock["zone"] else None
    if half := clock["half"]:
        hour = hour % 12 + (12 if half in "pP" else 0)
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)


@cache
def _words() -> dict[str, int]:
    """Return the number of each month by its names, and 0 for the other words of a date."""
    words = dict.fromkeys(_FILLERS.split(), 0) | {"sept": 9, "сен": 9, "ноя": 11, "фев": 2}
    for locale in map(Locale, ("en", "tr", "ru")):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                words |= dict.fromkeys(locale.days[context][width].values(), 0)
                words |= {name: number for number, name in locale.months[context][width].items()}
    return {fold_accents(word).strip("."): number for word, number in words.items()}
