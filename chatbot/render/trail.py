"""Showing recent moves: a ghost where a checker was, a dot on it now, and an arrow between."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from chatbot.render import geometry as g
from chatbot.render import sprites
from chatbot.render.arrows import draw_arrow
from chatbot.render.canvas import Canvas
from chatbot.render.description import BoardPicture
from chatbot.render.geometry import Geometry, Spot
from chatbot.render.paths import LANES, Box, End, Path, choose_paths
from chatbot.render.themes import Theme
from chatbot.rules.position import BAR, OFF
from chatbot.rules.seats import Seat

_DOT, _TAIL = 34, 28
_OTHER_CHECKER_COST = 400
"""The extra cost of an arrow that meets a stack beside a checker which did not move."""


class Trail:
    """The marks for a picture's arrows, which must be in the order in which they were played."""

    def __init__(self, picture: BoardPicture, geometry: Geometry, theme: Theme) -> None:
        self._picture, self._geometry, self._theme = picture, geometry, theme
        is_draft = any(arrow.is_draft for arrow in picture.arrows)
        self.colour = theme.accent if is_draft else theme.trail
        self._heights = Counter(
            {
                picture.slot(seat, point): count
                for seat in Seat
                for point, count in enumerate(picture.sides[seat].checkers)
                if count and OFF < point < BAR
            }
        )
        self.arrived, departed = _count_moves(picture)
        """How many checkers arrived at each side's point or tray, and are still there."""
        self._departures = Counter(
            picture.slot(seat, point) for seat, point in departed.elements() if point != BAR
        )
        self._entered = [seat for seat in Seat if departed[seat, BAR]]

    def paths(self, obstacles: Sequence[Box]) -> list[Path]:
        """Return the arrows' paths. Checkers that made the same move share one."""
        moves = dict.fromkeys(arrow[:3] for arrow in self._picture.arrows)
        ends = [
            (self._end(seat, source, is_target=False), self._end(seat, target, is_target=True))
            for seat, source, target in moves
        ]
        return choose_paths(ends, [*obstacles, *self._stacks()])

    def draw(self, canvas: Canvas, obstacles: Sequence[Box]) -> None:
        """Draw the marks, with arrows that avoid the checkers and `obstacles` where they can."""
        if not self._picture.arrows:
            return
        ghosts = self.ghost_spots()
        for spot in ghosts:
            canvas.place(sprites.ghost(self.colour, self._theme.page), spot)
        self._draw_arrivals(canvas)
        paths = self.paths(obstacles)
        for path in paths:
            draw_arrow(canvas, path, self.colour)
        # A full stack has no room for a ghost, so a disc on the arrow's tail marks where it starts.
        disc = sprites.tile(_TAIL, _TAIL, _TAIL // 2, self.colour, self._theme.page)
        for tail in dict.fromkeys(path[0] for path in paths):
            if all(math.dist(tail, spot) > g.CHECKER // 2 for spot in ghosts):
                canvas.place(disc, tail)

    def ghost_spots(self) -> list[Spot]:
        """Return the place of each checker that left, as far as its stack has room."""
        picture, geometry = self._picture, self._geometry
        on_points = [
            geometry.on_point(slot, height)
            for slot in self._departures
            for height in range(self._heights[slot], self._drawn_height(slot))
        ]
        return on_points + [
            geometry.on_bar(seat is picture.bottom)
            for seat in self._entered
            if not picture.sides[seat].checkers[BAR]
        ]

    def _draw_arrivals(self, canvas: Canvas) -> None:
        picture, geometry, theme = self._picture, self._geometry, self._theme
        dot = sprites.tile(_DOT, _DOT, _DOT // 2, self.colour, theme.page)
        for (seat, point), arrived in self.arrived.items():
            count = picture.sides[seat].checkers[point]
            if point == OFF:
                marked = sprites.borne_off_checker(theme.checkers[seat]._replace(face=self.colour))
                for height in range(count - arrived, count):
                    canvas.place(marked, geometry.in_tray(seat is picture.bottom, height))
            else:
                drawn = min(count, g.STACK)
                for height in range(max(drawn - arrived, 0), drawn):
                    canvas.place(dot, geometry.on_point(picture.slot(seat, point), height))

    def _drawn_height(self, slot: int) -> int:
        """Return how many checkers and ghosts are drawn on a point."""
        return min(self._heights.get(slot, 0) + self._departures.get(slot, 0), g.STACK)

    def _stacks(self) -> list[Box]:
        geometry, slots = self._geometry, self._heights.keys() | self._departures.keys()
        boxes = [_stack_box(geometry, slot, self._drawn_height(slot)) for slot in slots]
        for seat in Seat:
            if self._picture.sides[seat].checkers[BAR] or seat in self._entered:
                spot = geometry.on_bar(seat is self._picture.bottom)
                boxes.append(Box.around(spot, spot, g.CHECKER // 2))
        return boxes

    def _end(self, seat: Seat, point: int, *, is_target: bool) -> End:
        geometry, is_bottom = self._geometry, seat is self._picture.bottom
        if point == BAR:
            return _end_on_bar(geometry, is_bottom)
        if point == OFF:
            return _end_in_tray(geometry, is_bottom, self._picture.sides[seat].checkers[OFF])
        slot = self._picture.slot(seat, point)
        drawn, checkers = self._drawn_height(slot), min(self._heights[slot], g.STACK)
        if is_target and (arrived := self.arrived[seat, point]):
            moved = range(checkers - arrived, checkers)
        else:
            moved = range(min(checkers, drawn - 1), drawn)
        return _end_on_point(geometry, slot, drawn, moved)


@lru_cache(maxsize=512)
def _stack_box(geometry: Geometry, slot: int, drawn: int) -> Box:
    base, top = geometry.on_point(slot, 0), geometry.on_point(slot, drawn - 1)
    return Box.around(base, top, g.CHECKER // 2)


@lru_cache(maxsize=8)
def _end_on_bar(geometry: Geometry, is_bottom: bool) -> End:
    spot = geometry.on_bar(is_bottom)
    return End(spot, (-1, 1), {spot[1]: 0})


@lru_cache(maxsize=128)
def _end_in_tray(geometry: Geometry, is_bottom: bool, count: int) -> End:
    edge = g.BOTTOM if is_bottom else g.TOP
    lanes = {lane: 0 for lane in LANES if abs(lane - edge) < g.TRAY_HEIGHT}
    return End(geometry.in_tray(is_bottom, count - 1), (), lanes, rim=0)


@lru_cache(maxsize=1024)
def _end_on_point(geometry: Geometry, slot: int, drawn: int, moved: range) -> End:
    """`moved` are the heights of the checkers or ghosts that the arrow is about."""
    side_costs = {
        geometry.on_point(slot, height)[1]: 0 if height in moved else _OTHER_CHECKER_COST
        for height in range(drawn)
    }
    return End(geometry.on_point(slot, drawn - 1), (-1 if slot <= 12 else 1,), side_costs)


def _count_moves(
    picture: BoardPicture,
) -> tuple[Counter[tuple[Seat, int]], Counter[tuple[Seat, int]]]:
    """Count the checkers that arrived and stayed, and those that left, by side and point.

    A checker that arrived and was then hit counts as having left.
    """
    arrived: Counter[tuple[Seat, int]] = Counter()
    departed: Counter[tuple[Seat, int]] = Counter()
    for seat, source, target, _is_draft in picture.arrows:
        departed[seat, source] += 1
        arrived[seat, source] = max(arrived[seat, source] - 1, 0)
        arrived[seat, target] += 1
    for (seat, point), count in arrived.items():
        arrived[seat, point] = min(count, picture.sides[seat].checkers[point])
        if point != OFF:
            departed[seat, point] += count - arrived[seat, point]
    return +arrived, +departed
