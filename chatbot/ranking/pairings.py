"""Tournament pairings and standings. Entrants are always passed best seed first."""

from collections import Counter
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class StandingsRow(NamedTuple, Generic[T]):
    entrant: T
    wins: int
    played: int


def knockout_rounds(entrants: int) -> int:
    return (entrants - 1).bit_length()


def first_knockout_round(seeds: Sequence[T]) -> list[tuple[T | None, T | None]]:
    """Pair the first round, so that the top seeds get the byes and the top two meet last.

    A bye is a pairing with None.
    """
    order = [0]
    while len(order) < len(seeds):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return next_knockout_round([seeds[seed] if seed < len(seeds) else None for seed in order])


def next_knockout_round(winners: Sequence[T | None]) -> list[tuple[T | None, T | None]]:
    return list(zip(winners[::2], winners[1::2], strict=True))


def round_robin_rounds(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def round_robin_round(seeds: Sequence[T], number: int) -> list[tuple[T, T]]:
    """Pair round `number`, counted from 1. The top two seeds meet in the last round.

    With an odd number of entrants, one sits out each round.
    """
    circle: list[T | None] = [*seeds, None] if len(seeds) % 2 else [*seeds]
    turn = len(circle) - number
    circle = [circle[0], *circle[1:][turn:], *circle[1:][:turn]]
    facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
    return [(one, other) for one, other in facing if one is not None and other is not None]


def standings_table(
    seeds: Sequence[T], results: Sequence[tuple[T, T, T | None]]
) -> list[StandingsRow[T]]:
    """Rank the entrants by wins, then by wins among those tied, then by seed.

    Each result is (one player, the other, the winner).
    """
    wins = Counter(winner for _one, _other, winner in results)
    played = Counter(entrant for one, other, _winner in results for entrant in (one, other))
    among_tied = Counter(winner for one, other, winner in results if wins[one] == wins[other])
    ranked = sorted(seeds, key=lambda entrant: (-wins[entrant], -among_tied[entrant]))
    return [StandingsRow(entrant, wins[entrant], played[entrant]) for entrant in ranked]
