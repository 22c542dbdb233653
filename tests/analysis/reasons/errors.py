"""Errors to explain: those of the shared matches, and seeded ones in any game."""

import itertools
import random
from functools import cache

from chatbot.analysis.files import read_for_review
from chatbot.analysis.judgements import Mistake, Severity, counts_towards_pr, shortened
from chatbot.analysis.levels import Engine
from chatbot.engine.jobs import analyse, analyse_played
from chatbot.rules.dice import seeded_dice
from chatbot.rules.game import Phase
from chatbot.rules.referee import Referee
from chatbot.rules.variants import BACKGAMMON
from tests.support.shared import shared


def error_in(match, played, judge=Engine.NETWORK):
    """The mistake, as a review keeps it, or None if the choice is good enough."""
    analysis = analyse_played(judge, match, played)
    if Severity.of(analysis.loss(played)) and counts_towards_pr(analysis, played):
        return Mistake(shortened(analysis, played), played)
    return None


@cache
def _shared_decisions():
    paths = sorted([*shared("matches").iterdir(), *shared("wild").iterdir()])
    files = (path.read_bytes() for path in paths if path.suffix != ".jsonl")
    return [each for file in files for each in read_for_review(file, BACKGAMMON).decisions]


def recorded_errors(judge=Engine.NETWORK):
    """Every error that the shared matches record."""
    return list(filter(None, (error_in(*decided, judge) for decided in _shared_decisions())))


def computer_errors(judge=Engine.NETWORK):
    """Yield the medium level's errors in the shared matches' positions, in a seeded order."""
    turns = [decided for decided in _shared_decisions() if decided[0].game.roll]
    for match, recorded in random.Random(0).sample(turns, len(turns)):
        best = analyse(Engine.HEURISTIC, match).best
        if not best.is_for(recorded) and (error := error_in(match, best.choice, judge)):
            yield error


def real_errors(count, judge=Engine.NETWORK):
    """The recorded errors, and as many of the computer's as make up `count` with them."""
    recorded = recorded_errors(judge)
    return recorded, list(itertools.islice(computer_errors(judge), max(count - len(recorded), 0)))


def seeded_errors(rules, count, seed=0, judge=Engine.NETWORK):
    """The medium level's wrong plays against itself. After half, the game goes on correctly."""
    return list(itertools.islice(_self_play(rules, seed, judge), count))


def _self_play(rules, seed, judge):
    for number in itertools.count():
        referee = Referee.begin(rules, seeded_dice(f"{seed} {number}".encode(), ""))
        choose = random.Random(f"{seed} {number}")
        while not (match := referee.match).ending and match.game.number == 1:
            seat = match.game.mover
            if match.game.phase is Phase.ROLL:
                referee = referee.roll(seat)
                continue
            played = analyse(Engine.HEURISTIC, match).best.choice
            if error := error_in(match, played, judge):
                yield error
                played = choose.choice([played, error.analysis.best.choice])
            referee = referee.play(seat, played.steps)
