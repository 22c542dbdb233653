"""Making typed words comparable, whatever keyboard they came from."""

import unicodedata

# Turkish has two i's, whose case pairs differ from English. The Cyrillic letters are those that
# look exactly like Latin ones, and slip in when a layout is switched in the middle of a word.
_LOOKALIKES = str.maketrans("ıаеорсух", "iaeopcyx", "\N{COMBINING DOT ABOVE}")


def fold(text: str) -> str:
    """Drop the differences of case, width and layout, and invisible marks. Not for display."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_LOOKALIKES)
    return "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Mn"))
