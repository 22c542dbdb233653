"""What each sentence about a cube decision claims.

The chances and equities are the engine's. The take point is worked out again by another route,
from the match equity table alone.
"""

from chatbot.analysis.options import CubeAction
from chatbot.engine.stakes import Stakes

NO_DOUBLE, DOUBLE, TAKE, BEAVER, DROP = CubeAction
_ROUNDING = 0.006
_CUBE_WORTH = 0.3
"""The most by which owning a live cube lowers a take point, as a share of it."""


class Decision:
    def __init__(self, analysis, played):
        self.match, self.cube, self.played = analysis.match, analysis.cube, played
        self.best, self.game = analysis.best.choice, analysis.match.game
        chances = analysis.best.chances
        self.taker = chances if self.game.doubled else chances.flipped()
        length, mover = self.match.rules.length, self.game.mover
        needs = [
            length - self.match.score[seat] if length else 1000 for seat in (mover, mover.other)
        ]
        self.doubler_needs, self.taker_needs = needs
        self.stake = self.game.cube.value

    @property
    def dead_cube_take_point(self):
        """Risk over risk plus gain, for a taker who will never redouble."""
        return self._break_even(2, self._mean_payoff(2, 1 - self.taker.win, *self.taker[3:]))

    @property
    def redoubled_take_point(self):
        """The same, for a taker who would lose the match anyway, and so redoubles at once."""
        return self._break_even(4, 1)

    def _break_even(self, multiple, lost):
        won = self._mean_payoff(-multiple, *self.taker[:3])
        return (lost - Stakes.of(self.match).payoff(1)) / (lost - won)

    def _mean_payoff(self, multiple, games, gammons, triples):
        """The doubler's mean payoff over one side's wins."""
        gammons, triples = (min(each / max(games, 0.01), 1) for each in (gammons, triples))
        shares, payoff = (1 - gammons, gammons - triples, triples), Stakes.of(self.match).payoff
        return sum(share * payoff(multiple * n) for n, share in enumerate(shares, 1))

    def is_take_point(self, said):
        """It is exact where the cube is dead, and somewhat below that figure where it is live."""
        is_redoubled = self.doubler_needs <= 2 * self.stake < self.taker_needs
        high = self.redoubled_take_point if is_redoubled else self.dead_cube_take_point
        is_dead = self.taker_needs <= (4 if is_redoubled else 2) * self.stake
        point, low = float(said) / 100, high if is_dead else high - abs(high) * _CUBE_WORTH
        return said == self.cube.take_point and low - _ROUNDING <= point <= high + _ROUNDING


def _with_take_point(start, end, check):
    """The claim for a session and for a match. `check` is given the chance less the take point."""

    def checked(is_session):
        def holds(d, chance, needed):
            is_right = chance == d.taker.win and d.is_take_point(needed)
            gap = float(chance) - float(needed)
            return is_right and d.match.rules.is_session == is_session and check(d, gap)

        return holds

    return {
        f"{start} needs about % to take{end}": checked(True),
        f"{start} needs about % to take at this score{end}": checked(False),
    }


CLAIMS = {
    **_with_take_point(
        "The doubled player wins % of games and",
        ", so a drop gives up too much",
        lambda d, gap: gap > 0 and d.played is DROP,
    ),
    **_with_take_point(
        "The doubled player wins only % of games, but",
        "",
        lambda d, gap: gap < 0 and d.best is DROP,
    ),
    **_with_take_point(
        "The doubled player wins % of games and",
        ", which is too close for those figures alone to decide",
        lambda d, gap: abs(gap) <= 2 and d.game.doubled,
    ),
    **_with_take_point(
        "The opponent wins only % of games but",
        ", so a double should win the game at once",
        lambda d, gap: gap < 0 and d.best is DOUBLE and d.cube.taken > 1,
    ),
    **_with_take_point(
        "The opponent wins % of games and",
        ", so the time to double is now, before a good roll lets them drop",
        lambda d, gap: gap > 0 and d.best is DOUBLE and d.cube.taken <= 1,
    ),
    **_with_take_point(
        "The opponent wins % of games and",
        ", so they are on the edge of dropping, and waiting wastes the advantage",
        lambda d, gap: abs(gap) <= 2 and d.best is DOUBLE,
    ),
    **_with_take_point(
        "It is too early to double: the opponent still wins % of games, and",
        "",
        lambda d, gap: gap > 0 and d.played is DOUBLE and d.cube.taken <= 1,
    ),
    "The opponent wins % of games, so a "
    "double raises the stake in their favour": lambda d, chance: (
        chance == d.taker.win and float(chance) > 50 and d.played is DOUBLE and d.cube.taken < 0
    ),
    "The position is too good to double: the opponent should drop, while "
    "playing on wins a gammon in % of games": lambda d, chance: (
        chance == d.taker.lose_gammon and min(d.cube[:2]) > 1 and d.doubler_needs > d.stake
    ),
    "Losing this game loses the match anyway, so a double risks nothing": lambda d: (
        d.best is DOUBLE and d.taker_needs <= d.stake
    ),
    "By the Jacoby rule a gammon, which comes in % "
    "of games, counts only after a double": lambda d, chance: (
        chance == d.taker.lose_gammon and d.match.rules.jacoby and d.game.cube.owner is None
    ),
    "They need that much partly because they lose a gammon in % of games": lambda d, chance: (
        chance == d.taker.lose_gammon and d.doubler_needs > 2 * d.stake
    ),
    "They could never redouble, since the doubled "
    "game would already win them the match": lambda d: d.taker_needs <= 2 * d.stake,
    "Doubling also hands the cube to the opponent": lambda d: d.game.cube.owner is d.game.mover,
    "Dropping loses the match, so a take risks nothing": lambda d: (
        d.played is DROP and d.doubler_needs <= d.stake
    ),
    "The doubled player wins % of games, and with the cube has the better game, so a "
    "beaver gains by raising the stake again": lambda d, chance: (
        chance == d.taker.win and d.best is BEAVER and d.cube.taken < 0
    ),
    "The doubled player wins % of games: enough to take, but not to "
    "raise the stake again with a beaver": lambda d, chance: (
        chance == d.taker.win and (d.best, d.played) == (TAKE, BEAVER)
    ),
    "The doubled player wins % of games": lambda d, chance: (
        chance == d.taker.win and d.game.doubled
    ),
    "The player on roll wins % of games": lambda d, chance: (
        chance == 1 - d.taker.win and not d.game.doubled
    ),
}
