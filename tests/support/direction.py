"""Whether names reorder a text, by another implementation of Unicode's algorithm."""

import re

from bidi import get_display

HEBREW, ARABIC = "דוד", "محمد"

_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def reordered(text):
    """The lines whose parts are not displayed in the order in which they are written.

    Each is tried in a client that knows isolates, and in one that passes over them.
    """
    return [
        line
        for line in text.splitlines()
        for read in (line, re.sub("[\u2066-\u2069]", "", line))
        if _outline(get_display(read)) != _outline(line)
    ]


def is_displayed_in_order(line, *parts):
    shown = _MARKS.sub("", get_display(line))
    return re.search(".*".join(map(re.escape, parts)), shown) is not None


def _outline(line):
    """A Hebrew or an Arabic name becomes one letter, as its own order is not in question."""
    line = re.sub("…?[א-ת]+…?", "H", _MARKS.sub("", line))
    return re.sub("…?[ء-ي]+…?", "A", line)
