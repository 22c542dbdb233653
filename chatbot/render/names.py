"""What a picture shows for a player's name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chatbot.render.faces import has_glyph
from chatbot.render.joining import NON_JOINER
from chatbot.render.spelling import in_latin, plain_letter, symbols_in_words

_LONGEST = 80
"""More than any picture has room for. Normalising can make one character into eighteen."""
_MISSING = "□"
_NAMELESS = "?"
"""What text shows for a name that is empty or has been erased."""
_STRAY_NON_JOINER = re.compile(f"(?<![\u0600-\u06ff]){NON_JOINER}")
_BLANK_LETTERS = re.compile("[\u115f\u1160]")


class Name(NamedTuple):
    text: str
    stand_in: str = ""
    """Shown if nothing of `text` can be, and beside it if another name would look the same."""


def labels(names: Iterable[Name]) -> dict[Name, str]:
    """What one picture shows for each of its names. Names that differ get labels that differ."""
    shown = {name: label(name.text) for name in names}
    looks = Counter({name.text: look for name, look in shown.items()}.values())
    for name, look in shown.items():
        if not look:
            shown[name] = name.stand_in
        elif looks[look] > 1 and name.stand_in:
            shown[name] = f"{look} ({name.stand_in})"
    return shown


@lru_cache(maxsize=4096)
def label(name: str) -> str:
    """`name` as the fonts can draw it, or else its emoji in words, or else nothing."""
    drawn = drawable(name)
    if any(map(str.isalnum, drawn)):
        return drawn
    lacking = {unicodedata.category(char) for char in name if not has_glyph(char)}
    if "Lo" in lacking or drawn == _NAMELESS:
        return ""
    return symbols_in_words(name) if "So" in lacking else drawn


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """`name` without what the fonts lack; nothing at all if that loses most of its letters."""
    name = in_latin(_BLANK_LETTERS.sub(" ", unicodedata.normalize("NFKC", name)))
    kept = _STRAY_NON_JOINER.sub("", "".join(map(_drawn_as, name)))
    if sum(map(str.isalnum, kept)) * 2 < sum(map(str.isalnum, name)):
        return ""
    return " ".join(kept.split())[:_LONGEST]


def _drawn_as(char: str) -> str:
    """A rare Chinese or Korean character leaves a box, as the rest would read as another name."""
    if char in (" ", NON_JOINER) or has_glyph(char):
        return char
    if unicodedata.name(char, "").startswith(("CJK UNIFIED", "HANGUL SYLLABLE")):
        return _MISSING
    return plain_letter(char)
