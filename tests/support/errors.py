"""Errors to explain: those of the shared matches, and seeded ones in any game."""

import itertools
import random

from chatbot.analysis.files import read_for_review
from chatbot.analysis.judgements import Mistake, Severity, counts_towards_pr, shortened
from chatbot.analysis.levels import Engine
from chatbot.engine.jobs import analyse, analyse_played
from chatbot.formats.xgid import read_xgid
from chatbot.rules.dice import seeded_dice
from chatbot.rules.game import Phase
from chatbot.rules.referee import Referee
from chatbot.rules.variants import BACKGAMMON
from tests.support.shared import cases, shared


def error_in(match, played, judge):
    """The mistake, as a review keeps it, or None if the choice is good enough."""
    analysis = analyse_played(judge, match, played)
    if Severity.of(analysis.loss(played)) and counts_towards_pr(analysis, played):
        return Mistake(shortened(analysis, played), played)
    return None


def errors_of_shared_matches(judge=Engine.NETWORK):
    for path in sorted([*shared("matches").iterdir(), *shared("wild").iterdir()]):
        if path.suffix != ".jsonl":
            decisions = read_for_review(path.read_bytes(), BACKGAMMON).decisions
            yield from filter(None, (error_in(*decided, judge) for decided in decisions))


def errors_in_shared_positions(judge=Engine.NETWORK):
    """The medium level's wrong plays in the positions of `backgammon-plays.jsonl`."""
    for case in cases("backgammon-plays.jsonl"):
        if len(case["after"]) > 1:
            match = read_xgid(case["xgid"])
            if error := error_in(match, analyse(Engine.HEURISTIC, match).best.choice, judge):
                yield error


def seeded_errors(rules, seed=0, judge=Engine.NETWORK):
    """The medium level's wrong plays, without end. In half of them the game goes on correctly."""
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
