"""The club's other pictures: standings, a rating's chart, and a knockout's bracket."""

import io
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, assert_never

from PIL import Image, ImageDraw

from chatbot.render.geometry import WIDTH
from chatbot.render.lettering import drawable, fitted, font
from chatbot.render.themes import DEFAULT_THEME, THEMES

_SCALE = 2
_MARGIN, _HEAD = 32, 104
_THEME = THEMES[DEFAULT_THEME]
_STRIPE, _BRANCH = "#2a231d", "#7a5c42"


class Row(NamedTuple):
    place: str
    name: str
    figures: tuple[str, ...]
    is_lit: bool = False


@dataclass(frozen=True)
class Standings:
    title: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Bracket:
    """Each column has half the places of the one before. An empty name is a place not yet won."""

    title: str
    columns: tuple[tuple[str, ...], ...]


Sheet = Standings | Chart | Bracket


class _Page:
    """Drawn large and scaled down, which is quick enough for what is asked for by hand."""

    def __init__(self, title: str, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), _THEME.page)
        self._draw = ImageDraw.Draw(self._image)
        self.text(title, _MARGIN, _HEAD / 2, 40, _THEME.accent, room=WIDTH - 2 * _MARGIN)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        colour: str,
        anchor: str = "lm",
        room: float = WIDTH,
    ) -> None:
        shown = fitted(drawable(text) or "?" * bool(text), size, int(room))
        self._draw.text((x * _SCALE, y * _SCALE), shown, colour, font(size * _SCALE), anchor)

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled, colour, round(width * _SCALE), joint="curve")

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SCALE).quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


def render_sheet(sheet: Sheet) -> bytes:
    match sheet:
        case Standings():
            return _standings(sheet).png()
        case Chart():
            return _chart(sheet).png()
        case Bracket():
            return _bracket(sheet).png()
        case _:
            assert_never(sheet)


def _standings(sheet: Standings) -> _Page:
    pitch = 64 if len(sheet.rows) <= 16 else 36
    page, size = _Page(sheet.title, _HEAD + pitch * max(len(sheet.rows), 2) + 20), pitch // 2 + 2
    indent = _MARGIN + size * 2 // 3 * max((len(row.place) for row in sheet.rows), default=0)
    for index, (place, name, figures, is_lit) in enumerate(sheet.rows):
        y, colour = _HEAD + pitch * (index + 0.5), _THEME.accent if is_lit else _THEME.text
        if index % 2 == 0:
            page.line([(0, y), (WIDTH, y)], _STRIPE, pitch)
        page.text(place, indent, y, size, _THEME.quiet_text, "rm")
        page.text(name, indent + 24, y, size, colour, room=WIDTH - indent - 40 - 190 * len(figures))
        for column, figure in enumerate(reversed(figures)):
            page.text(figure, WIDTH - _MARGIN - 200 * column, y, size, colour, "rm")
    return page


def _chart(sheet: Chart) -> _Page:
    page, values = _Page(sheet.title, 560), sheet.values * (2 if len(sheet.values) == 1 else 1)
    step = next(s for s in (10, 25, 50, 100, 250, 10_000) if max(values) - min(values) <= 5 * s)
    lowest, highest = int(min(values) // step), int(max(values) // step) + 1

    def height(value: float) -> float:
        return 520 - 400 * (value / step - lowest) / (highest - lowest)

    left, right = 130, WIDTH - _MARGIN
    for level in range(lowest * step, highest * step + 1, step):
        page.line([(left, height(level)), (right, height(level))], _STRIPE, 3)
        page.text(str(level), left - 16, height(level), 28, _THEME.quiet_text, "rm")
    stride = (right - left) / (len(values) - 1)
    page.line([(left + stride * at, height(v)) for at, v in enumerate(values)], _THEME.trail, 6)
    return page


def _bracket(sheet: Bracket) -> _Page:
    places = len(sheet.columns[0])
    pitch, size = (36, 22) if places > 16 else (52, 26) if places > 4 else (88, 34)
    page, width = (
        _Page(sheet.title, _HEAD + pitch * places + 24),
        (WIDTH - 2 * _MARGIN) / len(sheet.columns),
    )
    for depth, (column, onward) in enumerate(pairwise([*sheet.columns, sheet.columns[-1]])):
        left = _MARGIN + depth * width
        for index, name in enumerate(column):
            y = _HEAD + pitch * (2**depth * (index + 0.5) + 0.4)
            joint = y + pitch * 2**depth / 2 * (-1 if index % 2 else 1) * (len(column) > 1)
            page.line([(left, y), (left + width, y), (left + width, joint)], _BRANCH, 3)
            is_out = onward[index // 2] not in ("", name)
            colour = (
                _THEME.accent if len(column) == 1 else _THEME.quiet_text if is_out else _THEME.text
            )
            page.text(name, left + 8, y - 7, size, colour, "ls", room=width - 14)
    return page
