"""A player's statistics beyond match results: games, gammons, dice and streaks."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import sqrt
from typing import NamedTuple

from chatbot.rules.events import Event, GameBegan, GameWon, Rolled
from chatbot.rules.seats import Seat
from chatbot.rules.variants import Margin, Variant

_VARIANCE_OF_A_DIE = 35 / 12


class Tally(NamedTuple):
    games_won: int = 0
    games_lost: int = 0
    gammons_won: int = 0
    gammons_lost: int = 0
    """Both gammon counts include backgammons."""
    rolls: int = 0
    doubles: int = 0
    spots: int = 0
    """The sum of both dice of every roll."""

    @property
    def doubles_deviation(self) -> float:
        """How far the number of doubles is from a sixth of the rolls, in standard deviations."""
        return (self.doubles - self.rolls / 6) / sqrt(self.rolls * 5 / 36)

    @property
    def spots_deviation(self) -> float:
        return (self.spots - 7 * self.rolls) / sqrt(2 * self.rolls * _VARIANCE_OF_A_DIE)


def tally(happened: Sequence[Event], seat: Seat, variant: Variant) -> Tally:
    """Count one player's games, gammons and rolls in a match's events.

    An opening roll of one die each can never be a double, so it is left out. A drawn game is
    neither won nor lost, but its rolls count.
    """
    rolls = [
        event.roll
        for before, event in pairwise(happened)
        if isinstance(event, Rolled) and event.seat is seat
        if variant.opens_by_lot or not isinstance(before, GameBegan)
    ]
    games = [event for event in happened if isinstance(event, GameWon)]
    won = [game.margin for game in games if game.seat is seat]
    lost = [game.margin for game in games if game.seat is not seat]
    return Tally(
        games_won=len(won),
        games_lost=len(lost),
        gammons_won=len(won) - won.count(Margin.SINGLE),
        gammons_lost=len(lost) - lost.count(Margin.SINGLE),
        rolls=len(rolls),
        doubles=sum(roll.is_double for roll in rolls),
        spots=sum(roll.high + roll.low for roll in rolls),
    )


def streaks(results: Iterable[bool]) -> tuple[int, int]:
    """Return the current streak (negative for losses) and the longest winning streak.

    `results` are oldest first, with True for a win.
    """
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(results)]
    return (runs[-1] if runs else 0), max([0, *runs])
