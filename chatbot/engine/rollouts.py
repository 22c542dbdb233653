"""Playing many games to the end at once, each side with the best play at depth 1.

Each roll's luck is subtracted from the result. Luck averages to zero whatever the network's faults,
so this leaves the mean as it is and removes most of the variance.
"""

from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from chatbot.analysis.options import Choice, CubeAction
from chatbot.analysis.rollouts import BLOCK, Outcome
from chatbot.engine import batches
from chatbot.engine.batches import Checkers, Indexes, Numbers
from chatbot.engine.search import ODDS, ROLLS, Replies, Search, mean_over_rolls, with_every_roll
from chatbot.engine.stakes import Stakes
from chatbot.rules.match import Match
from chatbot.rules.plays import Play


def roll_out(
    search: Search, match: Match, line: Choice, seed: int, block: int, games: int
) -> list[Outcome]:
    """Return the mover's outcome in each of `games`, after a play, no double or a double taken."""
    stakes, dice = Stakes.of(match), (rolls[:games] for rolls in shared_dice(seed, block))
    start = line.after.flipped() if isinstance(line, Play) else match.game.position
    starts = batches.checkers_of([start] * games)
    if isinstance(line, Play):
        chances, payoffs = play_out(search, starts, stakes.flipped, dice)
        chances, payoffs = batches.flipped(chances), -payoffs
    else:
        cube = stakes.doubled if line is CubeAction.TAKE else stakes
        chances, payoffs = play_out(search, starts, cube, dice, must_roll=True)
    return list(map(tuple, np.column_stack([chances, stakes.to_equity(payoffs)]).tolist()))


def shared_dice(seed: int, block: int, games: int = BLOCK) -> Iterator[Indexes]:
    """Yield, for turn after turn, each game's roll as an index into `ROLLS`."""
    rng = np.random.default_rng([seed, block])
    return (rng.choice(len(ROLLS), games, p=ODDS) for _ in count())


def play_out(
    search: Search,
    starts: Checkers,
    stakes: Stakes,
    dice: Iterable[Indexes],
    *,
    must_roll: bool = False,
) -> tuple[Numbers, Numbers]:
    """Return the first roller's chances and payoff in a game from each of `starts`, less luck.

    A game that outlasts `dice` ends with the network's estimate. With `must_roll`, the first roller
    does not double before the first roll. The chances are cubeless, so a game goes on for their
    sake after a double has been dropped.
    """
    games = _Games(search, starts, stakes)
    for turn, rolls in enumerate(dice):
        if not len(games.running):
            break
        games.take_turn(rolls, may_double=turn > 0 or not must_roll)
    return games.chances - games.chances_luck, games.payoffs - games.payoffs_luck


class _Games:
    """Games in step with each other. Chances, payoffs and cubes are the first roller's."""

    def __init__(self, search: Search, starts: Checkers, stakes: Stakes) -> None:
        self._search, self._boards, self._sign = search, starts.copy(), 1
        self._cubes = [stakes]
        self._cube_of = np.zeros(len(starts), np.intp)
        self._is_dropped = np.zeros(len(starts), bool)
        self.running = np.flatnonzero(~batches.is_over(starts))
        self.chances, live = search.evaluate(starts, stakes.rules.variant)
        self.payoffs = stakes.best(self.chances, live)
        self.chances_luck, self.payoffs_luck = np.zeros((len(starts), 5)), np.zeros(len(starts))

    def take_turn(self, rolls: Indexes, *, may_double: bool) -> None:
        games = self.running
        replies = self._search.replies(*with_every_roll(self._boards[games]), self._movers(0))
        if may_double:
            self._double(replies)
        payoffs = np.empty(len(replies.reached))
        for cube, _games, rows, part in self._by_cube(replies):
            payoffs[rows] = part.payoffs(self._movers(cube))
        best = replies.best(payoffs)
        rolled = best[np.arange(len(games)) * len(ROLLS) + rolls[games]]
        chances = batches.flipped(replies.chances) if self._sign > 0 else replies.chances
        self.chances[games] = chances[rolled]
        self.chances_luck[games] += chances[rolled] - mean_over_rolls(chances[best])
        is_live, payoffs = ~self._is_dropped[games], self._sign * payoffs
        self.payoffs[games[is_live]] = payoffs[rolled][is_live]
        self.payoffs_luck[games] += is_live * (payoffs[rolled] - mean_over_rolls(payoffs[best]))
        self._boards[games] = replies.reached[rolled]
        self.running, self._sign = games[~batches.is_over(self._boards[games])], -self._sign

    def _double(self, replies: Replies) -> None:
        """Make and answer the doubles that are right at depth 2."""
        for cube, games, _rows, part in list(self._by_cube(replies)):
            if not (stakes := self._movers(cube)).may_double:
                continue
            rolling, taken = (
                mean_over_rolls(np.maximum.reduceat(part.payoffs(each), part.starts))
                for each in (stakes, stakes.doubled)
            )
            doubles = (np.minimum(taken, stakes.payoff(1)) > rolling) & ~self._is_dropped[games]
            dropped = games[doubles & (taken > stakes.payoff(1))]
            self._is_dropped[dropped], self.payoffs[dropped] = True, self._sign * stakes.payoff(1)
            doubled = stakes.doubled if self._sign > 0 else stakes.doubled.flipped
            if doubled not in self._cubes:
                self._cubes.append(doubled)
            self._cube_of[games[doubles & ~self._is_dropped[games]]] = self._cubes.index(doubled)

    def _movers(self, cube: int) -> Stakes:
        return self._cubes[cube] if self._sign > 0 else self._cubes[cube].flipped

    def _by_cube(self, replies: Replies) -> Iterator[tuple[int, Indexes, Indexes, Replies]]:
        """Yield each cube in play with its games, and their rows and their part of `replies`."""
        of_game = self._cube_of[self.running]
        of_turn, sizes = of_game.repeat(len(ROLLS)), np.diff(replies.starts, append=len(replies[0]))
        for cube in np.unique(of_game).tolist():
            rows, own = np.flatnonzero((of_turn == cube).repeat(sizes)), sizes[of_turn == cube]
            reached, _starts, chances, live = replies
            part = Replies(reached[rows], own.cumsum() - own, chances[rows], live[rows])
            yield cube, self.running[of_game == cube], rows, part
