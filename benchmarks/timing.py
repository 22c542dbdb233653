"""CPU time for each item of some work."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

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
