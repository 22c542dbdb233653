"""A `Judge` built on any function that estimates chances, with up to one roll of lookahead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise

import numpy as np

from chatbot.analysis.options import Chances, CubeEquities
from chatbot.engine import batches
from chatbot.engine.batches import Checkers, Numbers
from chatbot.engine.judge import Judge, MoveFilter, Values
from chatbot.engine.stakes import Stakes, cube_efficiency
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.plays import legal_plays
from chatbot.rules.position import Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import Variant

ROLLS = [Roll(*dice) for dice in combinations_with_replacement(range(1, 7), 2)]
ODDS = np.array([1 if roll.is_double else 2 for roll in ROLLS]) / 36

Estimate = Callable[[Checkers, Variant], Numbers]
"""A function that returns a row of chances for each position."""


@dataclass(frozen=True)
class Search:
    estimate: Estimate
    move_filters: Sequence[MoveFilter] = ()
    cube_depth: int = 1
    """The depth for cube decisions. Lookahead helps the heuristic's plays, but hurts its cube."""

    @property
    def review_filters(self) -> Sequence[MoveFilter]:
        """The same as for a hint. Our networks' first ply is too rough to end a search on."""
        return self.move_filters

    def stakes(self, match: Match) -> Stakes:
        return Stakes.of(match)

    def values(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Values:
        chances, rolling, taken = self._payoffs(positions, stakes, depth)
        best = stakes.best_of(rolling, taken) if stakes.may_double else rolling
        return Values(chances, stakes.to_equity(best))

    def cube(
        self, position: Position, stakes: Stakes, *, has_rolled: bool = False
    ) -> tuple[Chances, CubeEquities]:
        chances, *payoffs = self._payoffs([position], stakes, self.cube_depth, doubling=True)
        equities = stakes.to_equity(np.concatenate(payoffs))
        return Chances(*chances[0].tolist()), CubeEquities(*equities.tolist())

    def luck(self, position: Position, roll: Roll, stakes: Stakes) -> float:
        return luck_among_all_rolls(self, position, roll, stakes)

    def _payoffs(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, *, doubling: bool = False
    ) -> tuple[Numbers, Numbers, Numbers]:
        """Return the chances, the payoff of no double, and the payoff of double/take.

        If no double is possible or asked for, the last is the same as the second.
        """
        variant = stakes.rules.variant
        cubes = [stakes, stakes.doubled] if doubling or stakes.may_double else [stakes]
        if depth == 1:
            chances, live = self._estimate(positions, variant)
            payoffs = [cube.no_double_payoff(chances, live) for cube in cubes]
            return chances, payoffs[0], payoffs[-1]
        replies, starts = positions_after_rolls(positions, stakes.rules)
        chances, live = self._estimate(replies, variant)
        each = [-cube.flipped.best(chances, live) for cube in cubes]
        chosen = [start + each[0][start:end].argmax() for start, end in pairwise(starts)]
        means = [np.maximum.reduceat(of, starts[:-1]).reshape(-1, len(ROLLS)) @ ODDS for of in each]
        by_roll = batches.flipped(chances[chosen]).reshape(len(positions), len(ROLLS), -1)
        return ODDS @ by_roll, means[0], means[-1]

    def _estimate(self, positions: Sequence[Position], variant: Variant) -> tuple[Numbers, Numbers]:
        checkers = batches.checkers_of(positions)
        chances = batches.apply_certainties(self.estimate(checkers, variant), checkers, variant)
        return chances, cube_efficiency(checkers, variant)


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
    return np.maximum.reduceat(equities, starts[:-1])


def positions_after_rolls(
    positions: Sequence[Position], rules: Ruleset, rolls: Sequence[Roll] = ROLLS
) -> tuple[list[Position], list[int]]:
    """Return the position after every play of every roll, as the next player on roll sees it.

    The second list has the index at which each (position, roll) group starts, and then the total.
    """
    reached: list[Position] = []
    starts = [0]
    for position in positions:
        for roll in rolls:
            plays = legal_plays(position, roll, rules.variant, rules.hit_and_run, rules.pass_block)
            reached += [play.after.flipped() for play in plays] or [position.flipped()]
            starts.append(len(reached))
    return reached, starts
