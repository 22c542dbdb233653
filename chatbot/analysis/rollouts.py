"""What a rollout plays out, when it stops, and the figures that it gives.

A *line* is what is played out: a play, rolling without a double (`NO_DOUBLE`), or a double that is
taken (`TAKE`). Every line gets the same dice. All figures are the mover's.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.match import Match

Outcome = tuple[float, ...]
"""The result of one game: the five `Chances`, and then the equity."""

BLOCK = 72
"""The games that are played at once. A block's dice follow from its number and the seed."""
DEFAULT_GAMES, MIN_GAMES, MAX_GAMES = 1296, 2, 100_000
CLOSE = 0.08
"""The plays that are rolled out lose less than this in the analysis."""

_EQUITY = 5
_GAMES_BEFORE_STOPPING = 2 * BLOCK
_CLEAR_LEAD = 3
"""A lead of this many standard errors settles which of two lines is better."""
_PRECISE = 0.0005
"""A standard error of the equity that is not worth more games."""


class RolloutRefused(Reason):
    GAMES = N_("A rollout plays from {least} to {most} games.")
    LAST_ROLL = N_("I cannot roll out a game with the last-roll rule.")


class Line(NamedTuple):
    """The means over a line's games, and their standard errors."""

    choice: Choice
    games: int
    equity: float
    equity_error: float
    chances: Chances
    chances_error: Chances


class Rollout(NamedTuple):
    match: Match
    seed: int
    lines: tuple[Line, ...]
    """Plays with the best first; or no double, and then double and take if that is possible."""
    progress: float
    """The share of the games that are played or no longer needed."""
    is_clear: bool
    """Whether chance is unlikely to have decided which play or cube action is best."""

    @property
    def cube_action(self) -> CubeAction:
        """The best action for the player to act, before the roll."""
        rolling, taken = self.lines[0].equity, self.lines[-1].equity
        if self.match.game.doubled:
            return CubeAction.TAKE if taken <= 1 else CubeAction.DROP
        doubles = len(self.lines) > 1 and min(taken, 1) > rolling
        return CubeAction.DOUBLE if doubles else CubeAction.NO_DOUBLE

    @property
    def best(self) -> Line:
        """The line that follows if both players choose well. A dropped double is worth just 1."""
        if self.match.game.roll or self.cube_action is CubeAction.NO_DOUBLE:
            return self.lines[0]
        taken = self.lines[-1]
        return taken if taken.equity <= 1 else taken._replace(equity=1.0, equity_error=0.0)


def require_rollable(match: Match, games: int) -> None:
    if not MIN_GAMES <= games <= MAX_GAMES:
        raise Refusal(RolloutRefused.GAMES, least=MIN_GAMES, most=MAX_GAMES)
    if match.rules.has_last_roll:
        raise Refusal(RolloutRefused.LAST_ROLL)


def lines_of(analysis: Analysis, most: int) -> list[Choice]:
    """Return the lines worth rolling out, with no more than `most` plays."""
    if analysis.match.game.roll:
        choices = [option.choice for option in analysis.options[:most]]
        return [choice for choice in choices if analysis.loss(choice) < CLOSE]
    return [CubeAction.NO_DOUBLE, CubeAction.TAKE] if analysis.cube else [CubeAction.NO_DOUBLE]


class Tally:
    """Adds up a rollout's games, and decides which lines need more."""

    def __init__(
        self, match: Match, lines: Sequence[Choice], games: int, seed: int, *, stops_early: bool
    ) -> None:
        self._match, self._games, self._seed, self._stops_early = match, games, seed, stops_early
        self._sums = {line: [_Sum() for _ in range(_EQUITY + 1)] for line in lines}
        self._leads = {(one, other): _Sum() for one in lines for other in lines}
        self.open_lines = list(lines)

    def add(self, block: dict[Choice, list[Outcome]]) -> None:
        """Add the next block, which has the outcomes of every open line."""
        for line, outcomes in block.items():
            for total, column in zip(self._sums[line], zip(*outcomes, strict=True), strict=True):
                total.add(column)
            for rival, theirs in block.items():
                pairs = zip(outcomes, theirs, strict=True)
                self._leads[line, rival].add(one[_EQUITY] - other[_EQUITY] for one, other in pairs)
        played = self._equity(self.open_lines[0]).count
        if played >= self._games:
            self.open_lines = []
        elif self._stops_early and played >= _GAMES_BEFORE_STOPPING:
            self.open_lines = self._undecided(self.open_lines)

    @property
    def rollout(self) -> Rollout:
        lines = [self._line(choice) for choice in self._sums]
        if self._match.game.roll:
            lines.sort(key=lambda line: -line.equity)
        left = sum(self._games - self._equity(line).count for line in self.open_lines)
        progress = 1 - left / (self._games * len(lines))
        is_clear = len(lines) == 1 or not self._contenders(list(self._sums))
        return Rollout(self._match, self._seed, tuple(lines), progress, is_clear)

    def _undecided(self, lines: list[Choice]) -> list[Choice]:
        if all(self._equity(line).error < _PRECISE for line in lines):
            return []
        return self._contenders(lines) if len(self._sums) > 1 else lines

    def _contenders(self, lines: list[Choice]) -> list[Choice]:
        """Return the lines among which more games could change the choice, or none."""
        if self._match.game.roll:
            leader = max(lines, key=lambda line: self._equity(line).mean)
            close = [line for line in lines if not self._leads[leader, line].is_clear_of(0)]
            return close if len(close) > 1 else []
        rolling, taken = map(self._equity, lines)
        if not taken.is_clear_of(1):
            return lines
        is_clear = self._leads[lines[0], lines[1]].is_clear_of(0)
        return [] if (rolling.is_clear_of(1) if taken.mean > 1 else is_clear) else lines

    def _equity(self, line: Choice) -> "_Sum":
        return self._sums[line][_EQUITY]

    def _line(self, choice: Choice) -> Line:
        *chances, equity = self._sums[choice]
        # With luck taken out, the mean chance of a rare result can come out just below zero.
        means = Chances._make(min(max(each.mean, 0.0), 1.0) for each in chances)
        errors = Chances._make(each.error for each in chances)
        return Line(choice, equity.count, equity.mean, equity.error, means, errors)


class _Sum:
    """A mean and its standard error, which need no list of the values."""

    def __init__(self) -> None:
        self.count, self.mean, self._squares = 0, 0.0, 0.0

    def add(self, values: Iterable[float]) -> None:
        for value in values:
            self.count += 1
            change = value - self.mean
            self.mean += change / self.count
            self._squares += change * (value - self.mean)

    @property
    def error(self) -> float:
        return math.sqrt(self._squares / (self.count - 1) / self.count)

    def is_clear_of(self, value: float) -> bool:
        return abs(self.mean - value) > _CLEAR_LEAD * self.error
