"""Reading a time zone's name, and writing a time in one."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_datetime, get_timezone_location

from chatbot.formats.folding import fold_accents
from chatbot.messages.language import Translator
from chatbot.messages.text import Code, Moment, quoted
from chatbot.refusal import N_, Reason, Refusal

UTC = "UTC"
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])0?(\d{1,2})(?::?00)?")


class BadZone(Reason):
    UNKNOWN = N_("I do not know the time zone {word}. Give its city, as in {example}.")


def read_zone(words: str) -> str:
    """Return the IANA name for `Europe/Istanbul`, `istanbul` or `UTC+3`. Raises `Refusal`."""
    key = _key(words)
    if offset := _OFFSET.fullmatch(key):  # IANA's signs are the opposite of the usual ones.
        key = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if key not in _zones():
        example = Code("/admin timezone Europe/Istanbul")
        raise Refusal(BadZone.UNKNOWN, word=Code(quoted(words)), example=example)
    return _zones()[key]


def moment(_: Translator, at: float, zone: str) -> Moment:
    local = datetime.fromtimestamp(at, ZoneInfo(zone))
    written = format_datetime(local, "EEE d MMM, HH:mm", locale=_.language)
    return Moment(f"{written} ({_place(_, zone, local)})", round(at))


def _place(_: Translator, zone: str, local: datetime) -> str:
    if zone.startswith("Etc/"):
        return f"UTC{local:%z}"[:6]
    return get_timezone_location(local, _.language, return_city=True) if "/" in zone else zone


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {_key(name.rpartition("/")[2]): name for name in names}
    return cities | {_key(name): name for name in names}


def _key(name: str) -> str:
    return re.sub(r"[\s_]", "", fold_accents(name)).replace("\N{MINUS SIGN}", "-")
