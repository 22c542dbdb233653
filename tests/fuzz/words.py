"""The terms of a match, and times: what is read can be written, and reads back the same."""

from datetime import time
from zoneinfo import ZoneInfo

from chatbot.features.accounts.vacations.lengths import read_days
from chatbot.features.daily.times import take_time
from chatbot.messages.buttons import MAX_BYTES
from chatbot.messages.language import ENGLISH, LANGUAGES, translator_for
from chatbot.messages.term_names import terms_line
from chatbot.messages.terms import read_terms, take_level, write_terms
from chatbot.messages.terms.vocabulary import fillers, known_phrases
from chatbot.messages.text import plain
from chatbot.messages.times import take_duration, take_moment
from chatbot.messages.zones import moment, read_zone
from chatbot.rules.clock import DAY, MAX_SECONDS, MIN_SECONDS
from chatbot.rules.ruleset import MAX_LENGTH
from tests.fuzz.properties import attempt, checks, read
from tests.fuzz.target import Target, listed, picked, text_of

_TERMS = (
    "5 tavla 30s nohitandrun",
    "nack 25 holland nocap tournament unrated",
    "session jacoby beavers 1h30m",
    "narde 3 nokoks lastroll passblock 10s+8m",
    "bg 7 nocrawford daily",
)
_OPTIONS = "", "length", "variant", "clock", "options"
_TIMES = (
    "friday 19:00|tomorrow 7pm|15 jan 19.30|2027-03-28 02:30|in 2 hours|29.02.2028 9:00|"
    "cuma saat 19:00'da|в пятницу в 19:00|через 3 дня|2 hafta|1 week 2d|5|Europe/Istanbul|UTC+3"
)
_ZONES = "UTC", "Europe/Berlin", "Pacific/Kiritimati", "Etc/GMT+12", "Australia/Lord_Howe"
_NOW = 1_800_000_000


@checks
def check_terms(choice, data):
    """The text is typed, or given as one of Discord's options, in a community with defaults."""
    text, option = text_of(data), picked(choice, _OPTIONS)
    defaults = picked(choice // len(_OPTIONS), ("", *_TERMS))
    if taken := attempt(take_level, text):
        assert take_level(taken[1])[0] is None
    terms = read(read_terms, *(("", {option: text}) if option else (text, {})), defaults)
    assert 0 <= terms.rules.length <= MAX_LENGTH
    assert MIN_SECONDS <= terms.clock.seconds <= MAX_SECONDS
    assert len(f"challenge:0:999999999:{write_terms(terms)}".encode()) <= MAX_BYTES
    for written in _ways_to_write(terms):
        assert read_terms(written, {}) == terms, written


def _ways_to_write(terms):
    yield write_terms(terms)
    yield from (plain(terms_line(translator_for(code), terms)) for code in LANGUAGES)


def term_seeds():
    return [(0, text) for words in _TERMS for text in _ways_to_write(read_terms(words, {}))]


def check_time(choice, data):
    text, zone = text_of(data), picked(choice, _ZONES)
    words, now = text.split(), _NOW + choice * 3600
    if duration := take_duration(words):
        days, seconds = divmod(duration[0], DAY)
        assert take_duration([f"{days}d", f"{seconds}s"]) == (duration[0], [])
    if found := take_moment(words, now, zone, time(9) if choice % 2 else None):
        at, others = found
        assert [*words[: len(words) - len(others)], *others] == words
        moment(ENGLISH, at.timestamp(), zone)
        assert take_moment(f"{at.date()} {at:%H:%M}".split(), now, zone)[0].date() == at.date()
    if clock := (attempt(take_time, text) or [None])[0]:
        assert take_time(f"{clock:%H:%M}") == (clock, "")
    if named := attempt(read_zone, text):
        assert ZoneInfo(read_zone(named)).key == named
        for code in LANGUAGES:
            moment(translator_for(code), now, named)
    days = read_days(text)
    assert days is None or days > 0
    return any((duration, found, clock, named, days))


def time_seeds():
    return enumerate(listed(_TIMES))


TERM_WORDS = [*(phrase for phrase, _setting in known_phrases()), *fillers(), "pr12", "+", "мин"]
TERMS = Target(check_terms, term_seeds, TERM_WORDS, longest=4096)
TIMES = Target(check_time, time_seeds, listed("today|am|month|dec|вс|etc/gmt|est|gmt-|00:00"))
