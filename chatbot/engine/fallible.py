"""Choosing as a person of some strength would, with mistakes of the size and kind that people make.

An option's odds fall with the equity that it loses, and rise with how good it looks. The numbers
are fitted to real matches by `python -m training levels`.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from chatbot.analysis.judgements import counts_towards_pr
from chatbot.analysis.options import Analysis, CubeAction
from chatbot.engine import batches, heuristic
from chatbot.engine.batches import Numbers
from chatbot.engine.network import FOLDER
from chatbot.engine.search import Search
from chatbot.engine.stakes import Stakes
from chatbot.rules.plays import Play
from chatbot.rules.position import BAR, HOME
from chatbot.rules.variants import NARDE

CUBE = "cube"
FILE = FOLDER / "levels.json"
LOOKS = ("rules_of_thumb", "hits", "blots", "home_points", "runs", "doubles")
"""What makes an option look good or bad, whatever it is worth."""

_NEGLIGIBLE = 0.002
"""Losses of about this much count as nothing, because the engine itself cannot tell them apart."""


class Habits(NamedTuple):
    """How people err."""

    power: float
    """The odds of an option fall with this power of its loss. Below 1, large errors stay likely."""
    worst: float
    """The largest loss that is ever chosen."""
    looks: list[float]
    """The weight of each of `LOOKS` in an option's log odds."""
    prs: list[float]
    care: dict[str, list[float]]
    """For each game and for the `CUBE`, the weight of the loss that gives each of `prs`."""

    def care_at(self, pr: float, kind: str) -> float:
        return float(np.exp(np.interp(np.log(pr), np.log(self.prs), np.log(self.care[kind]))))


class Choices(NamedTuple):
    """A decision as the model sees it, with a row for each option."""

    losses: Numbers
    looks: Numbers
    is_cube: bool

    @classmethod
    def of(cls, analysis: Analysis) -> "Choices":
        losses = np.array([analysis.loss(option.choice) for option in analysis.options])
        choices = [option.choice for option in analysis.options]
        looks = np.zeros((len(choices), len(LOOKS)))
        if analysis.match.game.roll:
            looks[:, :-1] = _looks_of_plays(analysis)
        else:
            looks[:, -1] = [each is CubeAction.DOUBLE for each in choices]
            # Nobody doubles or beavers where there is nothing to think about.
            is_open = counts_towards_pr(analysis, choices[0])
            is_absurd = [not is_open or each is CubeAction.BEAVER for each in choices[1:]]
            losses[1:][is_absurd] = np.inf
        return cls(losses, looks, not analysis.match.game.roll)

    def sizes(self, power: float) -> Numbers:
        return np.asarray((self.losses + _NEGLIGIBLE) ** power)

    def odds(self, habits: Habits, care: float) -> Numbers:
        """Return the probability of each option."""
        logs = self.looks @ habits.looks - care * self.sizes(habits.power)
        logs[self.losses > habits.worst] = -np.inf
        weights = np.exp(logs - logs.max())
        return np.asarray(weights / weights.sum())


@cache
def shipped_habits() -> Habits:
    return Habits(**json.loads(FILE.read_text(encoding="utf-8")))


def odds(analysis: Analysis, pr: float) -> Numbers:
    """Return the probability with which a player of this PR chooses each of the options."""
    habits, choices = shipped_habits(), Choices.of(analysis)
    kind = CUBE if choices.is_cube else analysis.match.rules.variant.name
    return choices.odds(habits, habits.care_at(pr, kind))


def _looks_of_plays(analysis: Analysis) -> Numbers:
    match, plays = analysis.match, (option.choice for option in analysis.options)
    reached = [play.after.flipped() for play in plays if isinstance(play, Play)]
    guesses = Search(heuristic.estimate).values(reached, Stakes.of(match).flipped, 1, reached[0])
    looks = np.zeros((len(reached), len(LOOKS) - 1))
    looks[:, 0] = -guesses.equities
    if match.rules.variant is not NARDE:
        checkers = batches.checkers_of(reached)
        mine, in_contact = checkers[:, 1], batches.in_contact(checkers, match.rules.variant)
        looks[:, 1] = checkers[:, 0, BAR]
        looks[:, 2] = (mine[:, 1:BAR] == 1).sum(axis=1) * in_contact
        looks[:, 3] = (mine[:, 1 : HOME + 1] > 1).sum(axis=1) * in_contact
        looks[:, 4] = -mine[:, BAR - HOME :].sum(axis=1, dtype=float)
    return looks
