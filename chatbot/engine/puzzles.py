"""Generating puzzles from an engine's games against itself."""

import random
from collections.abc import Callable, Iterator

from chatbot.analysis.judgements import Severity
from chatbot.analysis.options import Analysis
from chatbot.engine.analysing import rank_plays
from chatbot.engine.judge import Judge
from chatbot.rules.dice import seeded_dice
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import Variant

CHOICES = 4
_MATCH_LENGTH = 7
_OBVIOUS_LEAD = 0.15


def find_puzzle(
    judge: Judge, analyse: Callable[[Match], Analysis], variant: Variant, seed: int
) -> Analysis:
    """Return a position's analysis in which one play is clearly the best, but not obviously so."""
    for match in _self_play_positions(judge, variant, random.Random(seed)):
        best, second, *_ = rank_plays(judge, match, depth=1)
        if _is_puzzle_lead(best.equity - second.equity):
            analysis = analyse(match)
            if _is_puzzle_lead(analysis.loss(analysis.options[1].choice)):
                return analysis._replace(options=analysis.options[:CHOICES])
    raise AssertionError("the games never end")


def _is_puzzle_lead(lead: float) -> bool:
    return Severity.ERROR.value <= lead < _OBVIOUS_LEAD


def _self_play_positions(judge: Judge, variant: Variant, rng: random.Random) -> Iterator[Match]:
    """Yield positions from the judge's games against itself, skipping a random number of turns."""
    while True:
        start = rng.randrange(3, 30)
        referee = Referee.begin(Ruleset(variant, _MATCH_LENGTH), seeded_dice(rng.randbytes(8), ""))
        while True:
            referee = referee.settle(Pair(Habits(), Habits()))
            match = referee.match
            if match.game.number > 1:
                break
            if match.game.roll is None:
                referee = referee.roll(match.game.mover)
                continue
            if match.game.turns >= start and len(match.turn.plays) >= CHOICES:
                yield match
            play = rank_plays(judge, match, depth=1)[0].choice
            referee = referee.play(match.game.mover, play.steps if isinstance(play, Play) else ())
