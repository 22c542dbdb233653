"""Each engine's strength and speed on real decisions, judged by gnubg at 2-ply.

python -m benchmarks.levels [POSITIONS]
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a worker.

import random
import statistics
import sys
import time
from dataclasses import replace

from benchmarks import corpus, gnubg
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import CubeAction
from chatbot.api import Match, Phase
from chatbot.engine import bear_off
from chatbot.engine.jobs import analyse
from chatbot.rules.position import CHECKERS

Judged = list[tuple[Match, gnubg.Equities]]


def main(count: int = 1000) -> None:
    decisions = [decided.match for _, decided in corpus.real_decisions()]
    unforced = [match for match in decisions if match.game.roll and len(match.turn.plays) > 1]
    random.Random(1).shuffle(unforced)
    plays, cpu = _judged(unforced[: count * 5 // 4])
    plays = [each for each in plays if _spread(each[1]) >= 0.001][:count]
    cubes = _close_cubes([m for m in decisions if m.game.phase is Phase.ROLL and m.rules.length])
    print(f"{len(plays)} plays and {len(cubes)} cube decisions at match scores, {corpus.SOURCE}")
    print(f"gnubg at 2-ply: {cpu * 1000:.0f} ms of CPU a play")
    start = time.process_time()
    for off in (1, CHECKERS):
        bear_off.rolls_until(off=off)
    bear_off.two_sided()
    print(f"The bear-off tables, which a worker makes once: {time.process_time() - start:.1f} s\n")
    print(
        f"{'engine':14}{'PR':>14}{'mean ms':>10}{'x gnubg':>9}{'most ms':>9}{'cube loss':>11}",
        end="",
    )
    print(f"{'PR gained':>16}")
    weaker: list[float] = []
    for engine in Engine:
        analyse(engine, plays[0][0])
        losses, seconds = _faced(engine, plays)
        mean, cube_losses = statistics.mean(seconds), _faced(engine, cubes)[0]
        print(
            f"{engine:14}{_pr(losses)}{mean * 1000:10.1f}{mean / cpu:9.2f}"
            f"{max(seconds) * 1000:9.0f}{statistics.mean(cube_losses):11.4f}",
            _pr([a - b for a, b in zip(weaker, losses, strict=True)]) if weaker else "",
            flush=True,
        )
        weaker = losses


def _pr(losses: list[float]) -> str:
    error = statistics.stdev(losses) / len(losses) ** 0.5
    return f"{500 * statistics.mean(losses):7.2f} ±{500 * error:5.2f}"


def _judged(matches: list[Match]) -> tuple[Judged, float]:
    equities, cpu = gnubg.hints(matches)
    return list(zip(matches, equities, strict=True)), cpu


def _close_cubes(matches: list[Match]) -> Judged:
    """The doubles that a PR counts, and the answer to each of them that is right to give."""
    judged = _judged(matches)[0]
    doubles = [m for m, of in judged if gnubg.loss(of, CubeAction.DOUBLE) == 0 and _spread(of)]
    close = [
        (match, of)
        for match, of in judged
        if match in doubles or (0.001 <= _spread(of) < 0.2 and max(of.values()) > -0.9)
    ]
    return close + _judged([replace(m, game=replace(m.game, doubled=True)) for m in doubles])[0]


def _faced(engine: Engine, judged: Judged) -> tuple[list[float], list[float]]:
    losses, seconds = [], []
    for match, equities in judged:
        start = time.process_time()
        choice = analyse(engine, replace(match)).best.choice
        seconds.append(time.process_time() - start)
        losses.append(gnubg.loss(equities, choice))
    return losses, seconds


def _spread(equities: gnubg.Equities) -> float:
    return max(equities.values()) - min(equities.values())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
