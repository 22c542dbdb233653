"""Generating puzzles from an engine's games against itself."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, CubeAction
from chatbot.analysis.puzzles import Focus, Problem, is_about_cube
from chatbot.analysis.reasons import explain
from chatbot.analysis.topics import Stage, Topic
from chatbot.engine import batches
from chatbot.engine.analysing import rank_plays
from chatbot.engine.judge import Judge
from chatbot.engine.stakes import cube_efficiency
from chatbot.rules.dice import seeded_dice
from chatbot.rules.game import Cube
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import Variant

CHOICES = 4
_FEWEST_CHOICES = 3
_PLAYS_CONSIDERED = 8
_OBVIOUS_PLAY, _OBVIOUS_CUBE = 0.15, 0.25
"""A choice that loses this much tempts nobody."""
_GAMES, _DEEP_SEARCHES = 3, 2
"""The most that one attempt plays and searches, so that it holds a worker only briefly."""
_FIRST_TURN = 3
_PLAY_MATCH_LENGTH = 7
_CUBE_MATCH_LENGTHS = 5, 7, 9, 11
_CUBE_SHARE = _REDOUBLE_SHARE = 0.25
_FIRST_REDOUBLE_TURN = 12

_DOUBLING = CubeAction.DOUBLE, CubeAction.NO_DOUBLE
_ANSWERING = CubeAction.TAKE, CubeAction.DROP
_ANSWERS_FOR: dict[Focus | None, tuple[CubeAction, ...]] = {
    Topic.MISSED_DOUBLE: _DOUBLING,
    Topic.WRONG_DOUBLE: _DOUBLING,
    Topic.WRONG_TAKE: _ANSWERING,
    Topic.WRONG_DROP: _ANSWERING,
}
"""Both answers come up for each of these topics, or its name would give the answer away."""


class _Turn(NamedTuple):
    """A turn of a game against itself, analysed without looking ahead."""

    analysis: Analysis
    before_roll: Chances


class Generator(NamedTuple):
    engine: Engine
    judge: Judge
    analyse: Callable[[Match, int], Analysis]
    """Analyses a decision, searching at least so many plays to the full depth."""

    def find(
        self, variant: Variant, focus: Focus | None, seed: int, attempt: int
    ) -> Problem | None:
        """Look briefly for a decision where one choice is clearly the best, but not obviously so.

        The seed alone settles whether it is about the cube, and its answer. So further attempts
        do not favour the answers that are easy to find.
        """
        answer = _cube_answer(random.Random(seed), variant, focus)
        rng = random.Random(f"{seed} {attempt}")
        searched = (
            self._cube_problems(variant, focus, answer, rng)
            if answer
            else self._play_problems(variant, focus, rng)
        )
        return next(filter(None, islice(searched, _DEEP_SEARCHES)), None)

    def _play_problems(
        self, variant: Variant, focus: Focus | None, rng: random.Random
    ) -> Iterator[Problem | None]:
        """Yield the outcome of each deep search of a promising checker play."""
        for _ in range(_GAMES):
            rules = Ruleset(variant, _PLAY_MATCH_LENGTH)
            for quick, _chances in self._shuffled_turns(rules, Pair(0, 0), focus, rng):
                if promising := _play_problem(quick, _PLAYS_CONSIDERED, focus):
                    needed = quick.options.index(promising.analysis.options[-1]) + 1
                    yield _play_problem(self.analyse(quick.match, needed), needed, focus)

    def _cube_problems(
        self, variant: Variant, focus: Focus | None, answer: CubeAction, rng: random.Random
    ) -> Iterator[Problem | None]:
        """Yield the outcome of each deep search of a cube decision that may have this answer."""
        for _ in range(_GAMES):
            length = rng.choice(_CUBE_MATCH_LENGTHS)
            score = Pair(rng.randrange(length - 1), rng.randrange(length - 1))
            is_redouble = rng.random() < _REDOUBLE_SHARE
            for quick, chances in self._shuffled_turns(Ruleset(variant, length), score, focus, rng):
                match = quick.match.changed(roll=None, doubled=answer in _ANSWERING)
                if is_redouble and match.game.turns >= _FIRST_REDOUBLE_TURN:
                    match = match.changed(cube=Cube(2, match.game.mover))
                if match.doubling_obstacle:
                    continue
                if _is_tempting(self._rough_lead(match, chances, answer), _OBVIOUS_CUBE):
                    yield _cube_problem(self.analyse(match, 1), answer, focus)

    def _rough_lead(self, match: Match, chances: Chances, answer: CubeAction) -> float:
        """Estimate from the mover's cubeless chances by how much `answer` beats the other one."""
        stakes = self.judge.stakes(match)
        live = cube_efficiency(batches.checkers_of([match.game.position]), match.rules.variant)
        waiting, taken = (
            float(stakes.to_equity(each.no_double_payoff(np.array([chances]), live))[0])
            for each in (stakes, stakes.doubled)
        )
        lead = taken - 1 if match.game.doubled else min(taken, 1) - waiting
        return lead if answer in (CubeAction.DOUBLE, CubeAction.DROP) else -lead

    def _shuffled_turns(
        self, rules: Ruleset, score: Pair[int], focus: Focus | None, rng: random.Random
    ) -> list[_Turn]:
        """Play one game without doubling. With a stage as the focus, return only its turns."""
        dice = seeded_dice(rng.randbytes(8), "")
        referee = Referee(Match(rules, score, Referee.begin(rules, dice).match.game), dice)
        turns: list[_Turn] = []
        chances = None
        while referee.match.game.number == 1 and not referee.match.ending:
            if referee.match.game.roll is None:
                referee = referee.roll(referee.match.game.mover)
            match = referee.match
            quick = Analysis(match, self.engine, tuple(rank_plays(self.judge, match, depth=1)))
            is_wanted = not isinstance(focus, Stage) or Stage.of(match) is focus
            if chances and is_wanted and match.game.turns >= _FIRST_TURN:
                turns.append(_Turn(quick, chances))
            if focus is Stage.OPENING and not is_wanted:
                break
            play, chances = quick.best.choice, quick.best.chances.flipped()
            referee = referee.play(match.game.mover, play.steps if isinstance(play, Play) else ())
        rng.shuffle(turns)
        return turns


