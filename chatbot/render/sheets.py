"""The pictures other than boards: standings, charts and brackets."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, assert_never

from chatbot.render.brackets import Bracket as Bracket
from chatbot.render.brackets import draw_bracket
from chatbot.render.charts import Chart as Chart
from chatbot.render.charts import ProgressChart, draw_chart, draw_course, draw_progress
from chatbot.render.charts import WinChanceChart as WinChanceChart
from chatbot.render.geometry import WIDTH
from chatbot.render.page import MARGIN, STRIPE, THEME, TITLE_HEIGHT, Page
from chatbot.render.typography.names import Name, labels
from chatbot.render.typography.typesetting import length

_HEADING_SIZE = 26
_RISING, _FALLING = "#7fc47a", "#e0776b"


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


Sheet = Standings | Chart | WinChanceChart | ProgressChart | Bracket


def render_sheet(sheet: Sheet) -> bytes:
    match sheet:
        case Standings():
            return _draw_standings(sheet).png()
        case Chart():
            return draw_chart(sheet).png()
        case WinChanceChart():
            return draw_course(sheet).png()
        case ProgressChart():
            return draw_progress(sheet).png()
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
