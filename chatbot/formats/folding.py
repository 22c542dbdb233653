"""Making typed words comparable, whatever keyboard they came from."""

import unicodedata
from typing import Literal

# Turkish has two i's, whose case pairs differ from English. The Cyrillic letters are those that
# look exactly like Latin ones, and slip in when a layout is switched in the middle of a word.
_LOOKALIKES = str.maketrans("ıаеорсух", "iaeopcyx", "\N{COMBINING DOT ABOVE}")
_PIECE = 256


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """In linear time. `unicodedata` sorts a run of combining marks in quadratic time."""
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def fold(text: str) -> str:
    """Drop the differences of case, width and layout, and invisible marks. Not for display."""
    plain = normalized("NFKC", text).casefold().translate(_LOOKALIKES)
    return "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Mn"))
