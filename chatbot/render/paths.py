"""Choosing each arrow's path, so that it keeps clear of checkers, dice and the other arrows.

A path has at most one horizontal line, whose height is its *lane*. It leaves and enters a stack
either over the top, or from the side. Each lane is given a cost in pixels, and the cheapest wins.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from chatbot.render import geometry as g
from chatbot.render.arrows import CORNER_RADIUS, HEAD_LENGTH
from chatbot.render.geometry import Spot

Path = tuple[Spot, ...]

_RIM = 26
"""How far from a checker's centre an arrow starts or ends."""
_CLEARANCE = 10
_CORNER_COST, _CROSSING_COST, _COVERING_COST, _OVERLAP_COST = 30, 200, 500, 900
_LAST_LINE, _CRAMPED_COST = 60, 15
"""The length that shows a head well, and the cost of each pixel that a level last line lacks."""
_DEPTHS = (
    *(g.from_edge(height) + half for height in range(g.STACK - 1) for half in (0, 27)),
    g.from_edge(g.STACK - 1),
    g.from_edge(g.STACK - 1) + _RIM + CORNER_RADIUS + 3,
)
LANES = (*(g.TOP + depth for depth in _DEPTHS), g.MIDDLE, *(g.BOTTOM - depth for depth in _DEPTHS))


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, one: Spot, other: Spot, margin: int) -> "Box":
        (x, y), (u, v) = one, other
        if x > u:
            x, u = u, x
        if y > v:
            y, v = v, y
        return cls(x - margin, y - margin, u + margin, v + margin)

    def overlapping(self, others: Iterable["Box"]) -> list["Box"]:
        left, top, right, bottom = self
        return [
            other
            for other in others
            if left < other.right
            and other.left < right
            and top < other.bottom
            and other.top < bottom
        ]


@dataclass(frozen=True, eq=False)
class End:
    """A point, bar or tray at which an arrow starts or ends. Paths are cached by its identity."""

    top: Spot
    """The centre of the stack's top checker or ghost."""
    openings: tuple[int, ...]
    """The directions in which a vertical line can lead away from `top`: 1 is down, -1 is up."""
    side_costs: Mapping[int, int]
    """The lanes in which an arrow can meet the stack from the side, with the extra cost of each."""
    rim: int = _RIM


def choose_paths(moves: Sequence[tuple[End, End]], obstacles: Sequence[Box]) -> list[Path]:
    """Return a path for each move. Short moves choose first, so longer ones pass outside them."""
    chosen: dict[int, Path] = {}
    for index in sorted(range(len(moves)), key=lambda at: _distance(*(e.top for e in moves[at]))):
        start, end = moves[index]
        # Arrows that leave the same stack, or reach the same one, may share a line.
        others = [
            path
            for other, path in chosen.items()
            if moves[other][0].top != start.top and moves[other][1].top != end.top
        ]
        span = Box.around((start.top[0], g.TOP), (end.top[0], g.BOTTOM), _CLEARANCE)
        in_the_way = span.overlapping([*obstacles, *map(_head_box, others)])
        for spot in (start.top, end.top):
            for own in Box.around(spot, spot, 1).overlapping(in_the_way):
                in_the_way.remove(own)
        lines = [Box.around(*line, _CLEARANCE) for path in others for line in pairwise(path)]
        chosen[index] = _cheapest(start, end, in_the_way, lines)
    return [chosen[index] for index in range(len(moves))]


def _cheapest(start: End, end: End, obstacles: Sequence[Box], lines: Sequence[Box]) -> Path:
    candidates = _sorted_candidates(start, end)
    best, least = candidates[0][1], math.inf
    for cost, path in candidates:
        if cost >= least:
            break
        total = cost + _clutter(path, obstacles, lines)
        if total < least:
            best, least = path, total
    return best


def _clutter(path: Path, obstacles: Sequence[Box], lines: Sequence[Box]) -> int:
    """Return the cost of what a path covers, and of the other arrows' lines that it meets."""
    cost = _COVERING_COST * len(_head_box(path).overlapping(lines)) if lines else 0
    for line in pairwise(path):
        box = Box.around(*line, _CLEARANCE)
        cost += _COVERING_COST * len(box.overlapping(obstacles))
        for other in box.overlapping(lines):
            cost += _OVERLAP_COST if _is_level(box) == _is_level(other) else _CROSSING_COST
    return cost


def _head_box(path: Path) -> Box:
    (from_x, from_y), (x, y) = path[-2:]
    back = HEAD_LENGTH // 2 / _distance((from_x, from_y), (x, y))
    centre = x + round((from_x - x) * back), y + round((from_y - y) * back)
    return Box.around(centre, centre, HEAD_LENGTH // 2)


@lru_cache(maxsize=2048)
def _sorted_candidates(start: End, end: End) -> Sequence[tuple[int, Path]]:
    return sorted(_candidates(start, end))


def _candidates(start: End, end: End) -> Iterator[tuple[int, Path]]:
    """Yield each possible path, after its cost on an empty board."""
    (from_x, from_y), (to_x, to_y) = start.top, end.top
    if from_x == to_x:
        down = 1 if to_y > from_y else -1
        yield 0, ((from_x, from_y + down * start.rim), (to_x, to_y - down * end.rim))
        return
    onward = 1 if to_x > from_x else -1
    for lane in {*LANES, *start.side_costs}:
        leaving = _approach(start, lane, onward, CORNER_RADIUS)
        entering = leaving and _approach(end, lane, -onward, CORNER_RADIUS + HEAD_LENGTH)
        if leaving and entering:
            path = (*leaving[1], *reversed(entering[1]))
            cost = leaving[0] + entering[0] + abs(from_y - lane) + abs(to_y - lane)
            cramped = (
                max(_LAST_LINE - _distance(*path[-2:]), 0) if path[-2][1] == path[-1][1] else 0
            )
            yield cost + _CRAMPED_COST * cramped, path


def _approach(end: End, lane: int, side: int, room: int) -> tuple[int, Path] | None:
    """Return the cost and the spots from a stack to a lane, or None if they cannot be joined.

    A vertical line must be at least `room` long.
    """
    x, y = end.top
    if lane in end.side_costs:
        return end.side_costs[lane], ((x + side * end.rim, lane),)
    for opening in end.openings:
        if (lane - y) * opening >= end.rim + room:
            return _CORNER_COST, ((x, y + opening * end.rim), (x, lane))
    return None


def _distance(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _is_level(line: Box) -> bool:
    return line.bottom - line.top == 2 * _CLEARANCE
