"""The real program, with a clock that the storm can set, and a plan for when to kill itself."""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import threading
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from types import SimpleNamespace

from chatbot.delivery.club import Club
from chatbot.match import offers, progress
from chatbot.match.manager import SessionManager
from chatbot.match.store.records import Offer
from chatbot.tasks import first_of
from tests.faults.sabotage import SABOTAGE
from tests.support.forked import FORKS, ForkedBot, fork
from tests.support.process import eventually

HURRIED_CLOCK = 777
"""The seconds of a clock on which a tournament's ready check lasts only `SHORT_READY_CHECK`."""
SHORT_READY_CHECK = 12


class Controls(ctypes.Structure):
    """The memory that the storm shares with each of its processes."""

    _fields_ = (
        ("clock_offset", ctypes.c_double),
        ("must_stop_pages", ctypes.c_bool),
        ("has_stopped_pages", ctypes.c_bool),
    )


class MortalBot(ForkedBot):
    def __init__(self, folder, url, without=None):
        """`without` names an entry of `SABOTAGE`."""
        super().__init__(folder, url)
        self.controls = FORKS.RawValue(Controls)
        self.death = None
        """When the next process kills itself, such as ("before", "move", 3)."""
        self._without, self._pipe = without, folder / "log.pipe"

    @contextmanager
    def logging(self):
        """Copy the log from a pipe, because a process with a full disk cannot write to a file."""
        os.mkfifo(self._pipe)
        pipe, loop = os.open(self._pipe, os.O_RDWR | os.O_NONBLOCK), asyncio.get_running_loop()
        with (self.folder / "log").open("ab", buffering=0) as log:

            def copy():
                with suppress(BlockingIOError):
                    log.write(os.read(pipe, 2**20))

            loop.add_reader(pipe, copy)
            try:
                yield
            finally:
                copy()
                loop.remove_reader(pipe)
                os.close(pipe)

    def add_to_log(self, line):
        with (self.folder / "log").open("a", encoding="utf-8") as log:
            log.write(f"{time.strftime('%Y-%m-%d %X')} {line}\n")

    def kill(self):
        if self._process and self.is_running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    async def exit_status(self):
        """Also end its workers, which would otherwise finish their imports first."""
        status = await super().exit_status()
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        return status

    async def _launch(self, variables):
        prepare = partial(_prepare, self.controls, self.death, self._without)
        return fork(self.folder, self._arguments, variables, [self._pipe] * 2, prepare)


def _prepare(controls, death, without):
    os.setpgid(0, 0)
    threading.Thread(target=_die_with_the_storm, daemon=True).start()
    _offset_the_clock(controls)
    _let_pages_stop(controls)
    _shorten_ready_checks()
    if death:
        _die_at_commit(*death)
    if without:
        SABOTAGE[without]()


def _die_with_the_storm():
    multiprocessing.parent_process().join()
    os.killpg(os.getpid(), signal.SIGKILL)


def _offset_the_clock(controls):
    """The log keeps the true time."""
    logging.time, true_time = SimpleNamespace(**vars(time)), time.time
    time.time = lambda: true_time() + controls.clock_offset
    defaults = SessionManager.__init__.__defaults__
    SessionManager.__init__.__defaults__ = tuple(
        time.time if each is true_time else each for each in defaults
    )


def _shorten_ready_checks():
    real_lifetime = offers.lifetime

    def lifetime(offer, terms):
        is_short = offer is Offer.ROUND and terms.clock.seconds == HURRIED_CLOCK
        return SHORT_READY_CHECK if is_short else real_lifetime(offer, terms)

    offers.lifetime = lifetime


def _let_pages_stop(controls):
    """Stop serving the pages on request, as if a separate process with that role had stopped."""
    real_serve = Club.serve_sites

    async def serve_sites(club):
        while not club.closing.is_set():
            await eventually(lambda: not controls.must_stop_pages, None, 0.1)
            controls.has_stopped_pages = False
            await first_of(
                real_serve(club), eventually(lambda: controls.must_stop_pages, None, 0.1)
            )
            controls.has_stopped_pages = controls.must_stop_pages

    Club.serve_sites = serve_sites


def _die_at_commit(moment, kind, left):
    """Die just `before` or `after` the commit of so many a `move`, `result` or other `change`."""
    real_change, real_finish = SessionManager.change, progress.finish

    async def finish(change, *arguments):
        change.has_result = True
        return await real_finish(change, *arguments)

    def counts(made):
        if kind == "change":
            return bool(made.touched) and not made.played
        return bool(made.played) if kind == "move" else hasattr(made, "has_result")

    @asynccontextmanager
    async def change(manager, **options):
        nonlocal left
        async with real_change(manager, **options) as made:
            yield made
            left -= counts(made)
            is_fatal = left == 0
            if is_fatal and moment == "before":
                os.kill(os.getpid(), signal.SIGKILL)
        if is_fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    SessionManager.change, progress.finish = change, finish
