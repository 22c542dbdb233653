"""Reading chat messages from standard input, where one person can type as any player."""

import asyncio
import os
import re
import sys
import threading
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from rich.console import Console
from rich.text import Text

from chatbot.adapters.console.outlet import ConsoleOutlet
from chatbot.delivery.club import Club
from chatbot.delivery.outlet import NoDownload
from chatbot.formats.folding import fold
from chatbot.identity import (
    Address,
    Mentions,
    Origin,
    Person,
    Place,
    Platform,
    Upload,
    constant_check,
)
from chatbot.refusal import Refusal
from chatbot.tasks import first_of

_PLACE = Place(Address(Platform.CONSOLE, "terminal"), community="terminal")
_SPEAKER = re.compile(r"\s*([^\W\d]\w*)\s*:(.*)")
_MEMBER = re.compile(r"@(\w+)")
_REVIEW = re.compile(r"/review\s+(.+)")
_GREETING = """\
This is Sheshbesh in a terminal. Begin a line with a name to speak as that player,
and type a button's label to press it. /help lists the commands; Ctrl-D leaves. Try:

    white: /computer

or:

    white: /challenge @black 3
    black: accept"""


class ConsoleAdapter:
    platform = Platform.CONSOLE

    def __init__(self) -> None:
        self._console = Console(soft_wrap=True, highlight=False)
        self._outlet = ConsoleOutlet(self._console)
        self._speaker = "white"

    async def run(self, club: Club) -> None:
        """Serve until the input ends."""
        self._console.print(Text(_GREETING))
        await club.heartbeat.connected(self.platform)
        async with club.serving(self.platform, self._outlet):
            await first_of(self._read_input(club), club.closing.wait())
        self._console.print()

    async def _read_input(self, club: Club) -> None:
        await self._prompt(club)
        async for line in _input_lines():
            if not sys.stdin.isatty():
                self._console.print(Text(line.strip()))
            await self._handle_line(club, line)
            await self._prompt(club)

    async def _prompt(self, club: Club) -> None:
        await club.drain()
        self._console.print(Text(f"\n{self._speaker}> ", "bold"), end="")

    async def _handle_line(self, club: Club, line: str) -> None:
        if spoken := _SPEAKER.match(line):
            self._speaker, line = spoken.groups()
        if not (line := line.strip()):
            return
        origin = Origin(
            uuid4().hex, _person(self._speaker), _PLACE, is_moderator=constant_check(True)
        )
        if (named := _REVIEW.fullmatch(line)) and (upload := _upload(Path(named[1].strip("'\"")))):
            origin, line = replace(origin, upload=upload), "/review"
        if data := self._outlet.button_data(line):
            reply = await club.router.press(origin, data)
        else:
            named = _MEMBER.search(line)
            member = _person(named[1]) if named else None
            pieces = (_person(p) if at % 2 else p for at, p in enumerate(_MEMBER.split(line)))
            origin = replace(origin, mentions=Mentions.typed(pieces))
            reply = await club.router.typed(origin, _MEMBER.sub("", line, count=1), member)
        club.publisher.reply(origin, reply)


def _person(name: str) -> Person:
    return Person(Address(Platform.CONSOLE, fold(name)), name)


def _upload(path: Path) -> Upload | None:
    async def fetch() -> bytes:
        try:
            return await asyncio.to_thread(path.read_bytes)
        except OSError as error:
            raise Refusal(NoDownload.FAILED) from error

    is_file = os.path.isfile(path)  # noqa: PTH113
    return Upload(path.stat().st_size, fetch, path.name) if is_file else None


async def _input_lines() -> AsyncIterator[str]:
    """Yield the lines of standard input, read in a daemon thread so that Ctrl-C is not blocked."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as file:
            for line in file:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
