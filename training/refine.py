"""Training on rival plays: a sieve from its network, and a network from its own lookahead."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from chatbot.engine import batches, inputs
from chatbot.engine.network import Network
from chatbot.rules.position import CHECKERS, OFF
from training import searching
from training.learner import Learner
from training.moves import THEIRS, Array
from training.runs import Game, Games, Out, Run, Seed, is_narde, learning_rate, resume, starts
from training.searching import RIVALS, Searcher

_TURNS_PER_STEP = 256
_SIEVE_WIDTH = 4
_SIEVE_SIZE = 64, 16
_MEMORY = 400_000
"""How many of the latest turns are kept to learn from."""
_REPEATS = 4
"""How often a searched turn is learnt, on average."""

Source = Annotated[Path, typer.Option(exists=True, dir_okay=False)]


@dataclass(frozen=True)
class Recipe:
    is_narde: bool
    sources: tuple[Path, ...]
    size: tuple[int, int]
    rate: float
    seed: int
    ranks: bool = False


def sieve(game: Game, network: Source, games: Games, out: Out, seed: Seed = 1) -> None:
    """Train into OUT a small network that ranks plays as NETWORK does."""
    recipe = Recipe(is_narde(game), (network,), _SIEVE_SIZE, 0.002, seed, ranks=True)
    net = Network.load(network)

    def play_round(run: Run[Recipe]) -> float:
        rng = np.random.default_rng([seed, run.games])
        teacher = Searcher.of(net, run.learner.network, recipe.is_narde, _SIEVE_WIDTH)
        boards, chances = _rival_plays(teacher, rng, by_sieve=True)
        known = _remember(run, boards, batches.flipped(chances))
        return _learn(run, rng.integers(known, size=4 * len(boards)), games)

    learner = Learner.new(inputs.CHECKERS_ONLY_LIMITS, *recipe.size, seed)
    resume(Run(recipe, learner), play_round, games, out)


def refine(
    game: Game,
    network: Source,
    sieve: Source,
    games: Games,
    out: Out,
    wide: Annotated[int, typer.Option(help="Units in the first layer, if more")] = 0,
    middle: Annotated[int, typer.Option(help="Units in the second, if more")] = 0,
    rate: float = 0.0003,
    seed: Seed = 1,
) -> None:
    """Train NETWORK further into OUT, on what it finds by looking one roll ahead."""
    net, small = Network.load(network), Network.load(sieve)
    if not len(net.middle):
        raise typer.BadParameter(f"{network} has no second layer.")
    size = max(wide, net.middle.shape[1]), max(middle, len(net.middle))
    recipe = Recipe(is_narde(game), (network, sieve), size, rate, seed)

    def play_round(run: Run[Recipe]) -> float:
        rng = np.random.default_rng([seed, run.games])
        searcher = Searcher.of(run.learner.network, small, recipe.is_narde, _SIEVE_WIDTH)
        boards, chances = _rival_plays(searcher, rng)
        known = _remember(run, boards, _searched(searcher, boards, chances, rng))
        # While few turns are known, repeating each so often would only memorise them.
        count = len(boards) * min(_REPEATS, 1 + known // (8 * len(boards)))
        return _learn(run, rng.integers(known, size=count), games)

    limits = inputs.REFINED_NARDE_LIMITS if recipe.is_narde else inputs.BACKGAMMON_LIMITS
    resume(Run(recipe, Learner.grown_from(net, limits, *size, seed)), play_round, games, out)


def _rival_plays(
    searcher: Searcher, rng: np.random.Generator, *, by_sieve: bool = False
) -> tuple[Array, Array]:
    seed = int(rng.integers(2**32))
    return searching.rival_plays(searcher, starts(searcher.is_narde), by_sieve, seed)


def _searched(searcher: Searcher, boards: Array, chances: Array, rng: np.random.Generator) -> Array:
    """Return the roller's chances after each rival, by lookahead unless the game is over."""
    found = searching.look_ahead(searcher, boards, int(rng.integers(2**32)))
    return np.where(boards[..., [THEIRS + OFF]] < CHECKERS, found, batches.flipped(chances))


def _remember(run: Run[Recipe], boards: Array, targets: Array) -> int:
    """Put these turns in the place of the oldest in the run's memory. Return how many it holds."""
    run.memory = run.memory or (
        np.zeros((_MEMORY, RIVALS, 2 * THEIRS), np.int8),
        np.zeros((_MEMORY, RIVALS, 5), np.float32),
    )
    places = (run.turns + np.arange(len(boards))) % _MEMORY
    run.memory[0][places], run.memory[1][places] = boards, targets
    run.turns += len(boards)
    return min(run.turns, _MEMORY)


def _learn(run: Run[Recipe], order: Array, games: int) -> float:
    """Learn the remembered turns in `order`, and return the mean of the learner's errors."""
    recipe, (boards, targets), errors = run.recipe, run.memory, []
    for at in np.array_split(order, max(len(order) // _TURNS_PER_STEP, 1)):
        # Adam's first steps are large, and would undo what the network knows.
        rate = learning_rate(recipe.rate, run.games, games) * min(1, (run.learner.steps + 1) / 500)
        errors.append(
            run.learner.learn(boards[at], targets[at], recipe.is_narde, rate, ranks=recipe.ranks)
        )
    return math.sqrt(np.mean(errors))
