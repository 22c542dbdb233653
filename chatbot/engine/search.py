"""A `Judge` built on any function that estimates chances, looking any number of rolls ahead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from chatbot.analysis.options import Chances, CubeEquities
from chatbot.engine import batch_plays, batches
from chatbot.engine.batches import Checkers, Indexes, Numbers
from chatbot.engine.judge import Judge, MoveFilter, Values
from chatbot.engine.stakes import Stakes, cube_efficiency
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.position import OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import Variant

ROLLS = [Roll(*dice) for dice in combinations_with_replacement(range(1, 7), 2)]
ODDS = np.array([1 if roll.is_double else 2 for roll in ROLLS]) / 36
DICE = np.array([(roll.high, roll.low) for roll in ROLLS])

Estimate = Callable[[Checkers, Variant], Numbers]
"""A function that returns a row of chances for each position."""

_CLEAR_CUBE = 0.12
"""A cube decision is not searched beyond depth 2 if not doubling leads by this much there."""


class Replies(NamedTuple):
    """The plays worth considering in several turns, as the next player on roll sees them."""

    reached: Checkers
    starts: Indexes
    """The index of each turn's first play."""
    chances: Numbers
    cube_efficiency: Numbers

    def payoffs(self, stakes: Stakes) -> Numbers:
        """Return each play's payoff for the player who makes it, and who has these `stakes`."""
        return -stakes.flipped.best(self.chances, self.cube_efficiency)

    def best(self, payoffs: Numbers) -> Indexes:
        """Return the index of each turn's best play.

        Among equals, as when any play is doubled out, it wins most often or bears off the most.
        """
        ties = 1e-8 * self.reached[:, 1, OFF] - 1e-4 * self.chances[:, batches.WIN]
        return batches.best_of_each(payoffs + ties, self.starts)


