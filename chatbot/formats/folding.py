"""Normalising text from outside: to compare words from any keyboard, and to show them safely."""

import unicodedata
from typing import Literal

# Turkish has two i's, whose case pairs differ from English. The Cyrillic letters are those that
# look exactly like Latin ones, and slip in when a layout is switched in the middle of a word.
_LOOKALIKES = str.maketrans("ıаеорсух", "iaeopcyx", "\N{COMBINING DOT ABOVE}")
_CHUNK_LENGTH = 256
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Apply a Unicode normal form in chunks, so that it takes linear time.

    On the whole text, `unicodedata` would sort a long run of combining marks in quadratic time.
    """
    pieces = (text[start : start + _CHUNK_LENGTH] for start in range(0, len(text), _CHUNK_LENGTH))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def fold(text: str) -> str:
    """Return `text` without differences of case, width or keyboard layout, or invisible marks.

    The result is for comparing, not for display.
    """
    return without_marks(normalized("NFKC", text).casefold().translate(_LOOKALIKES))


def fold_accents(text: str) -> str:
    """Fold `text` and drop its accents, so that `GÜNLÜK` equals `gunluk`, and `ё` equals `е`."""
    return fold(without_marks(normalized("NFKD", text)))


def without_marks(text: str) -> str:
    """Remove invisible characters, and accents that are separate characters."""
    if text.isascii():
        return text
    return "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))


def without_controls(text: str) -> str:
    """Remove what could break or reorder a line, or command a terminal. Joiners are kept."""
    if text.isprintable():
        return text
    return "".join(
        char
        for char in text
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )


def excerpt(text: str, limit: int = 80) -> str:
    """Return the start of `text` as one line without controls, to quote in a message."""
    line = without_controls(" ".join(text.split())).strip()
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"
