"""A year of matches, made by copying a few real rows with SQL."""

import sqlite3

from chatbot.rules.clock import DAY

MEMBERS, GUESTS = 2000, 1000
MATCHES, CLOSED_OFFERS, RUNNING = 80_000, 10_000, 250
RECEIPTS, STRANGERS = 200_000, 100_000
ADA, BEN, TIA, FIRST_MEMBER = 1, 2, 3, 4
"""Ada has 10,000 matches, 2,000 of them against Ben. Tia, on Telegram, has 5,000."""
YEAR = 365 * DAY
_SEASONS = 4
_FIRST_COPY = 100
_OTHERS = MEMBERS - FIRST_MEMBER + 1
_FIRST = f"""CASE WHEN i % 8 = 0 THEN {ADA} WHEN i % 16 = 1 THEN {TIA}
    ELSE {FIRST_MEMBER} + i % 997 END"""
_SECOND = f"iif(i % 40 = 0, {BEN}, {FIRST_MEMBER} + 997 + i / 8 % ({_OTHERS} - 997))"


def counted(count: int, statement: str) -> str:
    """Give a statement the table `n`, whose column `i` runs from 1 to `count`."""
    numbers = f"SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count}"
    return f"WITH RECURSIVE n(i) AS ({numbers}) {statement}"


def copy(db: sqlite3.Connection, table: str, where: str, count: int, **changed: object) -> None:
    """Store some rows `count` more times, with these expressions of `i` for some columns."""
    names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(str(changed.get(name, f'"{name}"')) for name in names)
    rows = f"SELECT {values} FROM n CROSS JOIN (SELECT * FROM {table} WHERE {where})"
    db.execute(counted(count, f"INSERT INTO {table} {rows}"))


def add_people(db: sqlite3.Connection) -> None:
    name = f"CASE i WHEN {ADA} THEN 'Ada' WHEN {BEN} THEN 'Ben' WHEN {TIA} THEN 'Tia'"
    name += f" ELSE iif(i > {MEMBERS}, 'Guest', 'Member') || i END"
    db.execute(counted(MEMBERS + GUESTS, f"INSERT INTO players (id, name) SELECT i, {name} FROM n"))
    db.execute(
        f"""INSERT INTO accounts (platform, external_id, player_id, shown_as)
        SELECT iif(id = {TIA}, 'telegram', 'discord'), lower(name), id, name FROM players
        WHERE id <= {MEMBERS}"""
    )


