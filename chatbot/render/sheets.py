"""The pictures other than boards: standings, charts and brackets."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, assert_never

from chatbot.render.brackets import Bracket as Bracket
from chatbot.render.brackets import draw_bracket
from chatbot.render.geometry import WIDTH
from chatbot.render.page import BRANCH, MARGIN, STRIPE, THEME, TITLE_HEIGHT, Page
from chatbot.render.typography.names import Name, label, labels
from chatbot.render.typography.typesetting import length

_HEADING_SIZE = 26
_RISING, _FALLING = "#7fc47a", "#e0776b"
_LIGHT_SHARE, _DARK_SHARE = "#e9e0cf", "#3d3a42"


class Row(NamedTuple):
    place: str
    name: str
    figures: tuple[str, ...]
    is_highlighted: bool = False
    fallback_name: str = ""
    """A fallback for a name that the fonts cannot draw."""
    moves: int = 0
    """1 for a place that goes up a division, and -1 for one that goes down."""
    is_dimmed: bool = False


@dataclass(frozen=True)
class Standings:
    title: str
    rows: tuple[Row, ...]
    headings: tuple[str, ...] = ()
    """One for each of the rows' figures."""
    note: str = ""
    """Shown if there are no rows."""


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


Sheet = Standings | Chart | WinChanceChart | Bracket


def render_sheet(sheet: Sheet) -> bytes:
    match sheet:
        case Standings():
            return _draw_standings(sheet).png()
        case Chart():
            return _draw_chart(sheet).png()
        case WinChanceChart():
            return _draw_course(sheet).png()
        case Bracket():
            return draw_bracket(sheet).png()
        case _:
            assert_never(sheet)


def _draw_standings(sheet: Standings) -> Page:
    pitch = 64 if len(sheet.rows) <= 16 else 1100 // len(sheet.rows)
    top, size = TITLE_HEIGHT + 44 * bool(sheet.headings), pitch // 2 + 2
    page = Page(sheet.title, top + pitch * max(len(sheet.rows), 2) + 20)
    if not sheet.rows:
        page.text(sheet.note, MARGIN, top + 48, size, THEME.text, room=WIDTH - 2 * MARGIN)
        return page
    indent = MARGIN + size * 2 // 3 * max(len(row.place) for row in sheet.rows)
    *right_edges, names_end = _column_edges(sheet, size)
    for heading, right in zip(reversed(sheet.headings), right_edges, strict=False):
        page.text(heading, right, top - 24, _HEADING_SIZE, THEME.quiet_text, "rm")
    shown = labels(Name(row.name, row.fallback_name) for row in sheet.rows)
    for index, row in enumerate(sheet.rows):
        y, plain = top + pitch * (index + 0.5), THEME.quiet_text if row.is_dimmed else THEME.text
        colour = THEME.accent if row.is_highlighted else plain
        if index % 2 == 0:
            page.line([(0, y), (WIDTH, y)], STRIPE, pitch)
        if row.moves:
            tip, base = y - 9 * row.moves, y + 9 * row.moves
            page.area([(18, tip), (7, base), (29, base)], _RISING if row.moves > 0 else _FALLING)
        page.text(row.place, indent, y, size, THEME.quiet_text, "rm")
        name = shown[Name(row.name, row.fallback_name)]
        page.text(name, indent + 24, y, size, colour, room=names_end - indent - 24)
        for figure, right in zip(reversed(row.figures), right_edges, strict=True):
            page.text(figure, right, y, size, colour, "rm")
    return page


def _column_edges(sheet: Standings, size: int) -> list[float]:
    """Return the right edge of each column, from the last figure's to that of the names."""
    columns = zip(*(row.figures for row in sheet.rows), strict=True)
    widths = [max(length(figure, size) for figure in column) for column in columns]
    for at, heading in enumerate(sheet.headings):
        widths[at] = max(widths[at], length(heading, _HEADING_SIZE))
    return list(
        accumulate(reversed(widths), lambda x, w: x - w - 36, initial=float(WIDTH - MARGIN))
    )


def _draw_chart(sheet: Chart) -> Page:
    title = " · ".join(filter(None, [sheet.title, label(sheet.name)]))
    page = Page(title, 560 if sheet.below is None else 940)
    _plot(page, sheet.values, 120, 520)
    if sheet.below:
        page.text(sheet.below.title, MARGIN, 596, 34, THEME.accent, room=WIDTH - 2 * MARGIN)
        _plot(page, sheet.below.values, 656, 900)
    return page


def _plot(page: Page, values: tuple[float, ...], top: int, bottom: int) -> None:
    values *= 2 if len(values) == 1 else 1
    steps = (2, 5, 10, 25, 50, 100, 250, 10_000)
    step = next(step for step in steps if max(values) - min(values) <= 4 * step)
    lowest, highest = int(min(values) // step), int(max(values) // step) + 1

    def height(value: float) -> float:
        return bottom - (bottom - top) * (value / step - lowest) / (highest - lowest)

    left, right = 130, WIDTH - MARGIN
    for level in range(lowest * step, highest * step + 1, step):
        page.line([(left, height(level)), (right, height(level))], STRIPE, 3)
        page.text(str(level), left - 16, height(level), 28, THEME.quiet_text, "rm")
    stride = (right - left) / (len(values) - 1)
    page.line([(left + stride * at, height(v)) for at, v in enumerate(values)], THEME.trail, 6)


def _draw_course(sheet: WinChanceChart) -> Page:
    """Draw the winning chances as two stacked areas, in the colours of the players' checkers."""
    page, left, right, top, bottom = Page(sheet.title, 680), 130, WIDTH - MARGIN, 156, 596
    values = [chance for game in sheet.games for chance in game]
    values *= 2 if len(values) == 1 else 1
    stride = (right - left) / (len(values) - 1)
    edge = [(left + stride * at, bottom - (bottom - top) * v) for at, v in enumerate(values)]
    page.area([(left, top), *edge, (right, top)], _DARK_SHARE)
    page.area([(left, bottom), *edge, (right, bottom)], _LIGHT_SHARE)
    for start in accumulate(map(len, sheet.games[:-1])):
        page.line([(edge[start][0], top), (edge[start][0], bottom)], BRANCH, 2)
    for y, share in ((top, "100%"), ((top + bottom) / 2, "50%"), (bottom, "0%")):
        page.line([(left, y), (right, y)], BRANCH, 2)
        page.text(share, left - 16, y, 28, THEME.quiet_text, "rm")
    page.line(edge, THEME.accent, 3)
    names = list(map(Name, sheet.names, sheet.fallback_names))
    shown = labels(names)
    for name, y, colour in zip(names, (636, 122), (_LIGHT_SHARE, _DARK_SHARE), strict=True):
        page.line([(left, y), (left + 32, y)], colour, 28)
        page.text(shown[name], left + 48, y, 32, THEME.text, room=right - left - 48)
    return page