@dataclass(frozen=True)
class Search:
    estimate: Estimate
    move_filters: Sequence[MoveFilter] = ()
    cube_depth: int = 1
    """The depth for cube decisions. Lookahead helps the heuristic's plays, but hurts its cube."""
    sieve: Estimate | None = None
    """A quicker estimate, which picks `sieve_width` plays of each roll that is looked ahead to."""
    sieve_width: int = 4
    quick_filters: Sequence[MoveFilter] | None = None
    """The move filters for a review, if they differ."""

    @property
    def review_filters(self) -> Sequence[MoveFilter]:
        return self.move_filters if self.quick_filters is None else self.quick_filters

    def stakes(self, match: Match) -> Stakes:
        return Stakes.of(match)

    def values(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Values:
        chances, [best] = self._best(batches.checkers_of(positions), [stakes], depth)
        return Values(chances, stakes.to_equity(best))

    def cube(
        self, position: Position, stakes: Stakes, *, has_rolled: bool = False
    ) -> tuple[Chances, CubeEquities]:
        checkers = batches.checkers_of([position])
        for depth in range(min(self.cube_depth, 2), self.cube_depth + 1):
            chances, payoffs = self._rolling(checkers, [stakes, stakes.doubled], depth)
            cube = CubeEquities(*stakes.to_equity(np.concatenate(payoffs)).tolist())
            if cube.no_double - cube.taken > _CLEAR_CUBE:
                break
        return Chances(*chances[0].tolist()), cube

    def luck(self, position: Position, roll: Roll, stakes: Stakes) -> float:
        return luck_among_all_rolls(self, position, roll, stakes)

    def evaluate(self, checkers: Checkers, variant: Variant) -> tuple[Numbers, Numbers]:
        """Return each position's chances without lookahead, and its cube efficiency."""
        chances = batches.apply_certainties(self.estimate(checkers, variant), checkers, variant)
        return chances, cube_efficiency(checkers, variant)

    def replies(self, checkers: Checkers, dice: Indexes, stakes: Stakes) -> Replies:
        """Evaluate the plays of each position with its row of `dice`, less those sieved out."""
        reached, starts = batch_plays.legal_plays(checkers, dice, stakes.rules)
        if self.sieve:
            rough = -stakes.flipped.dead_cube_payoff(self.sieve(reached, stakes.rules.variant))
            rough[batches.is_over(reached)] = np.inf
            is_kept = np.zeros(len(reached), bool)
            for _ in range(self.sieve_width):
                best = batches.best_of_each(rough, starts)
                is_kept[best], rough[best] = True, -np.inf
            reached, starts = reached[is_kept], np.searchsorted(np.flatnonzero(is_kept), starts)
        return Replies(reached, starts, *self.evaluate(reached, stakes.rules.variant))

    def _best(
        self, checkers: Checkers, cubes: Sequence[Stakes], depth: int
    ) -> tuple[Numbers, list[Numbers]]:
        """Return the chances, and for each of `cubes` the payoffs with the best cube action."""
        doubled = [each.doubled for each in cubes if each.may_double]
        needed = list(dict.fromkeys([*cubes, *doubled]))
        chances, payoffs = self._rolling(checkers, needed, depth)
        rolling = dict(zip(needed, payoffs, strict=True))
        return chances, [
            each.best_of(rolling[each], rolling[each.doubled]) if each.may_double else rolling[each]
            for each in cubes
        ]

    def _rolling(
        self, checkers: Checkers, cubes: Sequence[Stakes], depth: int
    ) -> tuple[Numbers, list[Numbers]]:
        """Return the chances, and for each of `cubes` the payoffs of rolling without doubling."""
        if depth == 1:
            chances, live = self.evaluate(checkers, cubes[0].rules.variant)
            return chances, [each.no_double_payoff(chances, live) for each in cubes]
        replies = self.replies(*with_every_roll(checkers), cubes[0])
        payoffs = [replies.payoffs(each) for each in cubes]
        chosen = replies.best(payoffs[0])
        chances, reached = replies.chances[chosen], replies.reached[chosen]
        payoffs = [np.maximum.reduceat(each, replies.starts) for each in payoffs]
        if depth > 2 and (goes_on := ~batches.is_over(reached)).any():
            theirs = [each.flipped for each in cubes]
            chances[goes_on], deeper = self._best(reached[goes_on], theirs, depth - 1)
            for mine, their_payoffs in zip(payoffs, deeper, strict=True):
                mine[goes_on] = -their_payoffs
        return mean_over_rolls(batches.flipped(chances)), list(map(mean_over_rolls, payoffs))


def with_every_roll(checkers: Checkers, rolls: Sequence[Roll] = ROLLS) -> tuple[Checkers, Indexes]:
    """Return each position once for each of `rolls`, and the dice of those turns."""
    dice = np.array([(roll.high, roll.low) for roll in rolls])
    return checkers.repeat(len(dice), axis=0), np.tile(dice, (len(checkers), 1))


def mean_over_rolls(values: Numbers) -> Numbers:
    """Return each position's mean, from its value or row of values for each of `ROLLS`."""
    return np.tensordot(ODDS, values.reshape(-1, len(ROLLS), *values.shape[1:]), (0, 1))


def luck_among_all_rolls(judge: Judge, position: Position, roll: Roll, stakes: Stakes) -> float:
    """Return a roll's luck by listing and evaluating every play of every roll."""
    equities = roll_equities(judge, position, stakes, ROLLS)
    return float(equities[ROLLS.index(roll)] - equities @ ODDS)


def roll_equities(
    judge: Judge, position: Position, stakes: Stakes, rolls: Sequence[Roll]
) -> Numbers:
    """Return the roller's equity after each roll's best play at depth 1."""
    reached, starts = positions_after_rolls([position], stakes.rules, rolls)
    equities = -judge.values(reached, stakes.flipped, 1, position).equities
    return np.maximum.reduceat(equities, starts)


def positions_after_rolls(
    positions: Sequence[Position], rules: Ruleset, rolls: Sequence[Roll] = ROLLS
) -> tuple[list[Position], Indexes]:
    """Return the position after every play of every roll, as the next player on roll sees it.

    The indexes are those at which each (position, roll) group starts.
    """
    turns = with_every_roll(batches.checkers_of(positions), rolls)
    reached, starts = batch_plays.legal_plays(*turns, rules)
    return list(map(batches.position_of, reached)), starts
