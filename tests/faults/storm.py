"""The bot's process, the scenes that use it, and the record of the faults that they suffer."""

import asyncio
import itertools
import signal
import socket
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from math import inf

from chatbot.db.opening import Location, migrate, open_database
from chatbot.match.store import boards
from chatbot.match.views.outgoing import draw_board
from chatbot.messages.screen import Layout
from chatbot.render.board import render
from tests.faults import databases, records
from tests.faults.mortal import MortalBot
from tests.faults.oracle import Fault, Kind
from tests.faults.platforms import Discord, Telegram
from tests.support.databases import Sql, new_database
from tests.support.process import eventually

_LONGEST_START = 120
_BUSY = 0.5
"""If the test's own loop is held up for so many seconds, the machine is too busy to be calm."""


class Storm:
    """The seed fixes what is tried. The dice, and who comes first, differ from run to run."""

    def __init__(self, folder, seed):
        self.folder, self.seed = folder, seed
        self.discord, self.telegram = self.chats = Discord(self), Telegram(self)
        self.numbers = itertools.count(1)
        self.counts, self.figures = Counter(), defaultdict(list)
        self.scenes = set()
        self.faults = []
        """Those that reach beyond one scene. Each scene also has its own list."""
        self.final_rows, self.final_pictures = set(), {}
        self.stepped_at = -inf
        """When the host's clock was last set, or infinity if it is about to be."""
        self.is_steady = True
        """Whether the process will live for long enough to start an engine."""
        self.is_over = False
        self.has_told_of_database = False
        self._down = {}
        self._stack = AsyncExitStack()

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, seed=1, without=None):
        """Yield a storm whose bot has yet to be started."""
        storm = cls(folder, seed)
        async with storm._stack as stack:
            for chat in storm.chats:
                await stack.enter_async_context(chat.running())
            # While the bot is down, this keeps other programs from taking its port.
            holder = stack.enter_context(socket.socket())
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", 0))
            storm._port = holder.getsockname()[1]
            migrate(Location.of(url := storm.new_database()))
            storm.bot = MortalBot(folder, url, without)
            storm.use_database(url)
            stack.enter_context(storm.bot.logging())
            stack.callback(asyncio.create_task(storm._notice_busy_machine()).cancel)
            storm._mark_down()
            try:
                yield storm
            finally:
                await storm.bot.stop(signal.SIGKILL)

    def total(self, kind):
        return sum(count for (each, _name), count in self.counts.items() if each == kind)

    def sql(self, query, *values):
        return self.bot.sql(query, *values)

    def new_database(self):
        (folder := self.folder / f"database-{next(self.numbers)}").mkdir()
        return self._stack.enter_context(new_database(folder))

    def use_database(self, url):
        self.bot.sql.engine.dispose()
        self.bot.url, self.bot.sql = url, Sql(url)
        self._stack.callback(self.bot.sql.engine.dispose)
        databases.prepare(self.bot.sql)

    # Faults

    def begin_fault(self, kind, platform=None, began=None):
        self.faults.append(fault := Fault(kind, began or time.monotonic(), platform=platform))
        for scene in self.scenes:
            scene.suffer(fault)
        return fault

    def note(self, kind, began, platform=None):
        """Record a fault that has just ended."""
        self.begin_fault(kind, platform, began).end(time.monotonic())

    def hear(self, text):
        """Take note if a member is told that the database has failed, as a busy one can."""
        if "cannot reach my records" not in text:
            return
        self.has_told_of_database, now = True, time.monotonic()
        if not any(
            each.kind is Kind.DATABASE and each.settled > now for each in self.faults[-200:]
        ):
            self.note(Kind.DATABASE, now)
            self.counts["busy", "database failures told of outside an outage"] += 1

    async def _notice_busy_machine(self):
        while True:
            asleep = time.monotonic()
            await asyncio.sleep(0.1)
            if time.monotonic() - asleep > _BUSY:
                self.note(Kind.DELAY, asleep)
                self.counts["busy", "stalls of the test's own process"] += 1

    # The process

    @property
    def is_up(self):
        return not self._down

    async def launch(self, death=None):
        self.discord.sessions.clear()
        self.discord.is_listening = self.telegram.is_listening = False
        self.bot.death = death
        await self.bot.start(
            **self.discord.environment,
            **self.telegram.environment,
            PUBLIC_URL=f"http://127.0.0.1:{self._port}",
            HTTP_PORT=str(self._port),
        )

    async def start(self, death=None):
        """Return once the process has reached both platforms, or has died on the way."""

        async def await_arrival(chat):
            await chat.until(lambda: chat.is_listening, None)
            self._down.pop(chat).end(time.monotonic())

        await self.launch(death)
        arrivals = [asyncio.create_task(await_arrival(chat)) for chat in self.chats]
        try:
            await eventually(lambda: self.is_up or not self.bot.is_running, _LONGEST_START, 0.02)
        finally:
            for arrival in arrivals:
                arrival.cancel()
        assert death or self.is_up, self.bot.log[-3000:]

    async def kill(self):
        self.bot.kill()
        await self._await_exit(-signal.SIGKILL)

    async def stop(self):
        await self.bot.stop()
        await self._await_exit(0)
        self.counts["stop", "SIGTERM"] += 1

    async def _await_exit(self, status):
        assert await self.bot.exit_status() == status, self.bot.log[-3000:]
        self._mark_down()

    def _mark_down(self):
        for chat in self.chats:
            if chat not in self._down:
                self._down[chat] = self.begin_fault(Kind.DOWN, chat.name)

    # Checks

    def check_records(self):
        self.final_rows = records.check(self.bot.sql, self.final_rows)
        for chat in self.chats:
            used = {room for scene in self.scenes for room in scene.rooms}
            chat.forget_chats(lambda room, used=used: room not in used)

    async def finish(self):
        """Stop the bot, and make the checks that need the whole run."""
        await self.telegram.await_backlog()
        await self.stop()
        self.check_records()
        if self.bot.sql.location.is_sqlite:
            assert self.sql("PRAGMA integrity_check") == [("ok",)]
        await self._check_final_pictures()
        for chat in self.chats:
            chat.check()
            chat.check_answers(self.faults)
            self.counts.update({(chat.name, name): count for name, count in chat.counts.items()})
        log = self.bot.log
        assert "Traceback" not in log, log[max(log.find("Traceback") - 300, 0) :][:6000]
        assert "secret" not in log

    async def _check_final_pictures(self):
        async with open_database(self.bot.url) as database, database.read() as tx:
            for (match, number), picture in self.final_pictures.items():
                [board] = (each for each in await boards.of_match(tx, match) if each.id == number)
                screen, _stored = await draw_board(tx, board, Layout(5, 5), time.time())
                assert picture == render(screen.picture), f"match {match}"
