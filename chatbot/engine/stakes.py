"""Converting a game's chances into equity, given the cube and the score.

The cube model is Janowski's: an equity lies between the dead-cube equity and the live-cube one,
where a player always doubles exactly at the opponent's take point. The match equity table is
computed here with the same model, backwards from the end of the match.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property

import numpy as np

from chatbot.engine import batches
from chatbot.engine.batches import Checkers, Numbers
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import NARDE, Margin, Variant

_CUBE_EFFICIENCY = 0.68
_REDOUBLES = 4
"""How many further doubles the live-cube model looks ahead."""
_GAMMON_RATE, _NARDE_MARS_RATE, _TRIPLE_RATE = 0.27, 0.24, 0.012
"""The shares of wins that are gammons, narde's mars, and triple, from the starting position."""
_OPENING_SWING = 0.024
"""How far the opening roll moves the chances, which is what a free drop is worth."""
_TAKE_POINT_STEPS = 200
_FEW_WINS = 0.01
"""With fewer wins than this, the share of gammons among them is mostly the engine's noise."""
_TINY = 1e-9


class Owner(IntEnum):
    THEIRS = -1
    CENTRE = 0
    MINE = 1


@dataclass(frozen=True)
class Stakes:
    """The score and the cube, as the player who is about to roll sees them.

    In a session a payoff is in points. In a match it is the chance of winning the match, scaled to
    run from -1 to 1.
    """

    rules: Ruleset
    away: tuple[int, int]
    cube: int = 1
    owner: Owner = Owner.CENTRE
    crawford: bool = False
    table: Callable[[int, int, bool], float] | None = None
    """Another engine's match equity table to use instead of ours, on `_match_equity`'s scale."""

    @classmethod
    def of(cls, match: Match) -> "Stakes":
        game, length = match.game, match.rules.length
        mine, theirs = (length - match.score[seat] for seat in (game.mover, game.mover.other))
        owner = {game.mover: Owner.MINE, game.mover.other: Owner.THEIRS, None: Owner.CENTRE}
        away = (mine, theirs) if length else (0, 0)
        return cls(match.rules, away, game.cube.value, owner[game.cube.owner], game.crawford)

    @cached_property
    def flipped(self) -> "Stakes":
        return replace(self, away=(self.away[1], self.away[0]), owner=Owner(-self.owner))

    @cached_property
    def doubled(self) -> "Stakes":
        """The stakes after this player's double has been taken."""
        return replace(self, cube=self.cube * 2, owner=Owner.THEIRS)

    @cached_property
    def may_double(self) -> bool:
        rules = self.rules
        is_live = rules.has_cube and (rules.is_session or self.cube < self.away[0])
        is_free = not self.crawford and self.owner is not Owner.THEIRS
        return is_live and is_free and rules.allows_cube(self.cube * 2)

    def payoff(self, multiple: int) -> float:
        """Return the payoff of winning `multiple` times the cube. A negative one is a loss."""
        points, (mine, theirs) = multiple * self.cube, self.away
        if self.rules.is_session:
            return points
        is_past_crawford = min(self.away) == 1 or not self.rules.crawford
        away = mine - max(points, 0), theirs + min(points, 0)
        if self.table and min(away) > 0:
            return self.table(*away, is_past_crawford)
        return _match_equity(self.rules.variant, self.rules.triples, *away, is_past_crawford)

    def to_equity(self, payoff: Numbers) -> Numbers:
        win, loss = self.payoff(1), self.payoff(-1)
        return (2 * payoff - win - loss) / max(win - loss, _TINY)

    def to_payoff(self, equity: Numbers) -> Numbers:
        win, loss = self.payoff(1), self.payoff(-1)
        return (equity * (win - loss) + win + loss) / 2

    def dead_cube_payoff(self, chances: Numbers) -> Numbers:
        """Return the payoff if nobody doubles again."""
        wins, losses = self._payoffs_by_margin
        weights = [wins[0] - losses[0], *np.diff(wins), *np.diff(losses)]
        return np.asarray(losses[0] + chances @ weights)

    def no_double_payoff(self, chances: Numbers, cube_efficiency: Numbers | float) -> Numbers:
        """Return the payoff of rolling without doubling."""
        dead = self.dead_cube_payoff(chances)
        if not (self.may_double or self.flipped.may_double):
            return dead
        win, won, lost = self._mean_payoffs(chances)
        low, low_payoff, high, high_payoff = self._take_and_cash_points(chances, _REDOUBLES)
        live = np.select(
            [win < low, win > high],
            [
                _interpolate(win, 0, lost, low, low_payoff),
                _interpolate(win, high, high_payoff, 1, won),
            ],
            _interpolate(win, low, low_payoff, high, high_payoff),
        )
        return cube_efficiency * live + (1 - cube_efficiency) * dead

    def best(self, chances: Numbers, cube_efficiency: Numbers | float) -> Numbers:
        """Return the payoff with the best cube action, and the best answer to it."""
        rolling = self.no_double_payoff(chances, cube_efficiency)
        if not self.may_double:
            return rolling
        return self.best_of(rolling, self.doubled.no_double_payoff(chances, cube_efficiency))

    def best_of(self, rolling: Numbers, taken: Numbers) -> Numbers:
        return np.maximum(rolling, np.minimum(taken, self.payoff(1)))

    def take_point(self, chances: Numbers, cube_efficiency: Numbers | float) -> float:
        """Return the chance of winning that the opponent needs to take this player's double.

        Each side's share of gammons among its wins stays as it is in the one row of `chances`.
        """
        [row], win = chances, np.linspace(0, 1, _TAKE_POINT_STEPS + 1)[:, None]
        won = row[1:3] / max(row[batches.WIN], _FEW_WINS)
        lost = row[3:5] / max(1 - row[batches.WIN], _FEW_WINS)
        rows = np.hstack([win, win * won.clip(0, 1), (1 - win) * lost.clip(0, 1)])
        # A taker who would lose the match anyway redoubles at once, and wastes none of the cube.
        is_last_game = not self.rules.is_session and self.doubled.cube >= self.away[0]
        taken = self.doubled.no_double_payoff(rows, 1 if is_last_game else cube_efficiency)
        # The live-cube model can undervalue a taker's gammons, but owning the cube never costs.
        taken = np.minimum(taken, self.doubled.no_double_payoff(rows, 0))
        return 1 - float(np.interp(self.payoff(1), taken, win[:, 0]))

    @cached_property
    def _payoffs_by_margin(self) -> tuple[Numbers, Numbers]:
        """The payoffs of winning by each `Margin`, and those of losing."""
        is_jacoby = self.rules.jacoby and self.owner is Owner.CENTRE
        worst = Margin.SINGLE if is_jacoby else self.rules.worst_margin
        wins, losses = ([self.payoff(sign * min(m, worst)) for m in Margin] for sign in (1, -1))
        return np.array(wins, float), np.array(losses, float)

    def _mean_payoffs(self, chances: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Return the chance of winning, and the mean payoffs of a win and of a loss."""
        (wins, losses), win = self._payoffs_by_margin, chances[:, batches.WIN]

        def mean(payoffs: Numbers, any_margin: Numbers, margins: Numbers) -> Numbers:
            extra = margins @ (payoffs[1:] - payoffs[:-1])
            return np.asarray(payoffs[0] + extra / np.maximum(any_margin, _TINY))

        return win, mean(wins, win, chances[:, 1:3]), mean(losses, 1 - win, chances[:, 3:5])

    def _take_and_cash_points(
        self, chances: Numbers, depth: int
    ) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """Return the take point and its payoff, then the cash point and its payoff.

        They assume a live cube. Where a player cannot double, the point is 0 or 1 instead.
        """
        win, won, lost = self._mean_payoffs(chances)
        low, high = np.zeros_like(win), np.ones_like(win)
        if depth and self.flipped.may_double:
            low = 1 - self.flipped._cash_point(batches.flipped(chances), depth)
            lost = np.full_like(win, self.payoff(-1))
        if depth and self.may_double:
            high, won = self._cash_point(chances, depth), np.full_like(win, self.payoff(1))
        return low, lost, high, won

    def _cash_point(self, chances: Numbers, depth: int) -> Numbers:
        low, lost, high, won = self.doubled._take_and_cash_points(chances, depth - 1)
        return _interpolate(self.payoff(1), lost, low, won, high).clip(0, 1)


def cube_efficiency(checkers: Checkers, variant: Variant) -> Numbers:
    """Return the cube efficiency. It is lower in short races, where one roll can swing the game."""
    pips = checkers[:, 0] @ batches.POINTS
    racing = np.minimum(np.minimum(0.55 + pips / 800, pips / 30), _CUBE_EFFICIENCY)
    return np.where(batches.in_contact(checkers, variant), _CUBE_EFFICIENCY, racing)


def _interpolate(
    x: Numbers | float, x0: Numbers | float, y0: Numbers, x1: Numbers | float, y1: Numbers
) -> Numbers:
    return y0 + (y1 - y0) * (x - x0) / np.maximum(x1 - x0, _TINY)


@cache
def _match_equity(
    variant: Variant, triples: bool, mine: int, theirs: int, is_past_crawford: bool
) -> float:
    """Return the payoff at the start of a game, at a score of `mine`-away, `theirs`-away."""
    if mine < theirs:
        return -_match_equity(variant, triples, theirs, mine, is_past_crawford)
    if theirs <= 0 or mine == theirs:
        return -float(mine > theirs)
    rules = Ruleset(variant, mine, crawford=not is_past_crawford, max_cube=None, triples=triples)
    stakes = Stakes(rules, (mine, theirs), crawford=theirs == 1 and not is_past_crawford)
    win = 0.5 + np.array([[-_OPENING_SWING], [_OPENING_SWING]])
    rates = [_NARDE_MARS_RATE if variant is NARDE else _GAMMON_RATE, _TRIPLE_RATE]
    return float(
        stakes.best(np.hstack([win, win * rates, (1 - win) * rates]), _CUBE_EFFICIENCY).mean()
    )
