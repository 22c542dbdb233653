"""Reading a length of time, or a day and a time of day, in any of the bot's languages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo

from babel.dates import get_day_names, get_month_names

from chatbot.formats.folding import fold_accents
from chatbot.messages.language import LANGUAGES
from chatbot.messages.terms.vocabulary import vocabulary
from chatbot.rules.clock import DAY

WEEK = 7 * DAY
_MOST_WORDS = 8
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")


def _folded(words: Mapping[int, str]) -> dict[str, int]:
    return {word: n for n, listed in words.items() for word in fold_accents(listed).split()}


_LONG_UNITS = _folded(
    {
        WEEK: "w wk wks week weeks hafta н нед неделя неделю недели недель",
        30 * DAY: "month months ay мес месяц месяца месяцев",
    }
)
_DAYS_AHEAD = _folded({0: "today tonight bugün сегодня", 1: "tomorrow yarın завтра"})
_MORE_WEEKDAYS = _folded({1: "tues", 2: "среду", 3: "thur thurs", 4: "пятницу", 5: "субботу"})
_FILLERS = fold_accents("at on by next this of bu saat günü в во на до").split()
_AROUND_A_LENGTH = fold_accents("in by sonra на через").split()
_AMOUNT = re.compile(r"([0-9]{1,6}) ?([^\W\d]+)\.? ?")
_CLOCK = re.compile(
    r"(?P<hours>[0-9]{1,2})(?:[:.](?P<minutes>[0-9]{2}))?(?: ?(?P<half>[ap]m))?(?:['’]\w+)?"
)
_NOT_A_BARE_NUMBER = r"(?=[0-9]{1,2}(?:[:.][0-9]{2}| ?[ap]m))"
"""Requires minutes or am/pm in a time, because a bare number beside a date is the day."""
_DAY_AND_CLOCK = re.compile(
    rf"(?:(?P<before>.*) )?{_NOT_A_BARE_NUMBER}{_CLOCK.pattern}(?: (?P<after>.*))?"
)
_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_DOTTED_DATE = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})(?:\.([0-9]{4}))?")
_NAMED_DATE = re.compile(
    r"(?:([^\W\d]+) )?([0-9]{1,2})(?:st|nd|rd|th)?(?: ([^\W\d]+))?(?: ([0-9]{4}))?"
)


def take_duration(words: Sequence[str]) -> tuple[int, Sequence[str]] | None:
    """Return the seconds that the first words give, as in `1 hafta`, and the other words."""
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        if seconds := _read_duration([fold_accents(word) for word in words[:count]]):
            return seconds, words[count:]
    return None


def take_moment(
    words: Sequence[str], now: float, zone: str, usual: time | None = None
) -> tuple[datetime, Sequence[str]] | None:
    """Return the moment that the first words give, in `zone`, and the other words.

    They may be `friday 19:00`, `tomorrow 7pm`, `15 jan 19.30`, `2027-01-15 19:00` or `in 2 hours`.
    If they fit several moments, the next one is meant. A day without a time of day is read only if
    `usual` gives one.
    """
    local = datetime.fromtimestamp(now, ZoneInfo(zone))
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        folded = [fold_accents(word).replace("’", "'") for word in words[:count]]
        if seconds := _read_duration(folded):
            return datetime.fromtimestamp(round(now) + seconds, local.tzinfo), words[count:]
        text = " ".join(word.rstrip(".") for word in folded if word not in _FILLERS)
        if found := _read_moment(text, local, usual):
            return found, words[count:]
    return None


def read_time(text: str) -> time | None:
    """Return the time of day that the whole text gives, such as `19:30`, `9` or `7 pm`, if any."""
    found = _CLOCK.fullmatch(fold_accents(text).strip(",."))
    return _time_of(found) if found else None


def _time_of(clock: re.Match[str]) -> time | None:
    hour, minute, half = int(clock["hours"]), int(clock["minutes"] or 0), clock["half"]
    if hour >= (13 if half else 24) or minute >= 60:
        return None
    return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)


def _read_duration(words: list[str]) -> int | None:
    units = _LONG_UNITS | dict(vocabulary().time_units)
    text = " ".join(word for word in words if word not in _AROUND_A_LENGTH)
    amounts = _AMOUNT.findall(text)
    if _AMOUNT.sub("", text) or not all(unit in units for _count, unit in amounts):
        return None
    sizes = [units[unit] for _count, unit in amounts]
    if sizes != sorted(set(sizes), reverse=True):
        return None
    return min(sum(int(count) * units[unit] for count, unit in amounts), 9999 * DAY) or None


def _read_moment(text: str, now: datetime, usual: time | None) -> datetime | None:
    readings: list[tuple[str, time]] = [(text, usual)] if usual and text else []
    if (found := _DAY_AND_CLOCK.fullmatch(text)) and (clock := _time_of(found)):
        readings.append((" ".join(filter(None, found.group("before", "after"))), clock))
    for day, clock in readings:
        moments = [datetime.combine(each, clock, now.tzinfo) for each in _days(day, now.date())]
        if moments:
            return next((m for m in moments if m.timestamp() > now.timestamp()), moments[-1])
    return None


def _days(text: str, today: date) -> list[date]:
    """Return the days that the text may mean, the earliest first."""
    weekday, _space, rest = text.partition(" ")
    if text in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[text])]
    if not text or text in _weekdays():
        week = (today + timedelta(ahead) for ahead in range(8))
        return [day for day in week if not text or day.weekday() == _weekdays()[text]]
    if weekday in _weekdays():
        return [day for day in _days(rest, today) if day.weekday() == _weekdays()[weekday]]
    if found := _ISO_DATE.fullmatch(text):
        year, month, day = found.groups()
    elif found := _DOTTED_DATE.fullmatch(text):
        day, month, year = found.groups()
    elif (found := _NAMED_DATE.fullmatch(text)) and bool(found[1]) != bool(found[3]):
        day, month, year = found[2], _months().get(found[1] or found[3], 0), found[4]
    else:
        return []
    return list(_dates([int(year)] if year else [today.year, today.year + 1], int(month), int(day)))


def _dates(years: list[int], month: int, day: int) -> Iterable[date]:
    for year in years:
        try:
            yield date(year, month, day)
        except ValueError:
            continue


@cache
def _weekdays() -> dict[str, int]:
    names = _by_name(get_day_names(width, locale=code) for code in LANGUAGES for width in _WIDTHS)
    return names | {f"{name}s": day for name, day in names.items()} | _MORE_WEEKDAYS


@cache
def _months() -> dict[str, int]:
    return _by_name(get_month_names(width, locale=code) for code in LANGUAGES for width in _WIDTHS)


def _by_name(calendars: Iterable[Mapping[int, str]]) -> dict[str, int]:
    return {fold_accents(name).rstrip("."): n for names in calendars for n, name in names.items()}
