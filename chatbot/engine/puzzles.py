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
_LENGTH = 7
_TOO_PLAIN = 0.15


def find(
    judge: Judge, analyse: Callable[[Match], Analysis], variant: Variant, seed: int
) -> Analysis:
    """Return a position's analysis in which one play is clearly the best, but not obviously so."""
    for match in _positions(judge, variant, random.Random(seed)):
        best, second, *_ = rank_plays(judge, match, depth=1)
        if _is_fair(best.equity - second.equity):
            analysis = analyse(match)
            if _is_fair(analysis.loss(analysis.options[1].choice)):
                return analysis._replace(options=analysis.options[:CHOICES])
    raise AssertionError("the games never end")


def _is_fair(lead: float) -> bool:
    return Severity.ERROR.value <= lead < _TOO_PLAIN


def _positions(judge: Judge, variant: Variant, choose: random.Random) -> Iterator[Match]:
    """Yield positions from the judge's games against itself, skipping a random number of turns."""
    while True:
        start = choose.randrange(3, 30)
        referee = Referee.begin(Ruleset(variant, _LENGTH), seeded_dice(choose.randbytes(8), ""))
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
