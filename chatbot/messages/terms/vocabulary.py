"""Every word that is read as a term: the keywords, the printed names, and their synonyms.

The printed names come from the catalogues, so a new translation or language is read at once.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from chatbot.formats.folding import fold_accents
from chatbot.formats.variant_names import NAMES
from chatbot.messages import term_names
from chatbot.messages.language import LANGUAGES, Translator, translator_for
from chatbot.messages.terms import keywords, synonyms
from chatbot.messages.terms.keywords import Setting
from chatbot.messages.text import plain
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.variants import VARIANTS

TOKEN = re.compile(r"""(?:(?<!\w)-)?\d+(?:[.,-]\d+)*|\+|[^\d\s+,;.!`'"’“”«»()·–—-]+""")
"""A number, a plus sign or a word. Spaces and most punctuation only separate them."""

_PLURAL_FORMS = (1, 2, 5)
"""Numbers that between them take each plural form of each language."""


@dataclass(frozen=True)
class Vocabulary:
    """The known words. All but `spellings` are in the form that `key` gives."""

    spellings: Mapping[str, Setting]
    """The phrases that may be suggested, as they are written."""
    phrases: Mapping[str, Setting | None]
    """None is for a phrase that changes nothing."""
    longest_phrase: int
    first_words: frozenset[str]
    """The words with which longer phrases begin."""
    numbers: Mapping[str, int]
    point_units: frozenset[str]
    time_units: Mapping[str, int]
    """The seconds in each unit."""


def key(phrase: str) -> str:
    """Return the form in which a phrase is looked up: folded, with no spaces or punctuation."""
    return "".join(map(fold_accents, TOKEN.findall(phrase)))


@cache
def vocabulary() -> Vocabulary:
    """Collect the words of all languages, since a player may type in any of them."""
    spellings = dict(known_phrases())
    phrases: dict[str, Setting | None] = {key(phrase): None for phrase in fillers()}
    phrases |= {key(phrase): setting for phrase, setting in spellings.items()}
    phrases |= {short: phrases[word] for word, short in keywords.ABBREVIATIONS.items()}
    words_of_phrases = map(TOKEN.findall, spellings)
    return Vocabulary(
        spellings=spellings,
        phrases=phrases,
        longest_phrase=max(map(len, phrases)),
        first_words=frozenset(key(first) for first, *rest in words_of_phrases if rest),
        numbers={key(word): n for n, words in synonyms.NUMBERS.items() for word in _split(words)},
        point_units=frozenset(map(key, _point_units())),
        time_units={key(word): seconds for word, seconds in _time_units()},
    )


def known_phrases() -> Iterator[tuple[str, Setting]]:
    """Yield each phrase that asks for something, with what it asks for."""
    yield from ((name, Setting("variant", game)) for name, game in NAMES.items())
    yield from ((name, Setting("clock", clock)) for name, clock in keywords.CLOCKS.items())
    yield from keywords.RULE_OPTIONS.items()
    for _ in _translators():
        yield from ((name.lower(), setting) for name, setting in _printed_names(_))
    for setting, phrases in synonyms.SETTINGS.items():
        yield from ((phrase, setting) for phrase in _split(phrases))


def fillers() -> Iterator[str]:
    """Yield each phrase that is allowed among the terms, but changes nothing."""
    yield from _split(synonyms.FILLERS)
    for _ in _translators():
        yield _.label("a mars counts 2")
        for before, after in _words_around_lengths(_):
            yield from before + after


def _printed_names(_: Translator) -> Iterator[tuple[str, Setting]]:
    for variant, name in term_names.VARIANT_NAMES.items():
        yield _.label(name), Setting("variant", VARIANTS[variant])
    for level, name in (*term_names.LEVEL_NAMES.items(), *term_names.SPARRING_NAMES.items()):
        yield _.label(name), Setting("level", level)
    for clock, name in term_names.CLOCK_NAMES.items():
        yield _.label(name), Setting("clock", clock)
    for rule, name in term_names.RULE_NAMES.items():
        yield _.label(name), Setting(*rule)
    usual = Ruleset.max_cube
    yield _.label("Cube up to {limit}", limit=usual), Setting("max_cube", usual)
    yield _.label("No cube limit"), Setting("max_cube", None)
    yield _.label("session"), Setting("length", SESSION)
    yield _.label("rated"), Setting("rated", True)
    yield _.label("unrated"), Setting("rated", False)


def _words_around_lengths(_: Translator) -> Iterator[tuple[list[str], list[str]]]:
    """Yield the words before and after the number, for each form of `5-point match`."""
    for n in _PLURAL_FORMS:
        for name in term_names.length_name(_, Ruleset(length=n)), term_names.points(_, n):
            before, _number, after = plain(name).partition(str(n))
            yield TOKEN.findall(before), TOKEN.findall(after)


def _point_units() -> Iterator[str]:
    yield from _split(synonyms.POINT_UNITS)
    for _ in _translators():
        for _before, after in _words_around_lengths(_):
            yield from after[:1]


def _time_units() -> Iterator[tuple[str, int]]:
    for letter, seconds in keywords.TIME_UNITS.items():
        printed = (_.duration(n * seconds) for _ in _translators() for n in _PLURAL_FORMS)
        words = [letter, *(time.split()[-1] for time in printed)]
        yield from ((word, seconds) for word in words + _split(synonyms.TIME_UNITS[seconds]))


def _translators() -> Iterator[Translator]:
    return map(translator_for, LANGUAGES)


def _split(phrases: str) -> list[str]:
    return phrases.split(", ")
