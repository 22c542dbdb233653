"""What every kind of training shares: its arguments, its rounds and its checkpoints."""

import math
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Generic, TypeVar

import numpy as np
import typer
from rich.progress import MofNCompleteColumn, Progress

from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE
from training.learner import Learner
from training.moves import Array, board_of

R = TypeVar("R")

ROUND = 128
"""The number of games played between two learning phases."""
_RATE_DECAY_SHARE = 0.4
"""The final share of the games, over which the learning rate falls to zero."""
_SAVE_EVERY = 60

Game = Annotated[str, typer.Argument(metavar="backgammon|narde")]
Games = Annotated[int, typer.Option(min=1)]
Out = Annotated[Path, typer.Option()]
Seed = Annotated[int, typer.Option(min=0)]


@dataclass
class Run(Generic[R]):
    """The state that a checkpoint holds. The seed and game count determine each round's dice."""

    recipe: R
    learner: Learner
    games: int = 0
    seconds: float = 0
    memory: tuple[Array, ...] = ()
    """Boards and their targets, where they are learnt more than once."""
    turns: int = 0
    """How many turns have been put in `memory`."""


def is_narde(game: str) -> bool:
    if game not in ("backgammon", "narde"):
        raise typer.BadParameter("The game is backgammon or narde.")
    return game == "narde"


def starts(is_narde: bool) -> Array:
    """Return the starting board of each game of a round."""
    variants = [NARDE] * 8 if is_narde else [BACKGAMMON] * 7 + [NACKGAMMON]
    return np.array([board_of(each.start) for each in variants] * (ROUND // 8))


def learning_rate(highest: float, played: int, games: int) -> float:
    return highest * min(1, (1 - played / games) / _RATE_DECAY_SHARE)


def resume(new: Run[R], play_round: Callable[[Run[R]], float], games: int, out: Path) -> None:
    """Play rounds until `games` are done, from the checkpoint beside `out` or else from `new`.

    `play_round` plays and learns from `ROUND` games, and returns an error to show.
    """
    checkpoint, run, saved = out.with_suffix(".checkpoint"), new, -math.inf
    if checkpoint.exists():
        run = pickle.loads(checkpoint.read_bytes())
    if run.recipe != new.recipe:
        raise typer.BadParameter(f"{checkpoint} is of another run: {run.recipe}")
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
        bar = progress.add_task(out.name, total=games, completed=run.games)
        while run.games < games:
            started = time.process_time()
            error = play_round(run)
            run.games += ROUND
            run.seconds += time.process_time() - started
            progress.update(bar, completed=run.games, description=f"{out.name}, error {error:.5f}")
            if run.seconds > saved + _SAVE_EVERY or run.games >= games:
                saved = run.seconds
                _save(run, checkpoint, out)
                progress.print(
                    f"{run.games} games, {saved / 60:.1f} CPU minutes, error {error:.5f}"
                )


def _save(run: Run[R], checkpoint: Path, out: Path) -> None:
    """Save the network and the checkpoint by renaming, so an interruption corrupts neither."""
    draft = out.with_suffix(".draft")
    draft.parent.mkdir(parents=True, exist_ok=True)
    run.learner.network.save(draft)
    draft.replace(out)
    draft.write_bytes(pickle.dumps(run))
    draft.replace(checkpoint)
