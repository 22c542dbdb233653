"""Reading terms, a game or a level from words, and checking that they go together."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from chatbot.analysis.levels import AskedLevel
from chatbot.messages.terms.keywords import RULE_OPTIONS
from chatbot.messages.terms.refusals import BadTerms, as_code, unknown_option
from chatbot.messages.terms.scanning import Phrase, scan
from chatbot.messages.terms.vocabulary import key, vocabulary
from chatbot.messages.text import Code
from chatbot.refusal import Refusal
from chatbot.rules.clock import LIVE
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import NARDE, TAVLA, Variant

_RULE_FIELDS = tuple(setting.field for setting in RULE_OPTIONS.values())
_OPTION_FIELDS = ("rated", *_RULE_FIELDS)
_MAIN_FIELDS = ("variant", "length", "clock")
_TERM_FIELDS = (*_MAIN_FIELDS, *_OPTION_FIELDS)


class _Choice(NamedTuple):
    typed: str
    value: Any


_Choices = dict[str, _Choice]
"""What has been asked for, by the field of its `Setting`."""


def read_terms(words: str, named: Mapping[str, str], defaults: str = "") -> Terms:
    """Parse a challenge's terms from `words` and `named`. Raises `Refusal`.

    `named` holds words that were given as a `length`, `variant`, `clock` or `options`. `defaults`
    holds a community's default terms. Those that conflict with the request are left out.
    """
    return _with_defaults(_choices(words, named), defaults)


def read_rules(words: str, named: Mapping[str, str], defaults: str = "") -> Ruleset:
    """Parse the rules as `read_terms` does, but refuse a clock or a request to be rated."""
    asked = _choices(words, named)
    if "clock" in asked or ("rated" in asked and asked["rated"].value):
        raise Refusal(BadTerms.COMPUTER)
    return _with_defaults(asked, defaults).rules


def read_variant(words: str) -> Variant | None:
    """Return the variant that `words` name, or None if they are empty. Raises `Refusal`."""
    return _read_one("variant", words) if words.strip() else None


def variant_among(words: str, named: Mapping[str, str]) -> Variant | None:
    """Return the variant among the terms that `read_terms` takes, if any. Raises `Refusal`."""
    chosen = _choices(words, named).get("variant")
    return chosen.value if chosen else None


def take_level(words: str, named: str = "") -> tuple[AskedLevel | None, str]:
    """Return the computer's level, if one is asked for, and the other words. Raises `Refusal`.

    `named` holds what was given as the `level`.
    """
    chosen: _Choices = {}
    others = []
    for phrase in scan(words):
        if phrase.setting is None:
            raise _unknown(phrase.typed, ("level", *_TERM_FIELDS))
        if phrase.setting.field == "level":
            _choose(chosen, "level", _Choice(phrase.typed, phrase.setting.value))
        else:
            others.append(phrase.typed)
    if named.strip():
        _choose(chosen, "level", _Choice(named, _read_one("level", named)))
    return chosen["level"].value if chosen else None, " ".join(others)


def _read_one(field: str, words: str) -> Any:
    """Return the value for `field` of a text that must be one phrase."""
    setting = vocabulary().phrases.get(key(words))
    if setting is None and field == "level" and len(phrases := list(scan(words))) == 1:
        setting = phrases[0].setting
    if setting is None or setting.field != field:
        raise _unknown(words, [field])
    return setting.value


def _choices(words: str, named: Mapping[str, str]) -> _Choices:
    chosen: _Choices = {}
    for name, text in [("", words), *named.items()]:
        allowed = (name, *_OPTION_FIELDS) if name in _MAIN_FIELDS else _TERM_FIELDS
        for phrase in scan(text):
            if phrase.setting is None or phrase.setting.field not in allowed:
                raise _not_allowed(phrase, name, allowed)
            _choose(chosen, phrase.setting.field, _Choice(phrase.typed, phrase.setting.value))
    return chosen


def _choose(chosen: _Choices, field: str, choice: _Choice) -> None:
    earlier = chosen.setdefault(field, choice)
    if earlier.value != choice.value:
        raise _conflict(earlier, choice)


def _conflict(first: _Choice, second: _Choice) -> Refusal:
    return Refusal(BadTerms.TWICE, first=as_code(first.typed), second=as_code(second.typed))


def _not_allowed(phrase: Phrase, name: str, allowed: Collection[str]) -> Refusal:
    """Return the refusal of a phrase that does not belong in the option called `name`."""
    unknown = _unknown(phrase.typed, allowed)
    if phrase.setting is None and unknown.reason is BadTerms.MISSPELT:
        return unknown
    if name == "clock":
        return Refusal(BadTerms.CLOCK, word=as_code(phrase.typed))
    if name == "length":
        return Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=as_code(phrase.typed))
    return unknown


def _unknown(word: str, fields: Collection[str]) -> Refusal:
    spellings = vocabulary().spellings.items()
    known = {phrase: each for phrase, each in spellings if each.field in fields}
    return unknown_option(word, known, listed_by=Code("/help terms"))


def _with_defaults(asked: _Choices, defaults: str) -> Terms:
    fallback = _choices(defaults, {})
    chosen: _Choices = {
        field: fallback.pop(field) for field in ("variant", "length") if field in fallback
    }
    chosen |= asked
    for field, choice in fallback.items():
        with suppress(Refusal):
            _terms({field: choice} | chosen)
            chosen = {field: choice} | chosen
    return _terms(chosen)


def _terms(chosen: _Choices) -> Terms:
    values = {field: choice.value for field, choice in chosen.items()}
    clock, rated = values.pop("clock", LIVE), values.pop("rated", None)
    rules = Ruleset(**values)
    for field in chosen:
        if field in _RULE_FIELDS and (error := _option_error(field, rules)):
            raise Refusal(error, word=as_code(chosen[field].typed), session=Code("session"))
    if rules.holland and not rules.crawford:
        raise _conflict(chosen["holland"], chosen["crawford"])
    if rules.is_session and clock.reserve:
        raise Refusal(BadTerms.NO_RESERVE)
    if rules.is_session and rated:
        raise Refusal(BadTerms.RATED_SESSION)
    return Terms(rules, clock, not rules.is_session if rated is None else rated)


def _option_error(field: str, rules: Ruleset) -> BadTerms | None:
    """Return the reason why a match with these rules has no such option, if there is one."""
    if field in ("triples", "last_roll", "pass_block"):
        return None if rules.variant is NARDE else BadTerms.NARDE_ONLY
    if field == "hit_and_run":
        return None if rules.variant is TAVLA else BadTerms.TAVLA_ONLY
    if not rules.variant.has_cube:
        return BadTerms.NO_CUBE
    if field in ("crawford", "holland") and rules.is_session:
        return BadTerms.MATCHES_ONLY
    if field in ("jacoby", "beavers") and not rules.is_session:
        return BadTerms.SESSIONS_ONLY
    return None
