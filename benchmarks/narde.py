"""The shipped long narde network against a plain one and the weaker levels, and its speed.

python -m benchmarks.narde [GAMES [DEEP_GAMES]]

The first run trains the plain network, which takes 8 minutes or more, and keeps it in `build`.
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import milliseconds_each
from chatbot.analysis.levels import Engine
from chatbot.api import NARDE, Match, Pair, Ruleset, Seat
from chatbot.engine import network
from chatbot.engine.jobs import analyse
from chatbot.rules.game import Game
from training.duel import play_out, player
from training.train import train

_PLAIN = Path("build/plain.npz")
_PLAIN_GAMES = 340_000


def main(games: int = 4000, deep_games: int = 400) -> None:
    train("narde", _PLAIN_GAMES, _PLAIN, wide=128, middle=0, plain=True, seed=2)
    _speeds()
    for first, second, count in (
        (str(network.FOLDER / "narde.npz"), str(_PLAIN), games),
        ("expert", "medium", games),
        (str(_PLAIN), "medium", games),
        ("expert", "hard", deep_games),
        ("master", str(_PLAIN), deep_games),
    ):
        result = play_out(Pair(player(first, NARDE), player(second, NARDE)), NARDE, count)
        print(f"{Path(first).name:10} against {Path(second).name:10} {result}", flush=True)


def _speeds() -> None:
    matches = [
        Match(Ruleset(NARDE, 5), Pair(0, 0), Game(1, turn.start, Seat.FIRST, turn.roll))
        for turn in corpus.turns(NARDE)[::3]
    ]
    engines = [Engine.HEURISTIC, Engine.LOOKAHEAD, Engine.NETWORK, Engine.DEEP_NETWORK]
    times = milliseconds_each(matches, *(partial(_answer, each) for each in engines), rounds=1)
    print(f"{len(matches)} turns from {corpus.SOURCE}")
    for engine, mean in zip(engines, times, strict=True):
        print(f"{engine:14}{mean:7.1f} ms a play, {mean / times[0]:5.1f} x medium", flush=True)


def _answer(engine: Engine, match: Match) -> None:
    analyse(engine, replace(match))  # A copy, which has not listed its plays yet.


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
