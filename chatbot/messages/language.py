"""Translating messages, dates and durations into a reader's language."""

import io
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter

from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.units import format_unit

from chatbot.formats.folding import fold_accents
from chatbot.messages.text import Span, Text, plain
from chatbot.rules.clock import DAY, HOUR, MINUTE

LANGUAGES = {"en": "English", "tr": "Türkçe", "ru": "Русский"}
CATALOGUES = Path(__file__).parent / "catalogues"

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


@dataclass(frozen=True)
class Translator:
    """Translates messages into one language.

    Always name it `_`, which is how messages are found for the catalogues. A message's `{fields}`
    take spans, texts or anything with a `str`.
    """

    language: str
    catalogue: NullTranslations

    def __call__(self, message: str, /, **fields: object) -> Text:
        return _fill(self.catalogue.gettext(message), fields)

    def plural(self, one: str, many: str, n: int, /, **fields: object) -> Text:
        return _fill(self.catalogue.ngettext(one, many, n), {"n": n, **fields})

    def label(self, message: str, /, **fields: object) -> str:
        """Translate to a plain string, for places that take no markup, such as buttons."""
        template = self.catalogue.gettext(message)
        return plain(_fill(template, fields)) if "{" in template else template

    def date(self, moment: float) -> str:
        return format_date(datetime.fromtimestamp(moment, UTC), locale=self.language)

    def duration(self, seconds: float, *, is_exact: bool = False) -> str:
        """Format a duration, as in `1 min 30 sec`: in its two largest units, unless `is_exact`."""
        left = max(round(seconds), 1)
        counts: list[tuple[int, str]] = []
        for unit, size in _UNITS.items():
            count, left = divmod(left, size)
            if count or counts:
                counts.append((count, unit))
        shown = counts if is_exact else counts[:2]
        return " ".join(_amount(count, unit, self.language) for count, unit in shown if count)


ENGLISH = Translator("en", NullTranslations())


@lru_cache(maxsize=256)
def translator_for(*tags: str | None) -> Translator:
    """Return the translator for the first supported tag, such as `tr` or `en-GB`, or English."""
    codes = (tag.partition("-")[0].lower() for tag in tags if tag)
    return _translator(next((code for code in codes if code in LANGUAGES), "en"))


def translator_accepted_by(accept_language: str) -> Translator:
    """Return the translator for a browser's `Accept-Language` header."""
    return translator_for(*(tag.partition(";")[0].strip() for tag in accept_language.split(",")))


@cache
def in_every_language(message: str) -> set[str]:
    """Return a message's translations as `fold_accents` gives them, to read typed words by."""
    return {fold_accents(translator_for(code).label(message)) for code in LANGUAGES}


@cache
def _translator(language: str) -> Translator:
    """Load a language's catalogue, compiling it in memory so that no `.mo` file is needed."""
    if language == ENGLISH.language:
        return ENGLISH
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, abort_invalid=True))
    compiled.seek(0)
    return Translator(language, GNUTranslations(compiled))


@lru_cache(maxsize=512)
def _amount(count: int, unit: str, language: str) -> str:
    """Write an amount of time without a full stop, so that it can end a sentence.

    Only short words are written in full: Russian's others change their ending with the case.
    """
    is_in_full = unit == "day" or (unit, language) == ("hour", "tr")
    return format_unit(count, unit, "long" if is_in_full else "short", locale=language).rstrip(".")


def _fill(template: str, fields: dict[str, object]) -> Text:
    spans: list[Span] = []
    for literal, name in _parsed(template):
        value = fields[name] if name else ""
        spans.append(literal)
        if isinstance(value, tuple):
            spans += value
        else:
            spans.append(value if isinstance(value, Span) else str(value))
    return tuple(filter(None, spans))


@lru_cache(maxsize=512)
def _parsed(template: str) -> list[tuple[str, str | None]]:
    return [(literal, name) for literal, name, *_format in Formatter().parse(template)]
