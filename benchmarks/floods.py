"""How long other players wait for their boards while members flood the real bot.

    python -m benchmarks.floods [--rounds 8] [NAME...]

Both stand-ins keep their platforms' limits. Five matches each make a move every ten seconds, just
after each burst of the flood. Every flood has a process of its own, and `quiet` is the baseline.
"""

import asyncio
import itertools
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from chatbot.tasks import cancel
from tests.adapters.players import decision_of, next_move, stored_match
from tests.support import discord_wire
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import Bot
from tests.support.standin import User
from tests.support.telegram_standin import TelegramStandIn

_ROUND = 10
_PATIENCE = 120
_OLD_OFFERS = 10_000
_LOUD = [User(9000 + number, f"Loud{number}") for number in range(20)]
_HEAD = b" 1 point match\n Game 1\n Ada : 0   Ben : 0\n"
_UPLOADS = _HEAD + b"a" + "\u0301\u0316".encode() * 100_000, _HEAD + b"  1) 31:" + b"\t" * 4_999_000


@dataclass
class _Table:
    chat: Any
    match: int
    players: list[Any]
    rooms: list[int]

    def board(self, seat: int) -> Any:
        def fits(message: Any) -> bool:
            is_board = message.picture and message.text.startswith(f"#{self.match} ")
            return bool(is_board and message.chat == self.rooms[seat])

        return self.chat.newest(fits)

    async def move(self, bot: Any) -> float:
        """Returns the seconds from a press to the next player's board."""
        began = time.monotonic()
        seat = stored_match(bot, self.match).game.actor
        board = self.board(seat)
        decision = decision_of(board) or 0
        await self.chat.press(self.players[seat], board, data=next_move(bot, board, self.match)[1])

        def is_shown() -> bool:
            shown = [self.board(each) for each in (0, 1)]
            is_over = not any(each.buttons for each in shown) and " wins the match" in shown[0].text
            return is_over or any((decision_of(each) or 0) > decision for each in shown)

        await self.chat.until(is_shown, _PATIENCE)
        return time.monotonic() - began


@dataclass
class _Club:
    bot: Any
    discord: Any
    telegram: Any

    async def seat(self, chat: Any, room: int | None) -> _Table:
        """In a shared room or, without one, each in their private chat."""
        match = self.bot.sql("SELECT count(*) FROM matches")[0][0] + 1
        players = [User(100 * match + seat, f"Player{seat}") for seat in (0, 1)]
        table = _Table(chat, match, players, [room or each.id for each in players])
        await chat.command(players[0], "invite", chat=table.rooms[0], clock="30m")
        [(code,)] = await self.bot.until(f"SELECT code FROM matches WHERE id = {table.match}")
        await chat.command(players[1], "join", chat=table.rooms[1], code=code)
        await chat.until(lambda: table.board(0) and table.board(1))
        return table


Burst = Callable[[], Awaitable[object]]


async def _quiet(club: _Club) -> Burst:
    return lambda: asyncio.sleep(0)


def _typing(*commands: str) -> Callable[[_Club], Awaitable[Burst]]:
    """Two members, each every 3 s, in the Telegram group and in the Discord channel."""

    async def prepare(club: _Club) -> Burst:
        texts = itertools.cycle(commands)

        async def burst() -> None:
            while True:
                for member, text in zip(_LOUD[:2], texts, strict=False):
                    await club.telegram.say(member, text)
                    await club.discord.say(member, f"<@{discord_wire.BOT.id}> {text}")
                await asyncio.sleep(3)

        return burst

    return prepare


async def _board(club: _Club) -> Burst:
    """Two onlookers ask for the boards of the first matches in the group and in the channel."""
    return await _typing("/board #1", "/board #4", "/board #4", "/board #1")(club)


async def _admin(club: _Club) -> Burst:
    """100 from a new member each time, since the flood limit would soon ignore one."""
    club.telegram.member_lookup_seconds, members = 0.18, itertools.cycle(_LOUD)

    async def burst() -> None:
        member = next(members)
        for _ in range(100):
            await club.telegram.say(member, "/admin")

    return burst


