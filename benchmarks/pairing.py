"""How long a Swiss round of 128 takes to pair, and what beginning it costs everybody else.

    python -m benchmarks.pairing

Each result is a seeded coin toss. The baseline for pairing is the library's matching alone, on a
complete graph of 128 with seeded weights. The same tournament is then run through the session
manager on SQLite, where the baseline is the write lock's time for one step of a move.
"""

import asyncio
import gc
import random
import statistics
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import rustworkx

from benchmarks.timing import milliseconds_each, time_writes
from chatbot.features.tournaments import deciding, rounds
from chatbot.features.tournaments.event import MOST_ENTRANTS
from chatbot.features.tournaments.store import events, pairings
from chatbot.match.manager import SessionManager
from chatbot.ranking.systems.field import Field, How, Pairing
from chatbot.ranking.systems.swiss import MOST_ROUNDS, Swiss
from tests.support.club import TestClub

_LENGTHS = 7, MOST_ROUNDS
_SEEDS = range(3)
_EVENT = 1
_TICK = 0.001


def _decided(chance: random.Random, due: Iterable[Pairing]) -> tuple[Pairing, ...]:
    return tuple(each.decided(chance.choice([*each.entrants]), How.PLAYED) for each in due)


def _fields(length: int, seed: int) -> list[Field]:
    """Return the field before each round."""
    chance, fields = random.Random(seed), []
    field = Field(tuple(range(1, MOST_ENTRANTS + 1)), rounds=length)
    while due := Swiss().due(field):
        fields.append(field)
        field = replace(field, pairings=field.pairings + _decided(chance, due))
    assert len(fields) == length
    return fields


def _time_pairing(length: int) -> tuple[float, float, float]:
    """Return the milliseconds of the baseline, of the median round and of the slowest."""
    chance, everybody = random.Random(1), range(MOST_ENTRANTS)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(everybody)
    graph.add_edges_from([(a, b, chance.randrange(10**6)) for a, b in combinations(everybody, 2)])

    def match(_field: Field) -> object:
        return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)

    fields = (field for seed in _SEEDS for field in _fields(length, seed))
    times = [milliseconds_each([field], match, Swiss().due, rounds=3) for field in fields]
    baselines, paired = zip(*times, strict=True)
    return statistics.median(baselines), statistics.median(paired), max(paired)


async def _decide_round(manager: SessionManager, chance: random.Random) -> None:
    async with manager.change() as change:
        event = await events.get(change.tx, _EVENT)
        closed = [await deciding.close_offer(change, event, each) for each in event.undecided]
        await pairings.save(change.tx, _EVENT, *_decided(chance, closed))


async def _begin_round(manager: SessionManager) -> tuple[float, float]:
    """Return the event loop's longest stall in seconds before the lock is taken, and in all."""
    write, stalls, before_lock = manager.database.write, [0.0], 0.0

    def note_lock(**options: bool) -> object:
        nonlocal before_lock
        before_lock = max(*stalls, time.perf_counter() - due)
        return write(**options)

    manager.database.write = note_lock  # type: ignore[assignment, method-assign]
    pairing = asyncio.create_task(rounds.pair_swiss_round(manager, _EVENT))
    while not pairing.done():
        due = time.perf_counter() + _TICK
        await asyncio.sleep(_TICK)
        stalls.append(time.perf_counter() - due)
    await pairing
    manager.database.write = write  # type: ignore[method-assign]
    return before_lock, max(stalls)


async def _time_rounds(folder: str, length: int) -> tuple[float, list[tuple[float, float, float]]]:
    """Return the baseline's seconds, and each later round's lock and its two longest stalls."""
    async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
        ada = club.member("Ada")
        await club.start_match(ada, club.member("Ben"))
        held = time_writes(club.bot.manager.database)
        for press in ("step:1:1:8/5", "undo:1:1:") * 15:
            await ada.sends(press)
        baseline = statistics.median(held)

        await ada.says(f"/tournament create swiss rounds {length}")
        for number in range(MOST_ENTRANTS):
            await club.member(f"P{number}").says("/tournament join")
        await ada.says("/tournament start")
        await club.wait(1)
        await club.restart(connected=False)
        gc.freeze()  # As the bot does once it has started.
        gc.set_threshold(1_000, 10, 100)
        manager, chance, figures = club.bot.manager, random.Random(0), []
        held = time_writes(manager.database)
        for _round in range(length - 1):
            await _decide_round(manager, chance)
            stalls = await _begin_round(manager)
            figures.append((held[-1], *stalls))
            checks = club.sql("SELECT id FROM matches WHERE status = 'offered'")
            assert len(checks) == MOST_ENTRANTS // 2
        return baseline, figures


def main() -> None:
    print("rounds  matching ms  median round ms  slowest round ms  x baseline")
    for length in _LENGTHS:
        baseline, median, slowest = _time_pairing(length)
        print(f"{length:6}{baseline:13.1f}{median:17.1f}{slowest:18.1f}{slowest / baseline:12.1f}")
    print("\nEach is the median round's, and then the worst round's.")
    print(
        "rounds  step's lock ms     lock ms  stall in matching ms  stall in all ms  lock x baseline"
    )
    for length in _LENGTHS:
        with tempfile.TemporaryDirectory() as folder:
            baseline, figures = asyncio.run(_time_rounds(folder, length))
        columns = list(zip(*figures, strict=True))
        lock, matching, whole = (
            f"{statistics.median(each) * 1000:.0f}, {max(each) * 1000:.0f}" for each in columns
        )
        ratio = statistics.median(columns[0]) / baseline
        print(f"{length:6}{baseline * 1000:16.2f}{lock:>12}{matching:>22}{whole:>17}{ratio:17.0f}")


if __name__ == "__main__":
    main()
