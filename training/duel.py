"""Cubeless games between two engines. Each dice sequence is played once from each side."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from rich.console import Console
from rich.progress import Progress

from chatbot.analysis.levels import Engine, Level, engines_for
from chatbot.engine import batches, jobs
from chatbot.engine.judge import Judge
from chatbot.engine.network import Network
from chatbot.engine.search import Search
from chatbot.engine.stakes import Stakes
from chatbot.rules.dice import Roll
from chatbot.rules.game import Game
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.position import OFF, Position
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import NARDE, VARIANTS, Variant
from training.moves import THEIRS, Array, Workspace, board_of, plays, position_of

Player = Callable[[Sequence[Match]], list[Position]]
"""A function that takes many games at once, and returns the position after its play in each."""

_GAMES_PER_BATCH = 50
_DUEL_SEED_OFFSET = 2**40
"""A seed offset that keeps duels' dice distinct from training's, which are seeded by game count."""


class Result(NamedTuple):
    """The result of a duel, from the first player's side."""

    points: Array
    """The points won in each game, with a row of two games for each dice sequence."""

    @property
    def wins(self) -> tuple[float, float]:
        """The share of games won, and its standard error."""
        return _mean_and_error(self.points > 0)

    def __str__(self) -> str:
        return "{} games: wins {:.1%} ± {:.1%}, {:+.3f} ± {:.3f} points a game".format(
            self.points.size, *self.wins, *_mean_and_error(self.points)
        )


def player(name: str, variant: Variant) -> Player:
    """Return the player for a level, an engine or a network file.

    A network file plays at 1 ply, without the bear-off table.
    """
    if name in list(Level):
        name = engines_for(Level(name), variant, has_bgsage=True)[0]
    if name not in list(Engine):
        if not Path(name).is_file():
            raise typer.BadParameter(f"{name} is no level, engine or file.")
        return _one_ply_player(Search(Network.load(Path(name)).estimate))
    engine = Engine(name)
    if engine not in engines_for(Level.MASTER, variant, has_bgsage=True):
        raise typer.BadParameter(f"{name} does not play {variant.name}.")
    judge = jobs.judge_of(engine)
    is_one_ply = engine is not Engine.CHANCE and not judge.move_filters
    return _one_ply_player(judge) if is_one_ply else partial(_play_with_search, engine)


def play_out(players: Pair[Player], variant: Variant, games: int, seed: int = 1) -> Result:
    rules, bar = Ruleset(variant, SESSION, max_cube=1), Console(stderr=True)
    rows: list[tuple[int, ...]] = []
    with Progress(console=bar, transient=True, disable=not bar.is_terminal) as progress:
        for first in progress.track(range(0, games // 2, _GAMES_PER_BATCH), description="Playing"):
            numbers = range(first, min(first + _GAMES_PER_BATCH, games // 2))
            sides = (_play_games(players, opener, rules, seed, numbers) for opener in Seat)
            rows += zip(*sides, strict=True)
    return Result(np.array(rows))


def duel(
    game: Annotated[str, typer.Argument(metavar="|".join(VARIANTS))],
    first: str,
    second: str,
    games: Annotated[int, typer.Option(min=4)] = 1000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Print FIRST's result against SECOND. Each is a level, an engine or a network's file."""
    if game not in VARIANTS:
        raise typer.BadParameter(f"The games are {', '.join(VARIANTS)}.")
    variant = VARIANTS[game]
    print(play_out(Pair(player(first, variant), player(second, variant)), variant, games, seed))


def _play_games(
    players: Pair[Player], seat: Seat, rules: Ruleset, seed: int, numbers: range
) -> list[int]:
    """Play a game for each of `numbers` with `seat` starting. Return the first player's points."""
    dice = {number: np.random.default_rng([seed, _DUEL_SEED_OFFSET + number]) for number in numbers}
    in_progress, points = dict.fromkeys(numbers, rules.variant.start), {}
    while in_progress:
        rolls = [Roll(*dice[number].integers(1, 7, 2).tolist()) for number in in_progress]
        matches = [
            Match(rules, Pair(0, 0), Game(1, position, seat, roll))
            for position, roll in zip(in_progress.values(), rolls, strict=True)
        ]
        for number, after in zip(list(in_progress), players[seat](matches), strict=True):
            in_progress[number] = after.flipped()
            if after.is_won:
                points[number] = matches[0].margin(after) * (1 if seat is Seat.FIRST else -1)
                del in_progress[number]
        seat = seat.other
    return [points[number] for number in numbers]


def _play_with_search(engine: Engine, matches: Sequence[Match]) -> list[Position]:
    choices = (jobs.analyse(engine, match).best.choice for match in matches)
    return [choice.after for choice in choices if isinstance(choice, Play)]


def _one_ply_player(judge: Judge) -> Player:
    """Return a player that makes the bot's 1-ply choice, evaluating all games in one batch."""
    workspace = Workspace.new()

    def choose(matches: Sequence[Match]) -> list[Position]:
        reached: list[Position] = []
        starts, is_narde = [0], matches[0].rules.variant is NARDE
        for match in matches:
            roll, board = match.turn.roll, board_of(match.game.position)
            boards = plays(board, roll.high, roll.low, is_narde, workspace)
            reached += map(position_of, np.roll(boards, THEIRS, axis=1))
            starts.append(len(reached))
        equities = judge.values(reached, Stakes.of(matches[0]).flipped, 1, reached[0]).equities
        # Break ties, as in a decided game, in favour of bearing off more checkers.
        worst = equities - 1e-6 * batches.checkers_of(reached)[:, 1, OFF]
        return [reached[a + worst[a:b].argmin()].flipped() for a, b in pairwise(starts)]

    return choose


def _mean_and_error(values: Array) -> tuple[float, float]:
    """Return the mean and its standard error.

    The two games on one dice sequence are not independent, so the error is computed over row means.
    """
    means = values.mean(axis=1)
    return float(means.mean()), float(means.std(ddof=1) / len(means) ** 0.5)
