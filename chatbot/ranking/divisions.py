"""A league's divisions, and a ladder's rungs. Entrants are always passed best first."""

from collections.abc import Collection, Sequence
from math import ceil

LARGEST_DIVISION = 20
_USUAL_DIVISION = 10


def even_sizes(count: int, divisions: int | None) -> list[int]:
    """Return the divisions' sizes: as many as asked for, if each then has 2 to 20 players."""
    asked = divisions or ceil(count / _USUAL_DIVISION)
    number = max(min(asked, count // 2), ceil(count / LARGEST_DIVISION))
    return [count // number + (at < count % number) for at in range(number)]


def carried_sizes(returning: Sequence[int], newcomers: int) -> list[int]:
    """Return the sizes of a season whose divisions have these numbers of returning players.

    Newcomers start at the bottom. A division with one player joins its neighbour.
    """
    sizes = [0]
    for size in [*returning[:-1], returning[-1] + newcomers]:
        sizes += [size] if sizes[-1] >= 2 else [sizes.pop() + size]
    if sizes[-1] < 2 and len(sizes) > 1:
        sizes[-2:] = [sum(sizes[-2:])]
    return [part for size in sizes for part in even_sizes(size, 1)]


def exchanged(upper: int, lower: int, promoted: int | None) -> int:
    """Return how many players two divisions of these sizes exchange: never over half of either."""
    usual = 2 if min(upper, lower) >= 6 else 1
    return min(usual if promoted is None else promoted, upper // 2, lower // 2)


def next_season(tables: Sequence[Sequence[int]], promoted: int | None) -> list[list[int]]:
    """Return the divisions after promotion and relegation, given their final tables."""
    after = [list(table) for table in tables]
    for at in range(len(tables) - 1):
        upper, lower = after[at : at + 2]
        if count := exchanged(len(upper), len(lower), promoted):
            upper[-count:], lower[:count] = lower[:count], upper[-count:]
    return after


def moved(rungs: Sequence[int], entrant: int, place: int) -> list[int]:
    """Return the order with `entrant` at the index `place`. Those in between shift by one."""
    others = [each for each in rungs if each != entrant]
    return [*others[:place], entrant, *others[place:]]


def slid(rungs: Sequence[int], idle: Collection[int]) -> list[int]:
    """Return the order after each idle player has gone one rung down, past an active one."""
    after = list(rungs)
    for at in reversed(range(len(after) - 1)):
        if after[at] in idle and after[at + 1] not in idle:
            after[at : at + 2] = after[at + 1], after[at]
    return after
