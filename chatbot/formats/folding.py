"""Normalising typed text, so that words compare equal whatever keyboard they came from."""

import unicodedata
from typing import Literal

# Turkish has two i's, whose case pairs differ from English. The Cyrillic letters are those that
# look exactly like Latin ones, and slip in when a layout is switched in the middle of a word.
_LOOKALIKES = str.maketrans("ıаеорсух", "iaeopcyx", "\N{COMBINING DOT ABOVE}")
_CHUNK_LENGTH = 256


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
    return "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
