"""The bgsage engine as a `Judge`. Importing it can kill the process on a CPU without AVX2.

Its public `checker_play` searches every play at full depth, which costs four times as much, so
this calls the compiled module beneath. The version is pinned, and a test compares the two.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import bgbot_cpp as sage
import numpy as np
from bgsage.weights import bearoff_db_path, default_weights

from chatbot.analysis.options import Chances, CubeEquities
from chatbot.engine import batches
from chatbot.engine.batches import Numbers
from chatbot.engine.judge import MoveFilter, Values
from chatbot.engine.search import luck_among_all_rolls, positions_after_rolls
from chatbot.engine.stakes import Owner, Stakes, cube_efficiency
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.position import BAR, Position
from chatbot.rules.ruleset import MAX_LENGTH

_OWNERS = {
    Owner.MINE: sage.CubeOwner.PLAYER,
    Owner.CENTRE: sage.CubeOwner.CENTERED,
    Owner.THEIRS: sage.CubeOwner.OPPONENT,
}
_NETWORK_FIELDS = ("strategy_type", "weight_paths", "hidden_sizes")
_DEPTH = 3
_CLEAR_NO_DOUBLE = 0.3
"""A cube decision is not searched deeper if not doubling leads by this much in a quick estimate."""
_RIGHTLY_ROLLED = 0.04
"""The lead at depth 2 that is enough in a review, if the player did not double."""
_ROUNDING = 1e-4


class Sage:
    move_filters = (MoveFilter(most=8, within=0.16), MoveFilter(most=4, within=0.04))
    review_filters = (
        MoveFilter(most=6, within=0.08, clear_lead=0.05),
        MoveFilter(most=3, within=0.01, clear_lead=0.005),
    )

    def __init__(self) -> None:
        weights = default_weights()
        self._networks = weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        self._bear_offs = sage.BearoffDB()
        if not self._bear_offs.load(bearoff_db_path()):
            raise OSError("bgsage's bear-off table cannot be read")
        self.strategy = sage.BearoffStrategy(sage.create_strategy(*self._networks), self._bear_offs)
        # A double and its answer are reviewed one after the other, and need the same search.
        self._deep_cube = lru_cache(maxsize=4)(self._search_cube)

    def stakes(self, match: Match) -> Stakes:
        """Return the stakes by bgsage's match equity table, which assumes the Crawford rule."""
        stakes = Stakes.of(match)
        if not match.rules.variant.has_cube:
            return stakes
        return replace(stakes, rules=replace(match.rules, crawford=True), table=_match_equity)

    def values(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Values:
        owner, root = _OWNERS[stakes.owner], board_of(origin)
        context = _cube_arguments(stakes) | {"bearoff_db": self._bear_offs, "root_board": root}
        found = [
            sage.cubeful_probs_and_equity_nply(
                board_of(position), owner, self.strategy, depth, **context
            )
            for position in positions
        ]
        checkers, variant = batches.checkers_of(positions), stakes.rules.variant
        chances = batches.apply_certainties(
            np.array([each["probs"] for each in found]), checkers, variant
        )
        if _is_cubeless(stakes):
            return Values(chances, stakes.to_equity(stakes.no_double_payoff(chances, 0)))
        return Values(chances, np.array([each["equity"] for each in found]))

    def cube(
        self, position: Position, stakes: Stakes, *, has_rolled: bool = False
    ) -> tuple[Chances, CubeEquities]:
        if has_rolled and stakes.may_double:
            quick_chances, quick = self._quick_cube(position, stakes)
            if _lead_of_no_double(quick) > _RIGHTLY_ROLLED:
                return quick_chances, quick
        depth = 2 if stakes.may_double else _DEPTH
        chances = self.values([position], stakes, depth, position.flipped()).chances
        live = cube_efficiency(batches.checkers_of([position]), stakes.rules.variant)
        payoffs = [each.no_double_payoff(chances, live) for each in (stakes, stakes.doubled)]
        rough = CubeEquities(*stakes.to_equity(np.concatenate(payoffs)).tolist())
        if not stakes.may_double or rough.no_double - rough.taken > _CLEAR_NO_DOUBLE:
            return Chances(*chances[0].tolist()), rough
        return self._deep_cube(position, stakes)

    def _search_cube(self, position: Position, stakes: Stakes) -> tuple[Chances, CubeEquities]:
        found = sage.cube_decision_nply_unified(
            board_of(position),
            owner=_OWNERS[stakes.owner],
            n_plies=_DEPTH,
            **dict(zip(_NETWORK_FIELDS, self._networks, strict=True)),
            max_cube_value=stakes.rules.max_cube or 0,
            bearoff_db=self._bear_offs,
            **_cube_arguments(stakes),
        )
        return Chances(*found["probs"]), CubeEquities(found["equity_nd"], found["equity_dt"])

    def luck(self, position: Position, roll: Roll, stakes: Stakes) -> float:
        mean = self._mean_roll(position, stakes)
        if mean is None:
            return luck_among_all_rolls(self, position, roll, stakes)
        reached, _starts = positions_after_rolls([position], stakes.rules, [roll])
        theirs = self.values(reached, stakes.flipped, 1, position).equities
        # At depth 1 bgsage leaves out the opponent's double, which the mean includes.
        if stakes.flipped.may_double:
            taken = self._taken(reached, stakes.flipped, 1, position)
            theirs = np.maximum(theirs, np.minimum(taken, 1))
        return float(-theirs.min() - mean)

    def _mean_roll(self, position: Position, stakes: Stakes) -> float | None:
        """Return the mean equity over all rolls by bgsage's own search, which is far quicker.

        That search cannot give it if the player should have doubled, or without hit and run.
        """
        if not stakes.rules.hit_and_run:
            return None
        if not stakes.may_double:
            return float(self.values([position], stakes, 2, position.flipped()).equities[0])
        _chances, quick = self._quick_cube(position, stakes)
        return quick.no_double if _lead_of_no_double(quick) > _ROUNDING else None

    def _quick_cube(self, position: Position, stakes: Stakes) -> tuple[Chances, CubeEquities]:
        """Search to depth 2 without bgsage's cube call, which loads every network afresh.

        The first equity is that of the best cube action, so it is no double's only if it leads.
        """
        [chances], [best] = self.values([position], stakes, 2, position.flipped())
        [taken] = self._taken([position], stakes, 2, position.flipped())
        return Chances(*chances.tolist()), CubeEquities(float(best), float(taken))

    def _taken(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Numbers:
        """Return the equities of double/take, on the scale of the present cube."""
        doubled = self.values(positions, stakes.doubled, depth, origin).equities
        return stakes.to_equity(stakes.doubled.to_payoff(doubled))


def board_of(position: Position) -> list[int]:
    """Convert to bgsage's board: the opponent's bar, the 24 points, then the roller's bar.

    On the points, the roller's counts are positive and the opponent's negative.
    """
    mine, theirs = position
    return [theirs[BAR], *(mine[p] - theirs[BAR - p] for p in range(1, BAR)), mine[BAR]]


def _lead_of_no_double(cube: CubeEquities) -> float:
    return cube.no_double - min(cube.taken, 1)


def _match_equity(mine: int, theirs: int, is_past_crawford: bool) -> float:
    return 2 * sage.get_met(mine, theirs, is_past_crawford) - 1


def _is_cubeless(stakes: Stakes) -> bool:
    """Return whether to search without a cube. bgsage supports neither tavla nor a maxed cube."""
    rules = stakes.rules
    return not (rules.variant.has_cube and rules.allows_cube(stakes.cube * 2))


def _cube_arguments(stakes: Stakes) -> dict[str, Any]:
    """Return bgsage's keyword arguments for the score and the cube.

    Its Crawford flag is the way to make it search without a cube. Its beavers are off, because
    `rank_cube_actions` adds them.
    """
    (mine, theirs), is_cubeless = stakes.away, _is_cubeless(stakes)
    far = MAX_LENGTH * is_cubeless
    return {
        "cube_value": 1 if is_cubeless else stakes.cube,
        "away1": mine or far,
        "away2": theirs or far,
        "is_crawford": stakes.crawford or is_cubeless,
        "jacoby": stakes.rules.jacoby and not is_cubeless,
        "beaver": False,
    }
