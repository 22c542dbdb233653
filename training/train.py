"""Training a network by self-play."""

import math
import pickle
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import MofNCompleteColumn, Progress

from chatbot.engine import inputs
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE
from training import selfplay
from training.learner import BATCH, Learner
from training.moves import Workspace, board_of

ROUND = 128
"""The number of games played between two learning phases."""
_RATE_DECAY_SHARE = 0.4
"""The final share of the games, over which the learning rate falls to zero."""
_EXPLORATION = 0.02
_SAVE_EVERY = 60


@dataclass(frozen=True)
class Recipe:
    is_narde: bool
    wide: int = 256
    middle: int = 32
    plain: bool = False
    taught: bool = False
    rate: float = 0.001
    seed: int = 1


@dataclass
class Run:
    """The state that a checkpoint holds. The seed and game count determine each round's dice."""

    recipe: Recipe
    learner: Learner
    games: int = 0
    seconds: float = 0

    @classmethod
    def new(cls, recipe: Recipe) -> "Run":
        rich = inputs.NARDE_LIMITS if recipe.is_narde else inputs.BACKGAMMON_LIMITS
        limits = inputs.CHECKERS_ONLY_LIMITS if recipe.plain else rich
        return cls(recipe, Learner.new(limits, recipe.wide, recipe.middle, recipe.seed))


class Trainer:
    def __init__(self, run: Run, games: int) -> None:
        self._run, self._games, self._workspace = run, games, Workspace.new()
        variants = [NARDE] * 8 if run.recipe.is_narde else [BACKGAMMON] * 7 + [NACKGAMMON]
        self._starts = np.array([board_of(each.start) for each in variants] * (ROUND // 8))
        self._teacher = None
        if run.recipe.taught:
            from training.teacher import Teacher

            self._teacher = Teacher()

    def round(self) -> float:
        """Play a round of games and learn from them. Return the RMS error of the win chances."""
        run, recipe, started = self._run, self._run.recipe, time.process_time()
        rng, net = np.random.default_rng([recipe.seed, run.games]), run.learner.network
        decay = 0.4 + 0.4 * math.exp(-run.games / 100_000)
        dice = int(rng.integers(2**32))
        played = selfplay.play(
            net,
            net.first_rows,
            self._starts,
            recipe.is_narde,
            dice,
            decay,
            _EXPLORATION,
            self._workspace,
        )
        boards, targets = self._teacher.label(played) if self._teacher else played[:2]
        rate = recipe.rate * min(1, (1 - run.games / self._games) / _RATE_DECAY_SHARE)
        order = np.array_split(rng.permutation(len(boards)), len(boards) // BATCH)
        errors = [run.learner.learn(boards[at], targets[at], recipe.is_narde, rate) for at in order]
        run.games += ROUND
        run.seconds += time.process_time() - started
        return math.sqrt(np.mean(errors))


def train(
    game: Annotated[str, typer.Argument(metavar="backgammon|narde")],
    games: Annotated[int, typer.Option(min=1)],
    out: Annotated[Path, typer.Option()],
    wide: Annotated[int, typer.Option(min=1, help="Units in the first layer")] = Recipe.wide,
    middle: Annotated[int, typer.Option(min=0, help="Units in the second")] = Recipe.middle,
    plain: Annotated[bool, typer.Option(help="No inputs but the checkers")] = False,
    taught: Annotated[bool, typer.Option(help="Learn bgsage's chances, not TD(λ)'s")] = False,
    rate: float = Recipe.rate,
    seed: Annotated[int, typer.Option(min=0)] = Recipe.seed,
) -> None:
    """Train a network into OUT. The same command carries on from the checkpoint beside it."""
    if game not in ("backgammon", "narde") or (taught and game == "narde"):
        raise typer.BadParameter(
            "The game is backgammon or narde, and bgsage teaches only the first."
        )
    recipe = Recipe(game == "narde", wide, middle, plain, taught, rate, seed)
    checkpoint, run = out.with_suffix(".checkpoint"), Run.new(recipe)
    if checkpoint.exists():
        run = pickle.loads(checkpoint.read_bytes())
    if run.recipe != recipe:
        raise typer.BadParameter(f"{checkpoint} is of another run: {run.recipe}")
    trainer, saved = Trainer(run, games), -math.inf
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
        bar = progress.add_task(game, total=games, completed=run.games)
        while run.games < games:
            error = trainer.round()
            progress.update(bar, completed=run.games, description=f"{game}, error {error:.4f}")
            if run.seconds > saved + _SAVE_EVERY or run.games >= games:
                saved = run.seconds
                _save(run, checkpoint, out)
                progress.print(
                    f"{run.games} games, {saved / 60:.1f} CPU minutes, error {error:.4f}"
                )


def _save(run: Run, checkpoint: Path, out: Path) -> None:
    """Save the network and the checkpoint by renaming, so an interruption corrupts neither."""
    draft = out.with_suffix(".draft")
    draft.parent.mkdir(parents=True, exist_ok=True)
    run.learner.network.save(draft)
    draft.replace(out)
    draft.write_bytes(pickle.dumps(run))
    draft.replace(checkpoint)
