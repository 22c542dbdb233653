"""Writing terms as keywords, for buttons and for communities' defaults."""

from chatbot.messages.buttons import MAX_BYTES
from chatbot.messages.terms.keywords import ABBREVIATIONS, CLOCKS, RULE_OPTIONS, TIME_UNITS
from chatbot.rules.clock import Clock
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON

_ROOM = MAX_BYTES - len("computer:0:999999999:medium ")
"""The bytes left for terms in the longest button, after its verb, owner's number and level."""


def write_terms(terms: Terms) -> str:
    """Return words that `read_terms` reads back as `terms`, short enough for a button."""
    words = [_write_clock(terms.clock)]
    if not (terms.rated or terms.rules.is_session):
        words.append("unrated")
    return write_rules(terms.rules, *words)


def write_rules(rules: Ruleset, *more: str) -> str:
    """Return words for `rules` and `more`, abbreviated only if a button could be too long."""
    variant = {NACKGAMMON: "nack", BACKGAMMON: "bg"}.get(rules.variant, rules.variant.name)
    options = (
        word for word, (field, value) in RULE_OPTIONS.items() if getattr(rules, field) == value
    )
    words = [variant, str(rules.length or "session"), *more, *options]
    if len(" ".join(words)) > _ROOM:
        words = [ABBREVIATIONS.get(word, word) for word in words]
    return " ".join(words)


def _write_clock(clock: Clock) -> str:
    names = (name for name, named in CLOCKS.items() if named == clock)
    times = filter(None, (clock.seconds, clock.fixed_reserve))
    return next(names, "+".join(map(_write_seconds, times)))


def _write_seconds(seconds: int) -> str:
    unit = next(unit for unit, size in reversed(TIME_UNITS.items()) if seconds % size == 0)
    return f"{seconds // TIME_UNITS[unit]}{unit}"
