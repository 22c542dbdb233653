"""Turning players' names into labels that the fonts can draw."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chatbot.render.typography.faces import has_glyph
from chatbot.render.typography.joining import NON_JOINER
from chatbot.render.typography.spelling import emoji_names, plain_letter, transliterate

_MAX_LENGTH = 80
"""The length to cut names to: more than fits any picture. NFKC can turn one character into 18."""
_MISSING = "□"
_NAMELESS = "?"
"""The placeholder that messages use for a name that is empty or has been erased."""
_STRAY_NON_JOINER = re.compile(f"(?<![\u0600-\u06ff]){NON_JOINER}")
_BLANK_LETTERS = re.compile("[\u115f\u1160]")


class Name(NamedTuple):
    text: str
    fallback_name: str = ""
    """A fallback, shown if `text` cannot be drawn, or after it if another name looks the same."""


def labels(names: Iterable[Name]) -> dict[Name, str]:
    """Return a label for each name in one picture, using fallbacks to tell lookalikes apart."""
    shown = {name: label(name.text) for name in names}
    looks = Counter({name.text: look for name, look in shown.items()}.values())
    for name, look in shown.items():
        if not look:
            shown[name] = name.fallback_name
        elif looks[look] > 1 and name.fallback_name:
            shown[name] = f"{look} ({name.fallback_name})"
    return shown


@lru_cache(maxsize=4096)
def label(name: str) -> str:
    """Return the drawable part of `name`, or else the names of its emoji, or else ""."""
    drawn = drawable(name)
    if any(map(str.isalnum, drawn)):
        return drawn
    lacking = {unicodedata.category(char) for char in name if not has_glyph(char)}
    if "Lo" in lacking or drawn == _NAMELESS:
        return ""
    return emoji_names(name) if "So" in lacking else drawn


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """Return `name` without the characters that the fonts lack, or "" if most letters are lost."""
    name = transliterate(_BLANK_LETTERS.sub(" ", unicodedata.normalize("NFKC", name)))
    kept = _STRAY_NON_JOINER.sub("", "".join(map(_char_or_substitute, name)))
    if sum(map(str.isalnum, kept)) * 2 < sum(map(str.isalnum, name)):
        return ""
    return " ".join(kept.split())[:_MAX_LENGTH]


def _char_or_substitute(char: str) -> str:
    """Return `char` if it can be drawn, and otherwise a substitute or "".

    A missing Chinese or Korean character becomes a box, since dropping it would give another name.
    """
    if char in (" ", NON_JOINER) or has_glyph(char):
        return char
    if unicodedata.name(char, "").startswith(("CJK UNIFIED", "HANGUL SYLLABLE")):
        return _MISSING
    return plain_letter(char)