def add_year(
    db: sqlite3.Connection, now: float, *, finished: int, closed: int, running: int
) -> None:
    """Copy these three matches. Players and chats that the copies name must be stored."""
    db.execute(f"INSERT INTO guests SELECT id, 1, {now - 1} FROM players WHERE name LIKE 'Guest%'")
    _copy_match(db, finished, _FIRST_COPY, MATCHES, f"{now - YEAR} + i * {YEAR / MATCHES}")
    _rate(db)
    copy(db, "reviews", f"match_id = {finished}", MATCHES // 8, match_id=f"{_FIRST_COPY} + i * 8")
    first, ended_at = _FIRST_COPY + MATCHES, f"{now - YEAR} + i * {YEAR / CLOSED_OFFERS}"
    _copy_match(db, closed, first, CLOSED_OFFERS, ended_at)
    _copy_match(db, running, first := first + CLOSED_OFFERS, RUNNING, "NULL")
    copy(db, "events", f"match_id = {running}", RUNNING, match_id=f"{first} + i")
    # Each player has at most 20 running matches.
    db.execute(
        f"""UPDATE seats SET player_id = {FIRST_MEMBER} + match_id % 997
        WHERE match_id > {first} + 96 AND seat = 0"""
    )
    private = "iif(i % 2, 'discord', 'telegram'), (i % 1000) || ':' || i"
    times = f"{now} - {2.2 * DAY} * i / {RECEIPTS}"
    db.execute(counted(RECEIPTS, f"INSERT INTO receipts SELECT {private}, {times} FROM n"))


def add_strangers(db: sqlite3.Connection) -> None:
    """Fill the global leaderboard with the players of other clubs, each with a starting rating."""
    [(last,)] = db.execute("SELECT max(id) FROM players")
    new = f"FROM players WHERE id > {last}"
    db.executescript(
        f"""{counted(STRANGERS, "INSERT INTO players (name) SELECT 'Stranger' || i FROM n")};
        INSERT INTO accounts (platform, external_id, player_id, shown_as)
            SELECT 'discord', id, id, name {new};
        INSERT INTO ratings (pool_id, player_id, points, experience, wins, losses, listed)
            SELECT {_SEASONS + 1}, id, 1200 + id * 7919 % 100003 / 150.0, 20, 10, 10, true {new};
        INSERT INTO ledger (rating_id, kind, absorbed, change, points_after, at)
            SELECT id, 'import', false, points - 1500, points, 0 FROM ratings
            WHERE player_id > {last};"""
    )


def add_daily_puzzles(db: sqlite3.Connection, now: float) -> None:
    """Put a year of days before the one that is open, each with 300 answers."""
    db.execute("UPDATE daily_puzzles SET number = 366")
    day = f"{now} - (366 - i) * {DAY}"
    times = {"posted_at": f"{day} - {DAY}", "ends_at": day}
    copy(db, "daily_puzzles", "true", 365, id="NULL", number="i", is_open="false", **times)
    answers = "SELECT id, i, 0, (i + id) % 3 > 0, posted_at + i FROM daily_puzzles, n"
    db.execute(counted(300, f"INSERT INTO daily_answers {answers} WHERE NOT is_open"))


def _copy_match(db: sqlite3.Connection, match: int, after: int, count: int, ended_at: str) -> None:
    number, own = f"{after} + i", f"match_id = {match}"
    winner = "iif(winner IS NULL, NULL, i / 8 % 2)"
    changed = {"ended_at": ended_at, "created_at": f"coalesce({ended_at}, created_at)"}
    copy(db, "matches", f"id = {match}", count, id=number, winner=winner, **changed)
    player = f"iif(seat = 0, {_FIRST}, {_SECOND})"
    copy(db, "seats", own, count, match_id=number, player_id=player, ended_at=ended_at)
    copy(db, "boards", own, count, id="NULL", match_id=number, message_id="i || purpose")


def _rate(db: sqlite3.Connection) -> None:
    """Give each copy its ledger rows, in its season's pool and the global one."""
    db.executescript(
        f"""DELETE FROM ledger; DELETE FROM ratings; DELETE FROM pools;
        UPDATE communities SET season = {_SEASONS} WHERE id = 1;
        {counted(_SEASONS, "INSERT INTO pools SELECT i, 1, 'backgammon', i FROM n")};
        INSERT INTO pools VALUES ({_SEASONS + 1}, NULL, 'backgammon', 1);
        INSERT INTO ratings (pool_id, player_id, points, experience, wins, losses, listed)
            SELECT pools.id, players.id, 1500, 0, 0, 0, true FROM pools, players
            WHERE players.id <= {MEMBERS};
        INSERT INTO ledger (rating_id, match_id, seat, kind, absorbed, change, points_after, at)
            SELECT ratings.id, matches.id, seat, 'result', false,
                iif(winner = seat, 1, -1) * (1 + matches.id % 7 / 10.0),
                1500 + matches.id % 97, matches.ended_at
            FROM matches CROSS JOIN seats ON match_id = matches.id
            CROSS JOIN ratings ON ratings.player_id = seats.player_id AND pool_id IN (
                {_SEASONS + 1}, 1 + (matches.id - {_FIRST_COPY} - 1) * {_SEASONS} / {MATCHES})
            WHERE matches.id > {_FIRST_COPY} ORDER BY matches.id;
        UPDATE ratings SET (points, experience, wins, losses) = (
            SELECT 1500 + total(change), count(*), total(change > 0), total(change < 0)
            FROM ledger WHERE rating_id = ratings.id);"""
    )
