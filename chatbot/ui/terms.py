"""Reading the terms of a challenge from words in any order."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from chatbot.formats.folding import fold
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules import clock
from chatbot.rules.clock import Clock
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import BACKGAMMON, VARIANTS, Variant
from chatbot.ui.text import Code, quoted

CLOCKS = {"live": clock.LIVE}
OPTIONS = ("unrated",)

_SECONDS = {"s": 1, "m": clock.MINUTE, "h": clock.HOUR, "d": clock.DAY}
_UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?"
_POINTS = r"p(?:ts?|oints?|ointer)?"
_WORD = re.compile(rf"\d+[ -]?(?:{_UNIT}|{_POINTS})\b|(?:[^\s,;]|(?<=\d),(?=\d))+")
_FILLERS = {"to", "match", "vs", "rated"}


class BadTerms(Reason):
    UNKNOWN = N_("I do not know the option {word}. {command} lists the ones I do.")
    LENGTH = N_("A match is 1 to {most} points long, not {word}.")
    CLOCK = N_("A clock allows from 5s to 7d for each decision, not {word}.")
    TWICE = N_("{first} and {second} do not go together: choose one.")


def read_terms(words: str, named: Mapping[str, str]) -> Terms:
    """`named` holds words that were given as a `length`, `variant`, `clock` or `options`."""
    chosen: dict[str, tuple[str, Any]] = {}
    for name, text in [("", words), *named.items()]:
        for word in _WORD.findall(fold(text)):
            word = word.strip(".!`'\"")
            if word and word not in _FILLERS:
                kind, value = _read_word(word, name)
                earlier, known = chosen.setdefault(kind, (word, value))
                if known != value:
                    raise Refusal(BadTerms.TWICE, first=_echo(earlier), second=_echo(word))
    values = {kind: value for kind, (_word, value) in chosen.items()}
    rules = Ruleset(values.get("variant", BACKGAMMON), values.get("length", 1))
    return Terms(rules, values.get("clock", clock.LIVE), rated="unrated" not in values)


def read_variant(words: str) -> Variant | None:
    """The game that `words` name, or None if they are empty."""
    word = fold(words).strip()
    if word and not _variant(word):
        raise unknown_option(word)
    return _variant(word)


def unknown_option(word: str) -> Refusal:
    return Refusal(BadTerms.UNKNOWN, word=_echo(word), command="/help")


def _read_word(word: str, name: str) -> tuple[str, object]:
    if word in OPTIONS:
        return word, True
    for kind, read in _READERS.items():
        if (name == kind or name not in _READERS) and (value := read(word)) is not None:
            return kind, value
    if name == "clock":
        raise Refusal(BadTerms.CLOCK, word=_echo(word))
    if name == "length":
        raise Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=_echo(word))
    raise unknown_option(word)


def _length(word: str) -> int | None:
    found = re.fullmatch(rf"(-?\d+)[ -]?(?:{_POINTS})?", word)
    if found and not 1 <= float(found[1]) <= MAX_LENGTH:
        raise Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=_echo(word))
    return int(found[1]) if found else None


def _clock(word: str) -> Clock | None:
    found = re.fullmatch(rf"(\d+)[ -]?({_UNIT})", word)
    if not found:
        return CLOCKS.get(word)
    seconds = float(found[1]) * _SECONDS[found[2][0]]
    if not clock.SHORTEST <= seconds <= clock.LONGEST:
        raise Refusal(BadTerms.CLOCK, word=_echo(word))
    return Clock(int(seconds))


def _variant(word: str) -> Variant | None:
    return VARIANTS.get(word)


def _echo(word: str) -> Code:
    return Code(quoted(word))


_READERS: dict[str, Callable[[str], object]] = {
    "length": _length,
    "clock": _clock,
    "variant": _variant,
}
