"""Training a network from nothing, by self-play."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import typer

from chatbot.engine import inputs
from training import selfplay
from training.learner import BATCH, Learner
from training.moves import Workspace
from training.runs import Game, Games, Out, Run, Seed, is_narde, learning_rate, resume, starts

_EXPLORATION = 0.02


@dataclass(frozen=True)
class Recipe:
    is_narde: bool
    wide: int = 256
    middle: int = 32
    plain: bool = False
    taught: bool = False
    rate: float = 0.001
    seed: int = 1


class Trainer:
    def __init__(self, recipe: Recipe, games: int) -> None:
        self._games, self._workspace = games, Workspace.new()
        self._teacher = None
        if recipe.taught:
            from training.teacher import Teacher

            self._teacher = Teacher()

    def round(self, run: Run[Recipe]) -> float:
        """Play a round of games and learn from them. Return the RMS error of the win chances."""
        recipe = run.recipe
        rng, net = np.random.default_rng([recipe.seed, run.games]), run.learner.network
        decay = 0.4 + 0.4 * math.exp(-run.games / 100_000)
        dice = int(rng.integers(2**32))
        played = selfplay.play(
            net,
            net.first_rows,
            starts(recipe.is_narde),
            recipe.is_narde,
            dice,
            decay,
            _EXPLORATION,
            self._workspace,
        )
        boards, targets = self._teacher.label(played) if self._teacher else played[:2]
        rate = learning_rate(recipe.rate, run.games, self._games)
        order = np.array_split(rng.permutation(len(boards)), len(boards) // BATCH)
        errors = [run.learner.learn(boards[at], targets[at], recipe.is_narde, rate) for at in order]
        return math.sqrt(np.mean(errors))


def train(
    game: Game,
    games: Games,
    out: Out,
    wide: Annotated[int, typer.Option(min=1, help="Units in the first layer")] = Recipe.wide,
    middle: Annotated[int, typer.Option(min=0, help="Units in the second")] = Recipe.middle,
    plain: Annotated[bool, typer.Option(help="No inputs but the checkers")] = False,
    taught: Annotated[bool, typer.Option(help="Learn bgsage's chances, not TD(λ)'s")] = False,
    rate: float = Recipe.rate,
    seed: Seed = Recipe.seed,
) -> None:
    """Train a network into OUT. The same command carries on from the checkpoint beside it."""
    recipe = Recipe(is_narde(game), wide, middle, plain, taught, rate, seed)
    if taught and recipe.is_narde:
        raise typer.BadParameter("bgsage teaches only backgammon.")
    rich = inputs.NARDE_LIMITS if recipe.is_narde else inputs.BACKGAMMON_LIMITS
    learner = Learner.new(inputs.CHECKERS_ONLY_LIMITS if plain else rich, wide, middle, seed)
    resume(Run(recipe, learner), Trainer(recipe, games).round, games, out)
