"""Charts: of a rating, of a match's winning chances, and of a player's progress."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from chatbot.render.geometry import WIDTH
from chatbot.render.page import BRANCH, MARGIN, STRIPE, THEME, Page
from chatbot.render.typography.names import Name, label, labels

_LIGHT_SHARE, _DARK_SHARE = "#e9e0cf", "#3d3a42"
_BAR_PITCH, _BARS_HEADING = 52, 84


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


class Bar(NamedTuple):
    name: str
    value: float
    is_highlighted: bool = False


class Bars(NamedTuple):
    title: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class ProgressChart:
    """A line through time, with groups of bars below it."""

    title: str
    values: tuple[float, ...]
    dates: tuple[str, str]
    """The labels of the line's two ends."""
    groups: tuple[Bars, ...]


def draw_progress(sheet: ProgressChart) -> Page:
    heights = (_BARS_HEADING + _BAR_PITCH * len(group.bars) for group in sheet.groups)
    *tops, bottom = accumulate(heights, initial=440)
    page = Page(sheet.title, bottom + 24)
    _plot(page, sheet.values, 120, 380)
    page.text(sheet.dates[0], 130, 414, 28, THEME.quiet_text)
    page.text(sheet.dates[1], WIDTH - MARGIN, 414, 28, THEME.quiet_text, "rm")
    for top, group in zip(tops, sheet.groups, strict=True):
        _draw_bars(page, group, top)
    return page


def _draw_bars(page: Page, group: Bars, top: int) -> None:
    page.text(group.title, MARGIN, top + 48, 34, THEME.accent, room=WIDTH - 2 * MARGIN)
    left, right = WIDTH * 0.46, WIDTH - MARGIN - 104
    longest = max(bar.value for bar in group.bars) or 1
    for index, bar in enumerate(group.bars):
        y = top + _BARS_HEADING + _BAR_PITCH * (index + 0.5)
        end = left + max((right - left) * bar.value / longest, 2)
        page.text(bar.name, MARGIN, y, 32, THEME.text, room=left - MARGIN - 16)
        page.line([(left, y), (end, y)], THEME.accent if bar.is_highlighted else BRANCH, 30)
        page.text(f"{bar.value:.1f}", end + 14, y, 32, THEME.text)


def draw_chart(sheet: Chart) -> Page:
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


def draw_course(sheet: WinChanceChart) -> Page:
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
