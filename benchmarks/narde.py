"""Long narde's `expert` against the first release's and against `master`, and their speed.

python -m benchmarks.narde [GAMES [DEEP_GAMES]]
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import milliseconds_each
from chatbot.analysis.levels import Engine
from chatbot.api import NARDE, Match, Pair, Ruleset, Seat
from chatbot.engine.jobs import analyse
from chatbot.rules.game import Game
from training.duel import play_out, player

_FIRST_RELEASE = "c31455f"


def main(games: int = 2000, deep_games: int = 300) -> None:
    _speeds()
    for first, second, count in (
        ("expert", first_network(), games),
        ("expert", "medium", games // 10),
        ("master", "expert", deep_games),
    ):
        result = play_out(Pair(player(first, NARDE), player(second, NARDE)), NARDE, count)
        print(f"{first:10} against {Path(second).stem:10} {result}", flush=True)


def first_network() -> str:
    """Write the first release's network from git's history into `build`, and return its path."""
    path, name = Path(f"build/{_FIRST_RELEASE}.npz"), "chatbot/engine/networks/narde.npz"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(subprocess.check_output(["git", "show", f"{_FIRST_RELEASE}:{name}"]))
    return str(path)


def _speeds() -> None:
    matches = [
        Match(Ruleset(NARDE, 5), Pair(0, 0), Game(1, turn.start, Seat.FIRST, turn.roll))
        for turn in corpus.turns(NARDE)[::12]
    ]
    engines = [Engine.HEURISTIC, Engine.LOOKAHEAD, Engine.NETWORK, Engine.DEEP_NETWORK]
    for match in matches:  # The tables and the networks are loaded before the timing.
        _answer(Engine.NETWORK, match)
    times = milliseconds_each(matches, *(partial(_answer, each) for each in engines), rounds=1)
    print(f"{len(matches)} turns from {corpus.SOURCE}")
    for engine, mean in zip(engines, times, strict=True):
        print(f"{engine:14}{mean:7.1f} ms a play, {mean / times[0]:5.1f} x medium", flush=True)


def _answer(engine: Engine, match: Match) -> None:
    analyse(engine, replace(match))  # A copy, which has not listed its plays yet.


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
