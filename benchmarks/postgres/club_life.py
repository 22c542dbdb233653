"""What a club does beside its turns. Each of these takes the lock that turns only share."""

import asyncio
import itertools
import random
from collections import Counter
from typing import Any

from tests.support.discord_wire import GUILD
from tests.support.process import eventually
from tests.support.standin import User

_LEAGUE, _SIZE = 700_000_001, 20
_IMPORTS = 710_000_000
_SEEKERS = 720_000_000
_DIRECTOR = User(730_000_000, "Director")
_RESULTS_A_FILE = 1000


class ClubLife:
    """Each second, two players join the queue and a league gets a result. Each 20, an import."""

    def __init__(self, chat: Any) -> None:
        self._chat = chat
        self._members = [User(_LEAGUE + 1 + at, f"Member{at:02}") for at in range(_SIZE)]
        self.done: Counter[str] = Counter()
        chat.moderators.add(_DIRECTOR.id)
        chat.guilds[_LEAGUE] = GUILD + 1

    async def open_league(self) -> None:
        await self._direct("league", action="create", options="3 divisions 1")
        for member in self._members:
            await self._command(member, "league", _LEAGUE, action="join")
        await self._direct("league", action="start")

    async def go_on(self) -> None:
        await asyncio.gather(self._queue(), self._league(), self._imports())

    async def _queue(self) -> None:
        for number in itertools.count(_SEEKERS):
            await asyncio.gather(
                asyncio.sleep(0.5), self._command(User(number, f"Seeker{number}"), "find", number)
            )
            self.done["/find"] += 1

    async def _league(self) -> None:
        for winner, loser in itertools.combinations(self._members, 2):
            result = f"{winner.name} {loser.name}"
            await asyncio.gather(
                asyncio.sleep(1), self._direct("league", action="result", options=result)
            )
            self.done["league results"] += 1

    async def _imports(self) -> None:
        for room in itertools.count(_IMPORTS):
            await asyncio.gather(asyncio.sleep(20), self._import(room))
            self.done["imports"] += 1

    async def _import(self, room: int) -> None:
        chat, choose = self._chat, random.Random(room)
        pairs = (choose.sample(range(50), 2) for _ in range(_RESULTS_A_FILE))
        rows = (f"2020-01-01,Guest {one},Guest {other},7" for one, other in pairs)
        sheet = "\n".join(["date,winner,loser,length", *rows]).encode()
        chat.guilds[room] = GUILD + room
        await asyncio.sleep(5)
        await chat.upload(_DIRECTOR, sheet, command="admin", chat=room, action="import")
        preview = await self._message(room, lambda each: "Confirm" in each.buttons)
        await chat.press(_DIRECTOR, preview, "Confirm")
        await self._message(room, lambda each: each.text.startswith("Imported"))

    async def _message(self, room: int, fits: Any) -> Any:
        def look() -> Any:
            return self._chat.newest(lambda each: each.chat == room and fits(each))

        return await eventually(look, 120, pause=0.5)

    async def _direct(self, name: str, **options: str) -> None:
        await self._command(_DIRECTOR, name, _LEAGUE, **options)

    async def _command(self, user: Any, name: str, room: int, **options: str) -> None:
        await self._chat.command(user, name, chat=room, **options)
        asked = next(reversed(self._chat.interactions.values()))
        await eventually(lambda: asked.answered, 120)
