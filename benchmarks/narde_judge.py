"""Each level's PR at long narde, judged by rollouts, and where its equity goes.

python -m benchmarks.narde_judge [POSITIONS]

The first release's `expert` is judged as well.
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import random
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.narde import first_network
from chatbot.analysis.judgements import counts_towards_pr
from chatbot.analysis.levels import Engine, Level
from chatbot.analysis.options import Analysis
from chatbot.analysis.rollouts import BLOCK
from chatbot.api import NARDE, Pair, Play, Position
from chatbot.engine import batches, jobs, rollouts
from chatbot.engine.batches import Checkers, Numbers
from chatbot.rules.narde import HEAD
from training import duel

_STAKES = duel.cubeless(NARDE)
_TURNS = 8
"""A rollout ends here with the network's estimate. Whole games would need five times as many."""
_RIVALS, _CLOSE = 3, 0.05
_FEW_GAMES = 12
"""The games for a play that is not close. It is left out when the best play is looked for."""
_PAIRINGS = [("expert", "expert"), ("expert", "medium"), ("pr12", "expert"), ("pr25", "pr8")]
_KINDS = ("blocks", "head", "timing", "mars", "race")


class Turn(NamedTuple):
    board: Checkers
    roll: int
    analysis: Analysis


class Verdict(NamedTuple):
    """The mover's chances in each game of each play's rollout, by what the opponent faces."""

    chances: dict[Position, Numbers]

    def best(self, games: slice) -> Position:
        close = [play for play, each in self.chances.items() if len(each) == BLOCK]
        return max(close, key=lambda play: self._equity(play, games))

    def loss(self, play: Position) -> float:
        return max(self._equity(self.best(slice(None))) - self._equity(play), 0)

    def fair_loss(self, play: Position) -> float:
        """Return the loss if half of the games pick the best play, and the other half score it."""
        odd, even = slice(1, None, 2), slice(0, None, 2)
        halves = ((odd, even), (even, odd))
        gaps = [self._equity(self.best(a), b) - self._equity(play, b) for a, b in halves]
        return sum(gaps) / 2

    def kind(self, play: Position) -> str:
        """Name the first thing in which `play` differs from the best play."""
        best = self.best(slice(None))
        wins = (self.chances[best].mean(axis=0) - self.chances[play].mean(axis=0))[batches.WIN]
        if 2 * wins < self.loss(play) / 4:
            return "mars"
        if not batches.in_contact(batches.checkers_of([best]), NARDE)[0]:
            return "race"
        if best.theirs[HEAD] != play.theirs[HEAD]:
            return "head"
        return "blocks" if _blocks(best) != _blocks(play) else "timing"

    def _equity(self, play: Position, games: slice = slice(None)) -> float:
        return float(_STAKES.dead_cube_payoff(self.chances[play][games]).mean())


def main(count: int = 500) -> None:
    turns = _varied_turns(count)
    boards, rolls = (
        np.array([each.board for each in turns]),
        np.array([each.roll for each in turns]),
    )
    chosen = {
        Path(name).stem: list(map(batches.position_of, duel.player(name, NARDE)(boards, rolls)))
        for name in (*list(Level)[:-1], "pr25", "pr12", "pr5", first_network())
    }
    chosen[Level.MASTER] = [_reached(each.analysis)[0] for each in turns]
    verdicts = [
        _judge(turn, {plays[number] for plays in chosen.values()}, number)
        for number, turn in enumerate(turns)
    ]
    print(f"{len(turns)} positions. The true PR is likely between the first two figures.")
    print(f"{'':16}{'at least':>16}{'at most':>16}{'behind master':>16}", end="")
    print(*(f"{kind:>7}" for kind in _KINDS))
    masters = np.array(list(map(Verdict.fair_loss, verdicts, chosen[Level.MASTER])))
    for name, plays in chosen.items():
        fair = np.array(list(map(Verdict.fair_loss, verdicts, plays)))
        losses = np.array(list(map(Verdict.loss, verdicts, plays)))
        kinds = dict.fromkeys(_KINDS, 0.0)
        for verdict, play, loss in zip(verdicts, plays, losses, strict=True):
            kinds[verdict.kind(play)] += loss / losses.sum()
        print(f"{name:16}{_pr(fair)}{_pr(losses)}{_pr(fair - masters)}", end="")
        print(*(f"{kinds[kind]:7.0%}" for kind in _KINDS))


def _varied_turns(count: int) -> list[Turn]:
    played = [
        turn
        for seed, names in enumerate(_PAIRINGS)
        for turns in duel.turns_of(
            Pair(*(duel.player(name, NARDE) for name in names)), NARDE, count // 40 + 1, 100 + seed
        )
        for turn in zip(turns.before, turns.rolls, strict=True)
    ]
    random.Random(1).shuffle(played)
    analysed = (
        Turn(
            board,
            roll,
            jobs.analyse(Engine.DEEP_NETWORK, duel.match_of(board, roll, _STAKES.rules)),
        )
        for board, roll in played
    )
    counted = (each for each in analysed if counts_towards_pr(each.analysis, each.analysis.best[0]))
    return list(islice(counted, count))


def _judge(turn: Turn, chosen: set[Position], seed: int) -> Verdict:
    """Roll out the plays that were `chosen`, and the few that `master` finds best."""
    analysis, reached = turn.analysis, _reached(turn.analysis)
    games = {
        play: BLOCK if analysis.loss(option.choice) < _CLOSE else _FEW_GAMES
        for place, (play, option) in enumerate(zip(reached, analysis.options, strict=True))
        if play in chosen or (place < _RIVALS and analysis.loss(option.choice) < _CLOSE)
    }
    numbers = np.concatenate([np.arange(count) for count in games.values()])
    starts = batches.checkers_of([play for play, count in games.items() for _ in range(count)])
    dice = (rolls[numbers] for rolls in islice(rollouts.shared_dice(seed, 0), _TURNS))
    chances, _payoffs = rollouts.play_out(jobs.ROLLOUT_PLAYER, starts, _STAKES, dice)
    parts = np.split(batches.flipped(chances), np.cumsum(list(games.values()))[:-1])
    return Verdict(dict(zip(games, parts, strict=True)))


def _reached(analysis: Analysis) -> list[Position]:
    choices = (option.choice for option in analysis.options)
    return [choice.after.flipped() for choice in choices if isinstance(choice, Play)]


def _blocks(position: Position) -> set[int]:
    """Return the points of the player who has just moved that the roller has yet to pass."""
    last, facing = max(np.flatnonzero(list(position.mine))), NARDE.movement.facing
    return {point for point in range(1, last) if position.theirs[facing[point]]}


def _pr(losses: Numbers) -> str:
    return "{:9.2f} ±{:5.2f}".format(*duel.mean_and_error(500 * losses))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
