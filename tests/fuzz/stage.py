"""A club in the middle of things, which every input finds in the same state."""

import asyncio
import itertools
import logging
import shutil
import sqlite3
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from chatbot.db.opening import Location, migrate
from chatbot.features.rollouts import runner
from chatbot.messages.text import plain
from tests.features.webstudy.studies import play_short_match
from tests.fuzz.properties import require_showable
from tests.fuzz.target import listed
from tests.support.club import WORKER, TestClub
from tests.support.limits import require_within_limits
from tests.support.puzzles import Inventing

RUNNING = 2
"""Ada is to play 3-1 against Ben in this match. Match 1 is over, and has been reviewed."""

_HISTORY = """
    Ada /review 1 | Ada /tournament create swiss "Cup" | Ada /tournament join | Ben /tournament join
    Ada /league create | Ada /league join | Ben /league join | Ada /league start
    Ada /ladder create | Ada /ladder join | Ben /ladder join | Ada /daily on | Ada /puzzle
    Ben /challenge tavla 3 | Ben /computer easy narde
"""
_FIRST_EVENT = 1000
"""An event with the id of one in the history would be taken for a repeat."""


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


class Stage:
    """Open it as a context manager. The club is copied afresh after any input that changes it."""

    def __init__(self, *, has_pages=False):
        self._has_pages, self._errors = has_pages, _Errors()

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            self._file, self._original = folder / "club.db", folder / "original.db"
            self._loop = stack.enter_context(asyncio.Runner(loop_factory=asyncio.new_event_loop))
            self._open = AsyncExitStack()
            logging.getLogger().addHandler(self._errors)
            stack.callback(logging.getLogger().removeHandler, self._errors)
            stack.callback(WORKER.close)
            stack.callback(lambda: self._loop.run(self._open.aclose()))
            stack.enter_context(patch.object(runner, "SECONDS", 0))  # No rollout is waited for.
            migrate(Location.of(f"sqlite:///{self._file}"))
            self._loop.run(self._prepare())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_details):
        self._stack.close()

    def run(self, act, *arguments):
        """Return what `act` returns. Raises what the bot logged, or if a screen would not fit."""
        return self._loop.run(self._run(act(*arguments)))

    def member(self, name):
        """Ada is the moderator, and Cem is in nothing."""
        member = self.club.member(name, name.lower())
        member.moderates = name == "Ada"
        return member

    def changed_tables(self):
        if self._data_version() == self._version:
            return set()
        changed = {name for name, rows in self._tables().items() if rows != self._at_first[name]}
        return changed - {"heartbeats"}

    async def _run(self, acting):
        screens = self.club.outlet.screens
        screens.clear()
        try:
            result = await acting
            for record in self._errors.records:
                raise record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())
            for screen in screens:
                require_showable(plain(screen.text))
                require_within_limits(screen, self.club.outlet.room)
            return result
        finally:
            screens.clear()
            if self._errors.records or self.changed_tables():
                await self._reopen()
            self._errors.records.clear()

    async def _prepare(self):
        await self._start()
        ada, ben = self.member("Ada"), self.member("Ben")
        await play_short_match(self.club, ada, ben)
        await self.club.start_match(ada, ben, "5 daily unrated")
        for line in listed(_HISTORY):
            name, text = line.split(maxsplit=1)
            await self.member(name).says(text)
        if self._has_pages:
            await ada.link(RUNNING)  # The first link stores her key.
        self.screens, self._messages = list(self.club.outlet.screens), self.club.messages
        with closing(sqlite3.connect(self._original)) as copy:
            self._reader.backup(copy)
        await self._reopen()

    async def _reopen(self):
        await self._open.aclose()
        for file in self._file.parent.glob("club.db*"):
            file.unlink()
        shutil.copy(self._original, self._file)
        await self._start(self._messages)

    async def _start(self, messages=()):
        club = self.club = TestClub(f"sqlite:///{self._file}")
        club.engines, club.outlet.messages = Inventing(wants_bgsage=False), list(messages)
        club.event_ids = itertools.count(_FIRST_EVENT if messages else 1)
        self._open.callback(club.sql.engine.dispose)
        await self._open.enter_async_context(club._running)
        await (club.turn_on_pages() if self._has_pages else club.restart())
        self._reader = self._open.enter_context(closing(sqlite3.connect(self._file)))
        self._version, self._at_first = self._data_version(), self._tables()

    def _data_version(self):
        return self._reader.execute("PRAGMA data_version").fetchone()

    def _tables(self):
        read = self._reader.execute
        names = [name for (name,) in read("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: read(f'SELECT * FROM "{name}"').fetchall() for name in names}
