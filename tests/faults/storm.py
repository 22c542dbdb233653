"""Matches on both platforms, while the process is killed again and again."""

import asyncio
import itertools
import os
import random
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.faults.table import Table
from tests.support.process import Bot, eventually

_MORTAL = [sys.executable, str(Path(__file__).with_name("mortal.py"))]
_KILLS = (
    "before move",
    "after move",
    "after a send",
    "before result",
    "after result",
    "at any moment",
)
_TABLES_A_PLATFORM = 3
_ANSWER_WITHIN = 3


class Storm:
    """The seed fixes what is tried. The dice, and who comes first, differ from run to run."""

    def __init__(self, folder, url, discord, telegram, seed):
        self.bot = Bot(folder, url, command=_MORTAL)
        self.discord, self.telegram, self.seed = discord, telegram, seed
        self.counts = Counter()
        self.life = None
        """When the process that is listening began to."""
        self.is_over = False
        self._lives, self._numbers = [], itertools.count(1)
        for chat in (discord, telegram):
            chat.hurry()
            chat.waits = False

    def total(self, kind):
        return sum(count for (each, _name), count in self.counts.items() if each == kind)

    async def blow(self, kills, events):
        """Raises `AssertionError` at the first check that breaks."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._kill(kills, events))
                for chat in [self.discord, self.telegram] * _TABLES_A_PLATFORM:
                    group.create_task(self._play(chat))
            await asyncio.sleep(_ANSWER_WITHIN)
            await self._stop()
        finally:
            await self.bot.stop(signal.SIGKILL)
        self._check_answers()
        assert self.discord.faults == self.telegram.faults == []
        assert "Traceback" not in self.bot.log, self.bot.log
        assert "secret" not in self.bot.log

    async def _play(self, chat):
        await eventually(lambda: self.life, 60)
        while not self.is_over:
            await Table(self, chat, next(self._numbers)).play()

    async def _kill(self, kills, events):
        choose = random.Random(self.seed)
        for number, how in zip(range(kills), itertools.cycle(_KILLS), strict=False):
            if number % 10 == 3:
                await self._start()
                await asyncio.sleep(choose.uniform(0, 2))
                await self._stop()
            await self._live_and_die(how, choose)
            self.counts["kill", how] += 1
        await self._start()
        await asyncio.sleep(1)
        await eventually(lambda: self.total("fault") >= events, None)
        self.is_over = True

    async def _live_and_die(self, how, choose):
        if how.endswith(("move", "result")):
            await self._start(DEATH=f"{how} {choose.randint(1, 25) if 'move' in how else 1}")
        else:
            await self._start()
            await asyncio.sleep(choose.uniform(0, 2))
            if how == "after a send":
                choose.choice([self.discord, self.telegram]).after_write = self._strike
            else:
                self._strike()
        assert await self.bot.exit_status() == -signal.SIGKILL, self.bot.log
        self.discord.after_write = self.telegram.after_write = lambda request: None
        self._end_life()

    def _strike(self, _request=None):
        with suppress(ProcessLookupError):
            os.kill(self.bot.pid, signal.SIGKILL)

    async def _start(self, **settings):
        """Telegram's backlog may kill it before it has reached Discord."""
        self.discord.sessions.clear()
        self.discord.is_listening = False
        settings["USE_BGSAGE"] = "false"  # Its trial would take a worker at every start.
        await self.bot.start(**self.discord.environment, **self.telegram.environment, **settings)
        await eventually(lambda: self.discord.is_listening or not self.bot.is_running, 60)
        self.life = time.monotonic()

    async def _stop(self):
        self._end_life()
        asked = time.monotonic()
        assert await self.bot.stop() == 0, self.bot.log
        assert time.monotonic() - asked < 10
        self.counts["stop", "SIGTERM"] += 1

    def _end_life(self):
        self._lives.append((self.life, time.monotonic()))
        self.life = None

    def _check_answers(self):
        """Telegram keeps a press for the next process. Discord waits three seconds for one."""
        assert set(self.telegram.presses) == set(self.telegram.toasts)
        owed = [
            press
            for press in self.discord.interactions.values()
            if any(born <= press.created <= died - _ANSWER_WITHIN for born, died in self._lives)
        ]
        assert owed
        assert [press for press in owed if not press.acknowledged] == []
        self.counts["answered", "Telegram"] = len(self.telegram.presses)
        self.counts["answered", "Discord"] = len(owed)
