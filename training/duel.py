"""Cubeless games between two engines, with each roll's luck taken out of the result.

Each dice sequence is played once from each side.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from rich.console import Console
from rich.progress import Progress

from chatbot.analysis.levels import Engine, Level, PrLevel, engines_for, level_named
from chatbot.analysis.options import Analysis
from chatbot.engine import batches, jobs, network
from chatbot.engine.batches import Checkers, Indexes, Numbers
from chatbot.engine.network import Network
from chatbot.engine.rollouts import shared_dice
from chatbot.engine.search import DICE, ROLLS, Search, mean_over_rolls, with_every_roll
from chatbot.engine.stakes import Stakes
from chatbot.refusal import Refusal
from chatbot.rules.game import Game
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import VARIANTS, Variant

Player = Callable[[Checkers, Indexes], Checkers]
"""Takes positions and their rolls, as indexes into `ROLLS`, and returns what the opponent faces."""

_GAMES_PER_BATCH = 50
_DUEL_SEED_OFFSET = 2**40
"""A seed offset that keeps duels' dice distinct from those of training and of rollouts."""


class Result(NamedTuple):
    """The result of a duel, from the first player's side."""

    outcomes: Numbers
    """The win and the points, less luck, as means of the two games of each dice sequence."""

    @property
    def wins(self) -> tuple[float, float]:
        """The share of games won, and its standard error."""
        return mean_and_error(self.outcomes[:, 0])

    @property
    def points(self) -> tuple[float, float]:
        return mean_and_error(self.outcomes[:, 1])

    def __str__(self) -> str:
        return "{} games: wins {:.1%} ± {:.1%}, {:+z.3f} ± {:.3f} points a game".format(
            2 * len(self.outcomes), *self.wins, *self.points
        )


class Turns(NamedTuple):
    """One turn of each game that is still running."""

    games: Indexes
    before: Checkers
    rolls: Indexes
    after: Checkers


def cubeless(variant: Variant) -> Stakes:
    return Stakes(Ruleset(variant, SESSION, max_cube=1), (0, 0))


def match_of(checkers: Checkers, roll: int, rules: Ruleset) -> Match:
    return Match(rules, Pair(0, 0), Game(1, batches.position_of(checkers), Seat.FIRST, ROLLS[roll]))


def player(name: str, variant: Variant) -> Player:
    """Return the player for a level, an engine or a network file, which plays as `expert` does."""
    if Path(name).is_file():
        estimate = partial(network.with_tables, Network.load(Path(name)))
        return partial(_play_at_one_ply, Search(estimate), cubeless(variant))
    try:
        level = Engine(name) if name in list(Engine) else level_named(name)
    except Refusal:
        raise typer.BadParameter(f"{name} is no level, engine or file.") from None
    engine = level if isinstance(level, Engine) else engines_for(level, variant, has_bgsage=True)[0]
    if engine not in engines_for(Level.MASTER, variant, has_bgsage=True):
        raise typer.BadParameter(f"{name} does not play {variant.name}.")
    judge, analyse = jobs.judge_of(engine), partial(jobs.analyse, engine)
    if isinstance(level, PrLevel):
        analyse = partial(jobs.analyse_at_pr, engine, pr=level.pr, seed=0)
    elif isinstance(judge, Search) and engine is not Engine.CHANCE and not judge.move_filters:
        return partial(_play_at_one_ply, judge, cubeless(variant))
    return partial(_play_one_by_one, analyse, cubeless(variant).rules)


def play_out(players: Pair[Player], variant: Variant, games: int, seed: int = 1) -> Result:
    bar, rows = Console(stderr=True), []
    with Progress(console=bar, transient=True, disable=not bar.is_terminal) as progress:
        for first in progress.track(range(0, games // 2, _GAMES_PER_BATCH), description="Playing"):
            count = min(_GAMES_PER_BATCH, games // 2 - first)
            opening, replying = (
                _outcomes(turns_of(order, variant, count, seed, first), variant, count)
                for order in (players, Pair(players.second, players.first))
            )
            rows.append((opening - replying + np.array([1, 0])) / 2)
    return Result(np.concatenate(rows))


def turns_of(
    players: Pair[Player], variant: Variant, count: int, seed: int, batch: int = 0
) -> Iterator[Turns]:
    """Play `count` games, which the first player opens."""
    games, boards = np.arange(count), batches.checkers_of([variant.start] * count)
    for turn, rolls in enumerate(shared_dice(_DUEL_SEED_OFFSET + seed, batch, count)):
        after = players[Seat(turn % 2)](boards, rolls[games])
        yield Turns(games, boards, rolls[games], after)
        goes_on = ~batches.is_over(after)
        games, boards = games[goes_on], after[goes_on]
        if not len(games):
            return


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


def mean_and_error(values: Numbers) -> tuple[float, float]:
    return float(values.mean()), float(values.std(ddof=1) / len(values) ** 0.5)


def _outcomes(turns: Iterator[Turns], variant: Variant, count: int) -> Numbers:
    """Return the opener's win and points in each game, less the luck of both sides' rolls."""
    search, stakes = jobs.ROLLOUT_PLAYER, cubeless(variant)
    chances = np.zeros((count, 5))
    for number, (games, before, rolls, after) in enumerate(turns):
        replies = search.replies(*with_every_roll(before), stakes)
        best = replies.chances[replies.best(replies.payoffs(stakes))]
        change = mean_over_rolls(best) - best[np.arange(len(games)) * len(ROLLS) + rolls]
        is_over = batches.is_over(after)
        if is_over.any():
            change[is_over] += search.evaluate(after[is_over], variant)[0]
        if number % 2 == 0:  # These are the chances of the opener's opponent.
            change = batches.flipped(change)
            change[~is_over, batches.WIN] -= 1
        chances[games] += change
    return np.column_stack([chances[:, batches.WIN], stakes.dead_cube_payoff(chances)])


def _play_one_by_one(
    analyse: Callable[[Match], Analysis], rules: Ruleset, boards: Checkers, rolls: Indexes
) -> Checkers:
    matches = (match_of(*turn, rules) for turn in zip(boards, rolls, strict=True))
    plays = (analyse(match).best.choice for match in matches)
    return batches.checkers_of([play.after.flipped() for play in plays if isinstance(play, Play)])


def _play_at_one_ply(search: Search, stakes: Stakes, boards: Checkers, rolls: Indexes) -> Checkers:
    replies = search.replies(boards, DICE[rolls], stakes)
    return replies.reached[replies.best(replies.payoffs(stakes))]
