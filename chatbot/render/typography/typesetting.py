"""Measuring and drawing one line of text, in as many fonts as its scripts need."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PIL import ImageDraw

from chatbot.render.typography.faces import CJK, INTER, THAI, face_for, font
from chatbot.render.typography.joining import join_arabic
from chatbot.render.typography.ordering import visual_order

_THAI_ABOVE = "\u0e31\u0e34-\u0e37\u0e47-\u0e4e"
_THAI_PIECES = re.compile(f"([^{_THAI_ABOVE}]*)([{_THAI_ABOVE}]*)")
_TALL_THAI = re.compile("[ปฝฟฬ][\u0e38-\u0e3a]?$")
_THAI_TONES = "\u0e48\u0e49\u0e4a\u0e4b\u0e4c"
_CLEAR_OF_STEM, _CLEAR_OF_VOWEL = 0.17, 0.23
_CJK_STROKE = 0.012
"""Extra stroke width for the CJK font, whose only weight is lighter than the other fonts'."""


class _Run(NamedTuple):
    text: str
    face: str
    left: float = 0
    up: float = 0
    """`left` and `up` offset the run from its normal place, as fractions of the font size."""


def uses_main_font_only(text: str) -> bool:
    """Return whether the main font, Inter, draws all of `text`."""
    return text.isascii() or all(face_for(char) == INTER for char in text)


def length(text: str, size: int) -> float:
    if uses_main_font_only(text):
        return font(size).getlength(text)
    return sum(font(size, run.face).getlength(run.text) for run in _runs(text))


def draw_line(
    draw: ImageDraw.ImageDraw,
    spot: tuple[float, float],
    text: str,
    size: int,
    fill: str | int,
    anchor: str,
) -> None:
    """Draw one line of text.

    `anchor` is as in Pillow: `l` or `r` for the side, then `m` for the middle or `s` for baseline.
    """
    if uses_main_font_only(text):
        draw.text(spot, text, fill, font(size), anchor)
        return
    ascent, descent = font(size).getmetrics()
    x = spot[0] - (length(text, size) if anchor[0] == "r" else 0)
    y = spot[1] + ((ascent - descent) / 2 if anchor[1] == "m" else 0)
    for run in _runs(text):
        face, stroke = font(size, run.face), size * _CJK_STROKE if run.face == CJK else 0
        start = x - size * run.left, y - size * run.up
        draw.text(start, run.text, fill, face, "ls", stroke_width=stroke)
        x += face.getlength(run.text)


def _runs(text: str) -> Iterator[_Run]:
    for face, chars in groupby(visual_order(join_arabic(text)), face_for):
        run = "".join(chars)
        yield from _thai_runs(run) if face == THAI else [_Run(run, face)]


def _thai_runs(text: str) -> Iterator[_Run]:
    """Split Thai text into runs, placing each mark that goes above a letter.

    A mark goes left of a tall letter's stem, and a tone mark goes above a vowel mark.
    """
    for letters, marks in _THAI_PIECES.findall(text):
        yield _Run(letters, THAI)
        left = _CLEAR_OF_STEM if _TALL_THAI.search(letters) else 0
        for height, mark in enumerate(sorted(marks, key=_THAI_TONES.__contains__)[:2]):
            yield _Run(mark, THAI, left, height * _CLEAR_OF_VOWEL)
