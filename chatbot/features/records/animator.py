"""Drawing replays. Each takes about a second, so they queue for a worker process, one at a time."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from chatbot.engine.engines import JOB_TIMEOUT, Engines
from chatbot.engine.pool import Priority
from chatbot.identity import Address
from chatbot.match.manager import SessionManager
from chatbot.refusal import N_, Reason, Refusal
from chatbot.render.animation import animate
from chatbot.render.description import BoardPicture
from chatbot.routing.services import Service

MOST_WAITING = 8


class ReplayRefused(Reason):
    ONE_AT_A_TIME = N_("I am still drawing your last replay. Ask again when it has come.")
    BUSY = N_("I have too many replays to draw just now. Try again in a minute.")


class Animator(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._askers: set[Address] = set()
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def wait_in_queue(self, asker: Address) -> AsyncIterator[None]:
        """Wait for the asker's turn. Raises `Refusal` if the queue is full or already has them."""
        if asker in self._askers:
            raise Refusal(ReplayRefused.ONE_AT_A_TIME)
        if len(self._askers) >= MOST_WAITING:
            raise Refusal(ReplayRefused.BUSY)
        self._askers.add(asker)
        try:
            async with self._lock:
                yield
        finally:
            self._askers.remove(asker)

    async def gif(self, frames: Sequence[BoardPicture]) -> bytes:
        return await self._engines.pool.run(Priority.REVIEW, JOB_TIMEOUT, partial(animate, frames))
