"""Starting, repeating, pacing and cancelling asyncio tasks."""

import asyncio
import logging
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, ClassVar, NoReturn, TypeVar

T = TypeVar("T")

log = logging.getLogger(__name__)
_SLICE = 0.004
"""The seconds for which `gradually` keeps the event loop at a time."""
_DISCARDED_AT_ONCE = 500


async def first_of(*awaitables: Awaitable[T]) -> T:
    """Return the result of whichever ends first, after cancelling and awaiting the others."""
    tasks = [asyncio.ensure_future(each) for each in awaitables]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel(*tasks)
    return next(task for task in tasks if task in done).result()


async def cancel(*tasks: asyncio.Future[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def repeat(job: Callable[[], Awaitable[object]], seconds: float, doing: str) -> NoReturn:
    """Run a job for ever, pausing between runs. A failure is logged, and the loop continues."""
    while True:
        try:
            await job()
        except Exception:
            log.exception("Cannot %s, and will try again", doing)
        await asyncio.sleep(seconds)


async def gradually(items: Iterable[T]) -> list[T]:
    """Collect what a slow iterator yields, and let other tasks run every few milliseconds."""
    collected, pause_at = [], time.perf_counter() + _SLICE
    for item in items:
        collected.append(item)
        if time.perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = time.perf_counter() + _SLICE
    return collected


async def discard_gradually(items: list[Any]) -> None:
    """Empty a list with pauses. Freeing thousands of large objects at once is a stall too."""
    while items:
        del items[-_DISCARDED_AT_ONCE:]
        if items:
            await asyncio.sleep(0)


async def in_thread(work: Callable[..., T], *arguments: Any) -> T:
    """Run long Python code in a thread that gives way to the event loop at once."""
    with _QuickSwitching():
        return await asyncio.to_thread(work, *arguments)


class _QuickSwitching:
    """Shortens the wait for the interpreter's lock while any block of this kind runs.

    The event loop gives that lock up for each SQL statement and each row. At the usual interval, a
    busy thread would keep it for 5 ms every time, and a move would take a third of a second.
    """

    _INTERVAL, _USUAL = 0.00005, sys.getswitchinterval()
    _blocks: ClassVar[int] = 0

    def __enter__(self) -> None:
        _QuickSwitching._blocks += 1
        sys.setswitchinterval(self._INTERVAL)

    def __exit__(self, *_failure: object) -> None:
        _QuickSwitching._blocks -= 1
        if not self._blocks:
            sys.setswitchinterval(self._USUAL)


class BackgroundTasks:
    """Tasks that run without being awaited, and can be waited for or cancelled together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self.track(asyncio.create_task(coroutine))

    def track(self, task: asyncio.Task[None] | None) -> None:
        if task:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for the tasks that have been started, for at most `seconds` if that is given."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    async def cancel_all(self) -> None:
        await cancel(*self._tasks)


class Pacer:
    """Runs `turn` blocks one at a time, with pauses so that they take only `share` of the time."""

    def __init__(self, share: float) -> None:
        self._share, self._turns, self._free_at = share, asyncio.Lock(), 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._turns:
            await asyncio.sleep(self._free_at - time.monotonic())
            started = time.monotonic()
            try:
                yield
            finally:
                self._free_at = started + (time.monotonic() - started) / self._share
