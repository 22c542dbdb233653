"""How long `/leaderboard` takes in a huge club, beside the same command in a tiny one."""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from chatbot.db.opening import open_database
from chatbot.delivery.club import Club
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Pool as Workers
from chatbot.features.enabled import FEATURES
from chatbot.identity import Address, Origin, Person, Place, Platform
from chatbot.match.manager import SessionManager
from chatbot.messages.screen import Reply
from chatbot.messages.text import plain

_COUNT = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
_ROWS = {
    "players": (
        "players (id, name) SELECT i, 'Player ' || i FROM n",
        "accounts (platform, external_id, player_id, shown_as) SELECT 'discord', id, id, name"
        " FROM players",
        # Player 1 is last, which makes their place the slowest to count.
        "ratings (id, pool_id, player_id, points, experience, wins, losses, listed)"
        " SELECT i, 1, i, 1200 + (i - 1) * 7919 % 100003 / 150.0, 20, 10, 10, 1 FROM n",
    ),
    "matches": (
        "matches (id, status, offer, snapshot, draft, seed, salt, decision, revision, event_count,"
        " opened_at, warned, created_at) SELECT i, 'finished', 'challenge', '{{}}', '{{}}',"
        " x'', '', 0, 0, 0, 0, 0, i FROM n",
        "seats (match_id, seat, player_id) SELECT i, column1, (i + column1) % {players} + 1"
        " FROM n, (VALUES (0), (1))",
        "ledger (rating_id, match_id, seat, kind, absorbed, change, points_after, at)"
        " SELECT player_id, match_id, seat, 'result', 0, 0, 1500, 0 FROM seats",
    ),
}


def fill(path: Path, **sizes: int) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO pools (id, variant, season) VALUES (1, 'backgammon', 1)")
        for counted, statements in _ROWS.items():
            for statement in statements:
                database.execute(
                    f"{_COUNT.format(sizes[counted])} INSERT INTO {statement.format(**sizes)}"
                )


async def milliseconds(players: int, matches: int) -> dict[str, float]:
    """Wall time for the whole command, the asker's place included, short of drawing its picture."""
    asker = Address(Platform.DISCORD, "1")
    origin, taken = Origin("1", Person(asker, "Player 1"), Place(asker, None)), {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "club.db"
        async with open_database(f"sqlite:///{path}") as database:
            fill(path, players=players, matches=matches)
            router = Club(SessionManager(database), Engines(Workers(1)), FEATURES, 1000).router
            for name, page in (("first", 1), ("middle", players // 20), ("last", players // 10)):
                times = []
                for _ in range(21):
                    start = time.perf_counter()
                    reply = await router.typed(origin, f"/leaderboard {page}")
                    times.append(time.perf_counter() - start)
                    assert isinstance(reply, Reply)
                    assert f"{players}. Player 1 " in plain(reply.screen.text)
                taken[name] = statistics.median(times) * 1000
    return taken


async def main() -> None:
    tiny, huge = await milliseconds(100, 1000), await milliseconds(100_000, 1_000_000)
    for page, taken in huge.items():
        print(
            f"The {page} page and the last player's place, at 100,000 players and a million "
            f"matches: {taken:.1f} ms, {taken / tiny[page]:.1f} times that at 100 players"
        )


if __name__ == "__main__":
    asyncio.run(main())