async def _replay(club: _Club) -> Burst:
    """Twenty members ask for a whole game, and then one for the leaderboard."""
    table = await club.seat(club.discord, club.discord.group)
    while table.board(0).buttons:
        await table.move(club.bot)

    async def burst() -> None:
        for member in _LOUD:
            await club.discord.command(member, "replay", match=table.match)
        began = time.monotonic()
        await club.discord.command(table.players[0], "leaderboard")
        asked = next(reversed(club.discord.interactions.values()))
        await club.discord.until(lambda: asked.answered, _PATIENCE)
        print(f"  the leaderboard came in {asked.answered - began:.2f} s", flush=True)

    return burst


async def _uploads(club: _Club) -> Burst:
    """400 KB of combining marks, and 5 MB of tabs, on each platform."""

    async def burst() -> None:
        for number, data in enumerate(_UPLOADS):
            await club.telegram.upload(_LOUD[number], data)
            await club.discord.upload(_LOUD[number], data)

    return burst


async def _challenge(club: _Club) -> Burst:
    """Five challenges from a member who has made 10,000."""
    for command in ("challenge", "decline"):
        await club.discord.command(_LOUD[0], command, chat=3)
    [(offer,)] = await club.bot.until("SELECT id FROM matches WHERE status = 'withdrawn'")
    with closing(sqlite3.connect(club.bot.sql.location.name)) as database, database:
        for table, key in (("matches", "id"), ("seats", "match_id")):
            changes = {key: f"{key} + i", "created_at": "0"}
            names = (row[1] for row in database.execute(f"PRAGMA table_info({table})"))
            database.execute(
                f"""WITH RECURSIVE n(i) AS (
                    SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {_OLD_OFFERS})
                INSERT INTO {table} SELECT {", ".join(changes.get(name, name) for name in names)}
                FROM {table}, n WHERE {key} = {offer}"""
            )
    lengths = itertools.cycle(range(1, 26))

    async def burst() -> None:
        for _ in range(5):
            await club.discord.command(_LOUD[0], "challenge", chat=3, length=next(lengths))

    return burst


_FLOODS = {
    "quiet": _quiet,
    "help": _typing("/help"),
    "varied": _typing(*(f"/play {length}" for length in range(1, 26)), "/rules", "/leaderboard"),
    "board": _board,
    "admin": _admin,
    "replay": _replay,
    "uploads": _uploads,
    "challenge": _challenge,
}


async def _waits(club: _Club, flood: str, rounds: int) -> dict[str, list[float]]:
    telegram, discord = club.telegram, club.discord
    tables = {
        "the Telegram group": await club.seat(telegram, telegram.group),
        "another group": await club.seat(telegram, -1002),
        "private chats": await club.seat(telegram, None),
        "the Discord channel": await club.seat(discord, discord.group),
        "another channel": await club.seat(discord, 2),
    }
    burst = await _FLOODS[flood](club)
    await asyncio.sleep(_ROUND)
    telegram.waits = discord.waits = False
    waits: dict[str, list[float]] = {name: [] for name in tables}
    for _ in range(rounds):
        end, flooding = time.monotonic() + _ROUND, asyncio.ensure_future(burst())
        await asyncio.sleep(0.05)
        taken = await asyncio.gather(*(table.move(club.bot) for table in tables.values()))
        for name, seconds in zip(tables, taken, strict=True):
            waits[name].append(seconds)
        await asyncio.sleep(end - time.monotonic())
        await cancel(flooding)
    return waits


async def _measure(flood: str, rounds: int) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        async with DiscordStandIn().running() as discord, TelegramStandIn().running() as telegram:
            discord.decodes_pictures = False
            bot = Bot(Path(folder), f"sqlite:///{folder}/club.db")
            await bot.start(discord, telegram, USE_BGSAGE="false", USER_ACTIONS_PER_MINUTE="120")
            try:
                waits = await _waits(_Club(bot, discord, telegram), flood, rounds)
            finally:
                await bot.stop()
            assert discord.faults == telegram.faults == [], (discord.faults, telegram.faults)
            return waits


def main(names: Annotated[list[str] | None, typer.Argument()] = None, rounds: int = 8) -> None:
    quiet = None
    for flood in dict.fromkeys(["quiet", *(names or _FLOODS)]):
        print(flood, flush=True)
        waits = asyncio.run(_measure(flood, rounds))
        quiet = quiet or waits
        for where, seconds in waits.items():
            median = statistics.median(seconds)
            print(
                f"  {where:20} longest {max(seconds):5.2f} s, median {median:5.2f} s, "
                f"{median / statistics.median(quiet[where]):4.1f} times the quiet one",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
