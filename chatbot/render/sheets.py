"""The pictures other than boards: standings, charts and knockout brackets."""

import io
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, assert_never

from PIL import Image, ImageDraw

from chatbot.render.geometry import WIDTH
from chatbot.render.lettering import truncate_to_width
from chatbot.render.themes import DEFAULT_THEME, THEMES
from chatbot.render.typography.names import Name, label, labels
from chatbot.render.typography.typesetting import draw_line

_SCALE = 2
_MARGIN, _TITLE_HEIGHT = 32, 104
_THEME = THEMES[DEFAULT_THEME]
_STRIPE, _BRANCH = "#2a231d", "#7a5c42"
_LIGHT_SHARE, _DARK_SHARE = "#e9e0cf", "#3d3a42"


class Row(NamedTuple):
    place: str
    name: str
    figures: tuple[str, ...]
    is_highlighted: bool = False
    fallback_name: str = ""
    """A fallback for a name that the fonts cannot draw."""


@dataclass(frozen=True)
class Standings:
    title: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    values: tuple[float, ...]
    below: "Chart | None" = None
    name: str = ""
    """The name of the player that the chart is about, shown after the title."""


@dataclass(frozen=True)
class WinChanceChart:
    """A graph of the first player's winning chance, from 0 to 1, through each game of a match."""

    title: str
    names: tuple[str, str]
    games: tuple[tuple[float, ...], ...]
    fallback_names: tuple[str, str] = ("White", "Black")


@dataclass(frozen=True)
class Bracket:
    """A knockout bracket. Each column is half as long as the last; an empty name is undecided."""

    title: str
    columns: tuple[tuple[str, ...], ...]
    fallback_names: tuple[tuple[str, ...], ...] = ()
    """A fallback name for each place in `columns`."""


Sheet = Standings | Chart | WinChanceChart | Bracket


class _Page:
    """An image that is drawn large and scaled down, which is fast enough for occasional use."""

    def __init__(self, title: str, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), _THEME.page)
        self._draw = ImageDraw.Draw(self._image)
        self.text(title, _MARGIN, _TITLE_HEIGHT / 2, 40, _THEME.accent, room=WIDTH - 2 * _MARGIN)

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
        shown = truncate_to_width(text, size, int(room))
        draw_line(self._draw, (x * _SCALE, y * _SCALE), shown, size * _SCALE, colour, anchor)

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled, colour, round(width * _SCALE), joint="curve")

    def area(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in corners], colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SCALE).quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


def render_sheet(sheet: Sheet) -> bytes:
    match sheet:
        case Standings():
            return _draw_standings(sheet).png()
        case Chart():
            return _draw_chart(sheet).png()
        case WinChanceChart():
            return _draw_course(sheet).png()
        case Bracket():
            return _draw_bracket(sheet).png()
        case _:
            assert_never(sheet)


def _draw_standings(sheet: Standings) -> _Page:
    pitch = 64 if len(sheet.rows) <= 16 else 36
    page = _Page(sheet.title, _TITLE_HEIGHT + pitch * max(len(sheet.rows), 2) + 20)
    size = pitch // 2 + 2
    indent = _MARGIN + size * 2 // 3 * max((len(row.place) for row in sheet.rows), default=0)
    shown = labels(Name(row.name, row.fallback_name) for row in sheet.rows)
    for index, (place, text, figures, is_highlighted, fallback_name) in enumerate(sheet.rows):
        name = shown[Name(text, fallback_name)]
        y, colour = (
            _TITLE_HEIGHT + pitch * (index + 0.5),
            _THEME.accent if is_highlighted else _THEME.text,
        )
        if index % 2 == 0:
            page.line([(0, y), (WIDTH, y)], _STRIPE, pitch)
        page.text(place, indent, y, size, _THEME.quiet_text, "rm")
        page.text(name, indent + 24, y, size, colour, room=WIDTH - indent - 40 - 190 * len(figures))
        for column, figure in enumerate(reversed(figures)):
            page.text(figure, WIDTH - _MARGIN - 200 * column, y, size, colour, "rm")
    return page


