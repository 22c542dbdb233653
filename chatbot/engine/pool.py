"""The pool of worker processes, and its priority queue of jobs."""

import asyncio
import heapq
import itertools
import multiprocessing
import os
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessPool

from chatbot.metrics import ENGINE_JOBS
from chatbot.refusal import N_, Reason, Refusal

T = TypeVar("T")

MAX_WAITING = 32
"""The queue limit for each priority. `MOVE` has none, since a match queues at most one move."""
_NICENESS = 10


class Priority(IntEnum):
    MOVE = 0
    QUESTION = 1
    REVIEW = 2
    """A review that somebody is waiting for."""
    BACKGROUND = 3


class Busy(Reason):
    QUEUE = N_("I have too much to analyse just now. Try again in a minute.")


class EngineFailure(Exception):
    """A worker crashed, timed out or raised an exception. The next job gets a new worker."""


class Pool:
    """Runs jobs in worker processes, by priority. Jobs are short, so none is pre-empted.

    Where there are several workers, reviews leave one of them free for moves and questions.
    """

    def __init__(self, size: int, niceness: int = _NICENESS) -> None:
        self.size = size
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._free = list(self._workers)
        self._waiting: list[tuple[Priority, int, asyncio.Future[_Worker]]] = []
        self._arrivals = itertools.count()
        self._reviewing: set[_Worker] = set()
        self._running: set[asyncio.Task[Any]] = set()

    async def run(self, priority: Priority, seconds: float, job: Callable[[], T]) -> T:
        """Run `job` in a worker, with a timeout of `seconds`, and return its result.

        Raises `EngineFailure`, or `Refusal` if the job raises one or the queue is full. If the
        caller is cancelled, a job that has begun runs to its end: stopping it would end its worker.
        """
        queued = sum(
            each is priority and not assigned.done() for each, _, assigned in self._waiting
        )
        if priority is not Priority.MOVE and queued >= MAX_WAITING:
            raise Refusal(Busy.QUEUE)
        assigned: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._arrivals), assigned))
        self._assign_workers()
        try:
            worker = await assigned
        except asyncio.CancelledError:
            if assigned.cancelled():
                self._waiting = sorted(each for each in self._waiting if each[2] is not assigned)
            else:
                self._release(assigned.result())
            raise
        self._running.add(running := asyncio.create_task(worker.run(job, seconds)))
        running.add_done_callback(partial(self._end_job, worker))
        return await asyncio.shield(running)

    def close(self) -> None:
        """Stop the workers, and the jobs that they are running. Any thread may call this."""
        for running in list(self._running):
            running.get_loop().call_soon_threadsafe(running.cancel)
        for worker in self._workers:
            worker.stop()

    def _end_job(self, worker: "_Worker", running: asyncio.Task[Any]) -> None:
        self._running.discard(running)
        if not running.cancelled():
            running.exception()  # The caller may have gone, and asyncio would log it as unseen.
        self._release(worker)

    def _release(self, worker: "_Worker") -> None:
        self._reviewing.discard(worker)
        self._free.append(worker)
        self._assign_workers()

    def _assign_workers(self) -> None:
        while self._waiting and self._free:
            priority, _, assigned = self._waiting[0]
            is_review = priority >= Priority.REVIEW
            if is_review and len(self._reviewing) >= max(self.size - 1, 1) and not assigned.done():
                return
            heapq.heappop(self._waiting)
            if not assigned.done():
                # Reuse the most recent worker, so that a quiet bot never starts a second process.
                assigned.set_result(worker := self._free.pop())
                if is_review:
                    self._reviewing.add(worker)


class _Worker:
    """One worker process, started when it is first needed.

    Each has its own `ProcessPool`, because a killed process can leave a shared pool's pipe locked.
    """

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        self._pool = self._pool or ProcessPool(
            max_workers=1,
            initializer=_init_worker,
            initargs=[self._niceness],
            context=multiprocessing.get_context("spawn"),
        )
        try:
            async with asyncio.timeout(seconds):
                answer: T = await asyncio.wrap_future(self._pool.schedule(job))
        except Refusal:
            raise
        except Exception as failure:
            ENGINE_JOBS.labels("failed").inc()
            await asyncio.to_thread(self.stop)
            raise EngineFailure(f"{type(failure).__name__}: {failure}") from failure
        ENGINE_JOBS.labels("done").inc()
        return answer

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _init_worker(niceness: int) -> None:
    """Limit the worker to one thread, and give it a lower priority than the bot's process."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    with suppress(AttributeError):  # Windows has no such call.
        os.nice(niceness)