def _cube_answer(rng: random.Random, variant: Variant, focus: Focus | None) -> CubeAction | None:
    """Draw the answer that a cube puzzle is to have, or None for a checker play."""
    may_be_either = not isinstance(focus, Topic) and focus is not Stage.OPENING
    if is_about_cube(focus) or (variant.has_cube and may_be_either and rng.random() < _CUBE_SHARE):
        return rng.choice(_ANSWERS_FOR.get(focus, _DOUBLING + _ANSWERING))
    return None


def _play_problem(analysis: Analysis, considered: int, focus: Focus | None) -> Problem | None:
    """Offer the best play among clearly worse ones, if one of those tempts and is of the topic.

    Without a focus, the choices must be the best plays. With one, suitable positions are rarer, so
    plays that are nearly as good as the best are left out instead.
    """
    others = analysis.options[1:considered]
    errors = [each for each in others if analysis.loss(each.choice) >= Severity.ERROR.value]
    rivals = errors[: CHOICES - 1]
    if focus is None and (len(errors) < len(others) or len(rivals) < CHOICES - 1):
        return None
    if len(rivals) < _FEWEST_CHOICES - 1:
        return None
    shown = analysis._replace(options=(analysis.best, *rivals))
    for rival in rivals:
        if _is_tempting(shown.loss(rival.choice), _OBVIOUS_PLAY):
            topic = explain(Mistake(shown, rival.choice)).topic
            if topic is focus or not isinstance(focus, Topic):
                return Problem(shown, rival.choice, topic)
    return None


def _cube_problem(analysis: Analysis, answer: CubeAction, focus: Focus | None) -> Problem | None:
    """A problem that was asked for under a topic keeps that topic, whichever its answer is."""
    best, other = (option.choice for option in analysis.options)
    if best is not answer or not _is_tempting(analysis.loss(other), _OBVIOUS_CUBE):
        return None
    topic = focus if isinstance(focus, Topic) else explain(Mistake(analysis, other)).topic
    return Problem(analysis, other, topic)


def _is_tempting(loss: float, obvious: float) -> bool:
    return Severity.ERROR.value <= loss < obvious
