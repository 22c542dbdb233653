"""The picture of a bracket, or of a part of one."""

from dataclasses import dataclass
from itertools import pairwise

from chatbot.render.geometry import WIDTH
from chatbot.render.page import BRANCH, MARGIN, THEME, TITLE_HEIGHT, Page
from chatbot.render.typography.names import Name, labels

MOST_PLACES, MOST_ROUNDS = 16, 4
"""What one picture can show at a size that a phone can read."""
_GAP = 22
"""Before the line of a player who comes from another part of the bracket."""


@dataclass(frozen=True)
class Bracket:
    """Columns of names, in which each two neighbours meet. An empty name is undecided.

    A column half as long as the last holds its winners. One as long gives each a new opponent.
    """

    title: str
    columns: tuple[tuple[str, ...], ...]
    fallback_names: tuple[tuple[str, ...], ...] = ()
    """A fallback name for each place in `columns`."""
    headings: tuple[str, ...] = ()


def draw_bracket(sheet: Bracket) -> Page:
    places = len(sheet.columns[0])
    pitch, size = (min(62, 1080 // places), 28) if places > 4 else (88, 34)
    top, height = TITLE_HEIGHT + 40 * bool(sheet.headings), pitch * places
    page, width = Page(sheet.title, top + height + 24), (WIDTH - 2 * MARGIN) / len(sheet.columns)
    for depth, heading in enumerate(sheet.headings):
        left = MARGIN + depth * width + 8
        page.text(heading, left, top - 22, 24, THEME.quiet_text, room=width - 14)
    fallback_names = sheet.fallback_names or [("",) * len(column) for column in sheet.columns]
    columns = [list(map(Name, *both)) for both in zip(sheet.columns, fallback_names, strict=True)]
    shown = labels(name for column in columns for name in column)

    def level(index: int, count: int) -> float:
        return top + height * (index + 0.5) / count + pitch * 0.3

    for depth, (column, onward) in enumerate(pairwise([*columns, []])):
        left, is_level = MARGIN + depth * width, len(onward) == len(column)
        for index, name in enumerate(column):
            y, reached = level(index, len(column)), index // 2 * (2 if is_level else 1)
            end = left + width - 12
            is_new = depth > 0 and len(columns[depth - 1]) == len(column) and index % 2 == 1
            start = left + _GAP * is_new
            if onward:
                joint = level(reached, len(onward))
                page.line([(start, y), (end, y), (end, joint), (left + width, joint)], BRANCH, 3)
            else:
                page.line([(start, y), (end, y)], BRANCH, 3)
            is_out = bool(onward) and onward[reached] not in (Name(""), name)
            colour = THEME.quiet_text if is_out else THEME.text if onward else THEME.accent
            page.text(shown[name], start + 6, y - 8, size, colour, "ls", room=end - start - 12)
    return page
