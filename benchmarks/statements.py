"""What a move costs with its statements on the event loop, and through the async engine.

    python -m benchmarks.statements [--presses 600]

The same presses are made on two clubs in turn, through the router and the publisher. No picture is
drawn and no platform is involved.
"""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import typer

from tests.support.club import TestClub

_PRESSES = "step:1:1:8/5", "undo:1:1:"
_ROUNDS = 10


def _use_async_engine(database: Any) -> None:
    """Send every transaction the way of a long read, and commit those that write."""

    @asynccontextmanager
    async def write(**_options: bool) -> AsyncIterator[Any]:
        async with database.long_read() as tx:
            yield tx
            await tx._connection.commit()

    database.read, database.write = database.long_read, write


async def _measure(folder: str, presses: int) -> list[float]:
    """Return the CPU seconds a press, on the event loop and through the async engine."""
    async with (
        TestClub.open(f"sqlite:///{folder}/direct.db") as direct,
        TestClub.open(f"sqlite:///{folder}/threaded.db") as threaded,
    ):
        clubs, seconds = (direct, threaded), [0.0, 0.0]
        for club in clubs:
            await club.start_match(club.member("Ada"), club.member("Ben"))
        _use_async_engine(threaded.bot.manager.database)
        for _ in range(_ROUNDS):
            for index, club in enumerate(clubs):
                began = time.process_time()
                for number in range(presses // _ROUNDS):
                    await club.member("Ada").sends(_PRESSES[number % 2])
                seconds[index] += time.process_time() - began
        assert direct.board.edits == threaded.board.edits == presses
    return [each / presses for each in seconds]


def main(presses: int = 600) -> None:
    with tempfile.TemporaryDirectory() as folder:
        direct, threaded = asyncio.run(_measure(folder, presses))
    print(f"On the event loop: {direct * 1000:.1f} ms of CPU a press")
    print(
        f"Through the async engine: {threaded * 1000:.1f} ms, {threaded / direct:.1f} times as much"
    )


if __name__ == "__main__":
    typer.run(main)
