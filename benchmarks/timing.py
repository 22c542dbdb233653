"""CPU time for each item of some work, and the time for which the write lock is held."""

import statistics
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

T = TypeVar("T")


def milliseconds_each(
    items: Sequence[T], *works: Callable[[T], object], rounds: int = 5
) -> list[float]:
    """Each work's mean over `items`, in its median round. They take turns, to share any noise."""
    means: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, means, strict=True):
            start = time.process_time()
            for item in items:
                work(item)
            taken.append((time.process_time() - start) * 1000 / len(items))
    return [statistics.median(taken) for taken in means]


def time_writes(database: Any) -> list[float]:
    """Return a list that gets the seconds for which each write transaction held the lock."""
    write, held = database.write, []

    @asynccontextmanager
    async def timed(**options: bool) -> AsyncIterator[Any]:
        async with write(**options) as tx:
            start = time.perf_counter()
            yield tx
        held.append(time.perf_counter() - start)

    database.write = timed
    return held
