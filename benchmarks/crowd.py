"""A club of many running matches, each in a channel of its own, for the load benchmark."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from chatbot.identity import Address, Person, Place, Platform
from tests.support.club import Member, TestClub
from tests.support.discord_wire import GUILD
from tests.support.standin import Message, User

_EVENTS_OF_A_PAST_MATCH = 100


def players_in(room: int) -> list[Any]:
    return [User(2 * room + seat, f"{side}{room}") for seat, side in enumerate(("Left", "Right"))]


async def seat(path: Path, matches: int, clock: str) -> list[Any]:
    """Begin the matches through the bot's own commands, and return their boards."""
    boards = []
    async with TestClub.open(f"sqlite:///{path}") as club:
        club.dice, club.now = None, time.time()
        await club.restart()
        for room in range(1, matches + 1):
            place = Place(Address(Platform.DISCORD, str(room)), str(GUILD))
            left, right = (
                Member(club, Person(Address(Platform.DISCORD, str(user.id)), user.name), place)
                for user in players_in(room)
            )
            await left.says(f"/challenge 7 {clock}", right)
            await right.sends(f"accept:{room}:0:")
            shown = club.board
            boards.append(
                Message(int(shown.id), room, shown.text, keyboard=[shown.buttons.items()])
            )
            club.messages.clear()
    return boards


def multiply(path: Path, copies: int, *, finished: bool) -> None:
    """Store each running match so many more times, with the same players in the same chat."""
    with closing(sqlite3.connect(path)) as database, database:
        [(count,)] = database.execute("SELECT count(*) FROM matches")
        ended = {"status": "'finished'", "wake_at": "NULL", "ended_at": "0"} if finished else {}
        for copy in range(1, copies + 1):
            for table, key, changed in (
                ("matches", "id", ended),
                ("seats", "match_id", {}),
                ("events", "match_id", {}),
                ("boards", "match_id", {"id": "NULL"}),
            ):
                changes = changed | {key: f"{key} + {copy * count}"}
                names = (row[1] for row in database.execute(f"PRAGMA table_info({table})"))
                columns = ", ".join(changes.get(name, name) for name in names)
                database.execute(
                    f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} <= {count}"
                )
        if finished:
            database.execute(
                f"""WITH RECURSIVE n(i) AS (
                    SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {_EVENTS_OF_A_PAST_MATCH})
                INSERT OR IGNORE INTO events SELECT match_id, i, at, data FROM events CROSS JOIN n
                WHERE number = 2 AND match_id > {count}"""
            )
