"""Reading numbers and scores as spreadsheets write them in different countries."""

import re
from typing import NamedTuple

_LONGEST = 40
_GROUPED = re.compile(r"\+?([1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"\+?\d+(?:[.,]\d*)?(?:[eE]\+?\d{1,2})?")
_SCORE = re.compile(r"'?(\d{1,4})\s*[-–—−:/]\s*(\d{1,4})")


class Bounds(NamedTuple):
    least: int
    most: int
    example: int
    is_whole: bool = True


def read_number(text: str, bounds: Bounds) -> float | None:
    """Return the number, or None if the text is none within the bounds.

    The bounds settle what `1.500` and `1,500` mean: no column takes both 1.5 and 1500.
    """
    if len(text) > _LONGEST:
        return None
    readings = []
    if grouped := _GROUPED.fullmatch(text):
        readings.append(float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    if _PLAIN.fullmatch(text):
        readings.append(float(text.replace(",", ".")))
    for number in readings:
        if bounds.least <= number <= bounds.most and (number.is_integer() or not bounds.is_whole):
            return number
    return None


def read_score(text: str) -> tuple[int, int] | None:
    """Return the points of `5-3` or `3:5`, the higher first, or None if the text is no score."""
    if not (found := _SCORE.fullmatch(text)):
        return None
    points = int(found[1]), int(found[2])
    return max(points), min(points)
