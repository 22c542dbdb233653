"""Reading and writing a challenge's terms, as words in any order."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from chatbot.formats.folding import fold
from chatbot.formats.variant_names import NAMES, variant_named
from chatbot.messages.text import Code, quoted
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules import clock
from chatbot.rules.clock import Clock
from chatbot.rules.ruleset import MAX_LENGTH, SESSION, Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA, Variant

CLOCKS = {
    "live": clock.LIVE,
    "casual": clock.CASUAL,
    "tournament": clock.TOURNAMENT,
    "daily": clock.DAILY,
}
OPTIONS = (
    "unrated",
    "nocrawford",
    "holland",
    "nocap",
    "jacoby",
    "beavers",
    "nokoks",
    "nohitandrun",
    "lastroll",
    "passblock",
)

_SECONDS = {"s": 1, "m": clock.MINUTE, "h": clock.HOUR, "d": clock.DAY}
_UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?"
_TIME = rf"\d+[ -]?(?:{_UNIT})"
_POINTS = r"p(?:ts?|oints?|ointer)?"
_PHRASES = "|".join(name for name in NAMES if " " in name)
_WORD = re.compile(
    rf"{_TIME} ?\+ ?{_TIME}\b|"
    rf"\d+[ -]?(?:{_UNIT}|{_POINTS})\b|{_PHRASES}|no[ -]\w+|(?:[^\s,;]|(?<=\d),(?=\d))+"
)
_FILLERS = {"to", "match", "vs"}
_SPELLINGS = {"beaver": "beavers", "jacobi": "jacoby"}
_SHORT = {"nohitandrun": "nhr", "lastroll": "lr", "passblock": "pb"}
"""For buttons, whose data has 64 bytes."""
_SPELLINGS |= {short: option for option, short in _SHORT.items()}
_ONE_GAME_ONLY = {"nokoks": NARDE, "lastroll": NARDE, "passblock": NARDE, "nohitandrun": TAVLA}


class BadTerms(Reason):
    UNKNOWN = N_("I do not know the option {word}. {command} lists the ones I do.")
    LENGTH = N_("A match is 1 to {most} points long, or a session, not {word}.")
    CLOCK = N_("A clock allows from 5s to 7d for each decision, not {word}.")
    TWICE = N_("{first} and {second} do not go together: choose one.")
    NO_CUBE = N_("{word} is a rule of the cube, and this game is played without one.")
    MATCHES_ONLY = N_("{word} is for matches: a session has no Crawford game.")
    SESSIONS_ONLY = N_("{word} is for sessions only. Give the length as {session}.")
    NARDE_ONLY = N_("{word} is for long narde only.")
    TAVLA_ONLY = N_("{word} is for tavla only.")
    NO_RESERVE = N_("That clock needs a match length. Choose another clock for a session.")
    COMPUTER = N_("Matches against the computer are unrated, and have no clock.")
    RATED_SESSION = N_("Sessions are never rated.")


def read_terms(words: str, named: Mapping[str, str], defaults: str = "") -> Terms:
    """Parse a challenge's terms from `words` and `named`. Raises `Refusal`.

    `named` holds words that were given as a `length`, `variant`, `clock` or `options`. `defaults`
    holds a community's default terms. Those that conflict with the request are left out.
    """
    asked, fallback = _values(words, named), _values(defaults, {})
    values = {
        kind: fallback.pop(kind) for kind in ("variant", "length") if kind in fallback
    } | asked
    for kind, value in fallback.items():
        with suppress(Refusal):
            _terms({kind: value} | values)
            values = {kind: value} | values
    return _terms(values)


def read_rules(words: str, named: Mapping[str, str], defaults: str = "") -> Ruleset:
    """Parse the rules as `read_terms` does, but refuse a clock or a request to be rated."""
    asked = _values(words, named)
    if "clock" in asked or asked.get("rated"):
        raise Refusal(BadTerms.COMPUTER)
    return read_terms(words, named, defaults).rules


def write_terms(terms: Terms) -> str:
    """Return words that `read_terms` reads back as `terms`, short enough for a button."""
    times = filter(None, (terms.clock.seconds, terms.clock.fixed_reserve))
    named = (name for name, known in CLOCKS.items() if known == terms.clock)
    words = [next(named, "+".join(map(_write_seconds, times)))]
    if not (terms.rated or terms.rules.is_session):
        words.append("unrated")
    return write_rules(terms.rules, *words)


def _write_seconds(seconds: int) -> str:
    unit = next(unit for unit, size in reversed(_SECONDS.items()) if seconds % size == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"


def write_rules(rules: Ruleset, *more: str) -> str:
    is_set = {
        "nocrawford": not rules.crawford,
        "holland": rules.holland,
        "nocap": rules.max_cube is None,
        "jacoby": rules.jacoby,
        "beavers": rules.beavers,
        "nokoks": not rules.triples,
        _SHORT["nohitandrun"]: not rules.hit_and_run,
        _SHORT["lastroll"]: rules.last_roll,
        _SHORT["passblock"]: rules.pass_block,
    }
    variant = {NACKGAMMON: "nack", BACKGAMMON: "bg"}.get(rules.variant, rules.variant.name)
    length = str(rules.length or "session")
    return " ".join([variant, length, *more, *filter(is_set.get, is_set)])


def _values(words: str, named: Mapping[str, str]) -> dict[str, Any]:
    chosen: dict[str, tuple[str, Any]] = {}
    for name, text in [("", words), *named.items()]:
        for word in _WORD.findall(" ".join(fold(text).split())):
            word = word.strip(".!`'\"")
            if word and word not in _FILLERS:
                kind, value = _read_word(word, name)
                earlier, known = chosen.setdefault(kind, (word, value))
                if known != value:
                    raise Refusal(BadTerms.TWICE, first=_as_code(earlier), second=_as_code(word))
    return {kind: value for kind, (_word, value) in chosen.items()}


def _terms(values: Mapping[str, Any]) -> Terms:
    rules = Ruleset(
        variant=values.get("variant", BACKGAMMON),
        length=values.get("length", 1),
        crawford="nocrawford" not in values,
        holland="holland" in values,
        max_cube=None if "nocap" in values else Ruleset.max_cube,
        jacoby="jacoby" in values,
        beavers="beavers" in values,
        triples="nokoks" not in values,
        hit_and_run="nohitandrun" not in values,
        last_roll="lastroll" in values,
        pass_block="passblock" in values,
    )
    for option in values:
        if error := _option_error(option, rules):
            raise Refusal(error, word=Code(option), session=Code("session"))
    if rules.holland and not rules.crawford:
        raise Refusal(BadTerms.TWICE, first=Code("holland"), second=Code("nocrawford"))
    if rules.is_session and values.get("clock", clock.LIVE).reserve:
        raise Refusal(BadTerms.NO_RESERVE)
    if rules.is_session and values.get("rated"):
        raise Refusal(BadTerms.RATED_SESSION)
    return Terms(rules, values.get("clock", clock.LIVE), values.get("rated", not rules.is_session))


def read_variant(words: str) -> Variant | None:
    """Return the variant that `words` name, or None if they are empty. Raises `Refusal`."""
    if words.strip() and not variant_named(words):
        raise unknown_option(words)
    return variant_named(words)


def unknown_option(word: str) -> Refusal:
    return Refusal(BadTerms.UNKNOWN, word=_as_code(word), command="/help")


def _option_error(option: str, rules: Ruleset) -> BadTerms | None:
    if game := _ONE_GAME_ONLY.get(option):
        error = BadTerms.NARDE_ONLY if game is NARDE else BadTerms.TAVLA_ONLY
        return None if rules.variant is game else error
    if option in OPTIONS and not rules.variant.has_cube:
        return BadTerms.NO_CUBE
    if option in ("nocrawford", "holland") and rules.is_session:
        return BadTerms.MATCHES_ONLY
    if option in ("jacoby", "beavers") and not rules.is_session:
        return BadTerms.SESSIONS_ONLY
    return None


def _read_word(word: str, name: str) -> tuple[str, object]:
    if word in ("rated", "unrated"):
        return "rated", word == "rated"
    if (option := _SPELLINGS.get(word) or re.sub("[ -]", "", word)) in OPTIONS:
        return option, True
    for kind, read in _READERS.items():
        if (name == kind or name not in _READERS) and (value := read(word)) is not None:
            return kind, value
    if name == "clock":
        raise Refusal(BadTerms.CLOCK, word=_as_code(word))
    if name == "length":
        raise Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=_as_code(word))
    raise unknown_option(word)


def _length(word: str) -> int | None:
    if word == "session":
        return SESSION
    found = re.fullmatch(rf"(-?\d+)[ -]?(?:{_POINTS})?", word)
    if found and not 1 <= float(found[1]) <= MAX_LENGTH:
        raise Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=_as_code(word))
    return int(found[1]) if found else None


def _clock(word: str) -> Clock | None:
    delay, plus, reserve = (part.strip() for part in word.partition("+"))
    if plus and (first := _clock(delay)) and (second := _clock(reserve)) and word[0].isdigit():
        return Clock(first.seconds, clock.Per.TURN, fixed_reserve=second.seconds)
    found = re.fullmatch(rf"(\d+)[ -]?({_UNIT})", word)
    if not found:
        return CLOCKS.get(word)
    seconds = float(found[1]) * _SECONDS[found[2][0]]
    if not clock.MIN_SECONDS <= seconds <= clock.MAX_SECONDS:
        raise Refusal(BadTerms.CLOCK, word=_as_code(word))
    return Clock(int(seconds))


def _as_code(word: str) -> Code:
    return Code(quoted(word))


_READERS: dict[str, Callable[[str], object]] = {
    "length": _length,
    "clock": _clock,
    "variant": variant_named,
}
