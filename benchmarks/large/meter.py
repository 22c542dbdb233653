"""The longest stall of the event loop, and the longest hold of the write lock, during some work."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

_TICK = 0.001


class Span(NamedTuple):
    """Milliseconds by three clocks."""

    wall: float = 0
    loop: float = 0
    """The CPU time of the event loop's thread."""
    own: float = 0
    """The CPU time of all threads, since any can keep the GIL, but at most the wall time."""

    @classmethod
    def now(cls) -> "Span":
        return cls(
            time.perf_counter() * 1000, time.thread_time() * 1000, time.process_time() * 1000
        )

    def until(self, end: "Span") -> "Span":
        wall = end.wall - self.wall
        return Span(wall, end.loop - self.loop, min(end.own - self.own, wall))

    def or_longer(self, other: "Span") -> "Span":
        return Span(*map(max, self, other))


class Meter:
    def __init__(self) -> None:
        self.stall = self.lock = self.whole = Span()

    async def watch(self, database: Any) -> None:
        """Time each transaction from when it has the lock until it has been committed.

        A commit in SQLite's thread adds that thread's CPU time to `own`, and not the wait for the
        disk, during which other threads work.
        """
        write, purge = database.write, database.purge_deleted
        writer = time.pthread_getcpuclockid(await database._thread._execute(threading.get_ident))

        def record(start: Span, handed_over: Span | None, writers_time: float) -> None:
            held = start.until(end := Span.now())
            own = start.until(handed_over or end).own
            own += (time.clock_gettime(writer) - writers_time) * 1000
            self.lock = self.lock.or_longer(held._replace(own=min(own, held.wall)))

        @asynccontextmanager
        async def timed_write(**options: bool) -> AsyncIterator[Any]:
            start = handed_over = None
            try:
                async with write(**options) as tx:
                    start, writers_time = Span.now(), time.clock_gettime(writer)
                    yield tx
                    handed_over = Span.now() if options.get("durable", True) else None
            finally:
                if start:
                    record(start, handed_over, writers_time)

        async def timed_purge() -> None:
            start, writers_time = Span.now(), time.clock_gettime(writer)
            await purge()
            record(start, start, writers_time)

        database.write, database.purge_deleted = timed_write, timed_purge

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Measure the block. A stall is the time between two runs of a 1 ms timer."""
        loop, start = asyncio.get_running_loop(), Span.now()
        self.stall = self.lock = Span()
        last = start
        timer: asyncio.TimerHandle

        def tick() -> None:
            nonlocal last, timer
            self.stall, last = self.stall.or_longer(last.until(now := Span.now())), now
            timer = loop.call_later(_TICK, tick)

        timer = loop.call_later(_TICK, tick)
        try:
            yield
        finally:
            timer.cancel()
            self.stall = self.stall.or_longer(last.until(Span.now()))
            self.whole = start.until(Span.now())
