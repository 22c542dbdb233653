"""Drawing boards: on the event loop or, once that takes much of its time, in a second process.

A thread would not help, because drawing is many short calls that each need the GIL.
"""

import asyncio
import itertools
import logging
import os
import pickle
import signal
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections import deque
from contextlib import suppress

from chatbot.memory import return_free_memory
from chatbot.render.board import render
from chatbot.render.description import BoardPicture

BUSY_SHARE, WINDOW = 0.1, 5
"""The second process starts when drawing has taken this share of so many seconds, in CPU time."""
LONGEST_WAIT = 2
"""The seconds after which the second process is taken to have hung."""
RESTART_AFTER = 60
_COMMAND = sys.executable, "-P", "-m", __name__
_LENGTH_BYTES = 4
_BOARDS_PER_TRIM = 2000

log = logging.getLogger(__name__)


class Drawing:
    """Whatever the second process fails to draw is drawn on the event loop, so no board is lost."""

    def __init__(self) -> None:
        self._busy: asyncio.Event | None = None
        self._window_began = self._spent = 0.0
        self._process: Process | None = None
        """It is set only while the process is ready."""
        self._asked: deque[asyncio.Future[bytes | None]] = deque()

    async def draw(self, picture: BoardPicture) -> bytes:
        """Return the picture as PNG bytes."""
        return await self._draw_in_process(picture) or self._draw_here(picture)

    async def use_process_when_busy(self) -> None:
        """Wait until drawing is busy, and then run the second process until it fails."""
        self._busy = asyncio.Event()
        await self._busy.wait()
        same_imports = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = await asyncio.create_subprocess_exec(
            *_COMMAND, stdin=PIPE, stdout=PIPE, env=same_imports
        )
        try:
            with suppress(asyncio.IncompleteReadError):
                await self._pass_on_answers(process)
            log.warning("The drawing process has stopped, so boards are drawn in the main one")
        finally:
            self._process = None
            _kill(process)
            while self._asked:
                self._answer(None)
            await process.wait()

    async def _pass_on_answers(self, process: Process) -> None:
        assert process.stdout
        await process.stdout.readexactly(_LENGTH_BYTES)
        log.info("Boards are now drawn in a process of their own")
        self._process = process
        while True:
            length = int.from_bytes(await process.stdout.readexactly(_LENGTH_BYTES))
            self._answer(await process.stdout.readexactly(length))

    def _answer(self, png: bytes | None) -> None:
        if not (asked := self._asked.popleft()).cancelled():
            asked.set_result(png)

    async def _draw_in_process(self, picture: BoardPicture) -> bytes | None:
        if not ((process := self._process) and process.stdin):
            return None
        process.stdin.write(pickle.dumps(picture))
        answer: asyncio.Future[bytes | None] = asyncio.Future()
        self._asked.append(answer)
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                return await answer
        except TimeoutError:
            _kill(process)
            return None

    def _draw_here(self, picture: BoardPicture) -> bytes:
        now, cpu = time.monotonic(), time.thread_time()
        if now > self._window_began + WINDOW:
            self._window_began, self._spent = now, 0
        png = render(picture)
        self._spent += time.thread_time() - cpu
        if self._busy and self._spent > BUSY_SHARE * WINDOW and (os.cpu_count() or 1) > 1:
            self._busy.set()
        return png


DRAWING = Drawing()


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


def _serve() -> None:
    """Say that we are ready, with an empty answer. Then draw, until the main process has gone."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # The main process has last boards to send.
        signal.signal(stop, signal.SIG_IGN)
    png = b""
    with suppress(EOFError, BrokenPipeError), os.fdopen(sys.stdout.fileno(), "wb") as answers:
        for drawn in itertools.count():
            answers.write(len(png).to_bytes(_LENGTH_BYTES) + png)
            answers.flush()
            if drawn % _BOARDS_PER_TRIM == 0:
                asyncio.run(return_free_memory())
            png = render(pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    _serve()