def _draw_chart(sheet: Chart) -> _Page:
    title = " · ".join(filter(None, [sheet.title, label(sheet.name)]))
    page = _Page(title, 560 if sheet.below is None else 940)
    _plot(page, sheet.values, 120, 520)
    if sheet.below:
        page.text(sheet.below.title, _MARGIN, 596, 34, _THEME.accent, room=WIDTH - 2 * _MARGIN)
        _plot(page, sheet.below.values, 656, 900)
    return page


def _plot(page: _Page, values: tuple[float, ...], top: int, bottom: int) -> None:
    values *= 2 if len(values) == 1 else 1
    steps = (2, 5, 10, 25, 50, 100, 250, 10_000)
    step = next(step for step in steps if max(values) - min(values) <= 4 * step)
    lowest, highest = int(min(values) // step), int(max(values) // step) + 1

    def height(value: float) -> float:
        return bottom - (bottom - top) * (value / step - lowest) / (highest - lowest)

    left, right = 130, WIDTH - _MARGIN
    for level in range(lowest * step, highest * step + 1, step):
        page.line([(left, height(level)), (right, height(level))], _STRIPE, 3)
        page.text(str(level), left - 16, height(level), 28, _THEME.quiet_text, "rm")
    stride = (right - left) / (len(values) - 1)
    page.line([(left + stride * at, height(v)) for at, v in enumerate(values)], _THEME.trail, 6)


def _draw_course(sheet: WinChanceChart) -> _Page:
    """Draw the winning chances as two stacked areas, in the colours of the players' checkers."""
    page, left, right, top, bottom = _Page(sheet.title, 680), 130, WIDTH - _MARGIN, 156, 596
    values = [chance for game in sheet.games for chance in game]
    values *= 2 if len(values) == 1 else 1
    stride = (right - left) / (len(values) - 1)
    edge = [(left + stride * at, bottom - (bottom - top) * v) for at, v in enumerate(values)]
    page.area([(left, top), *edge, (right, top)], _DARK_SHARE)
    page.area([(left, bottom), *edge, (right, bottom)], _LIGHT_SHARE)
    for start in accumulate(map(len, sheet.games[:-1])):
        page.line([(edge[start][0], top), (edge[start][0], bottom)], _BRANCH, 2)
    for y, share in ((top, "100%"), ((top + bottom) / 2, "50%"), (bottom, "0%")):
        page.line([(left, y), (right, y)], _BRANCH, 2)
        page.text(share, left - 16, y, 28, _THEME.quiet_text, "rm")
    page.line(edge, _THEME.accent, 3)
    names = list(map(Name, sheet.names, sheet.fallback_names))
    shown = labels(names)
    for name, y, colour in zip(names, (636, 122), (_LIGHT_SHARE, _DARK_SHARE), strict=True):
        page.line([(left, y), (left + 32, y)], colour, 28)
        page.text(shown[name], left + 48, y, 32, _THEME.text, room=right - left - 48)
    return page


def _draw_bracket(sheet: Bracket) -> _Page:
    places = len(sheet.columns[0])
    pitch, size = (36, 22) if places > 16 else (52, 26) if places > 4 else (88, 34)
    page, width = (
        _Page(sheet.title, _TITLE_HEIGHT + pitch * places + 24),
        (WIDTH - 2 * _MARGIN) / len(sheet.columns),
    )
    fallback_names = sheet.fallback_names or [("",) * len(column) for column in sheet.columns]
    columns = [list(map(Name, *both)) for both in zip(sheet.columns, fallback_names, strict=True)]
    shown = labels(name for column in columns for name in column)
    for depth, (column, onward) in enumerate(pairwise([*columns, columns[-1]])):
        left = _MARGIN + depth * width
        for index, name in enumerate(column):
            y = _TITLE_HEIGHT + pitch * (2**depth * (index + 0.5) + 0.4)
            joint = y + pitch * 2**depth / 2 * (-1 if index % 2 else 1) * (len(column) > 1)
            page.line([(left, y), (left + width, y), (left + width, joint)], _BRANCH, 3)
            is_out = onward[index // 2] not in (Name(""), name)
            colour = (
                _THEME.accent if len(column) == 1 else _THEME.quiet_text if is_out else _THEME.text
            )
            page.text(shown[name], left + 8, y - 7, size, colour, "ls", room=width - 14)
    return page
