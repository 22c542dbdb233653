"""Reading a chat's lines from standard input, where one person can speak as anybody."""

import asyncio
import re
import sys
import threading
from collections.abc import AsyncIterator
from uuid import uuid4

from rich.console import Console
from rich.text import Text

from chatbot.adapters.console.outlet import ConsoleOutlet
from chatbot.delivery.club import Club
from chatbot.formats.folding import fold
from chatbot.identity import Address, Origin, Person, Place, Platform, known_to_be

_PLACE = Place(Address(Platform.CONSOLE, "terminal"), community="terminal")
_SPEAKER = re.compile(r"\s*([^\W\d]\w*)\s*:(.*)")
_MEMBER = re.compile(r"@(\w+)")
_GREETING = """\
This is Sheshbesh in a terminal. Begin a line with a name to speak as that player,
and type a button's label to press it. /help lists the commands; Ctrl-D leaves. Try:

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
        await club.sweeper.connected(self.platform)
        async with club.serving(self.platform, self._outlet):
            await self._prompt(club)
            async for line in _input_lines():
                if not sys.stdin.isatty():
                    self._console.print(Text(line.strip()))
                await self._hear(club, line)
                await self._prompt(club)
        self._console.print()

    async def _prompt(self, club: Club) -> None:
        await club.publisher.drain()
        self._console.print(Text(f"\n{self._speaker}> ", "bold"), end="")

    async def _hear(self, club: Club, line: str) -> None:
        if spoken := _SPEAKER.match(line):
            self._speaker, line = spoken.groups()
        if not (line := line.strip()):
            return
        origin = Origin(uuid4().hex, _person(self._speaker), _PLACE, is_moderator=known_to_be(True))
        if data := self._outlet.button_data(line):
            reply = await club.router.press(origin, data)
        else:
            named = _MEMBER.search(line)
            member = _person(named[1]) if named else None
            reply = await club.router.typed(origin, _MEMBER.sub("", line, count=1), member)
        club.publisher.reply(origin, reply)


def _person(name: str) -> Person:
    return Person(Address(Platform.CONSOLE, fold(name)), name)


async def _input_lines() -> AsyncIterator[str]:
    """Read in a daemon thread, so that waiting for a line does not hold up Ctrl-C."""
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
