"""`backup` and `restore`, to and from whichever database is being tested."""

import asyncio
import signal

import pytest

from chatbot.db.opening import Location, migrate
from tests.adapters.players import begin, decision_of, move_on, stored_match
from tests.db.dumps import DUMPS, unpacked
from tests.support import process
from tests.support.databases import Sql, new_database
from tests.support.forked import ForkedBot, sheshbesh

pytestmark = pytest.mark.long


@pytest.fixture
def full(tmp_path):
    migrate(Location.of_file(path := unpacked(DUMPS[-1], tmp_path / "my club.db")))
    return path


def refusal(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_a_club_is_restored_and_backed_up_whole(tmp_path, url, full):
    original = Sql(f"sqlite:///{full}").dump()
    rows = sum(map(len, original.values()))
    assert f"Copied {rows} rows" in sheshbesh(tmp_path, "restore", full, DATABASE_URL=url).stdout
    original["keys"] = sorted([*original["keys"], ("restored", b"1")])
    assert Sql(url).dump() == original

    assert sheshbesh(tmp_path, "backup", "it's.db", DATABASE_URL=url).returncode == 0
    backup = Sql(f"sqlite:///{tmp_path}/it's.db")
    assert backup.dump() == original
    counters = "SELECT * FROM sqlite_sequence WHERE name = 'notices'"
    assert backup(counters) == Sql(f"sqlite:///{full}")(counters)
    assert (tmp_path / "it's.db").stat().st_mode & 0o077 == 0


async def test_a_backup_taken_during_play_plays_on(discord, bot, tmp_path):
    discord.hurry()
    await bot.start(discord)
    board = await begin(discord, length=25)
    backing_up = asyncio.create_task(  # Started afresh, so that many moves are made meanwhile.
        asyncio.to_thread(process.sheshbesh, tmp_path, "backup", "backup.db", DATABASE_URL=bot.url)
    )
    states = {decision_of(board): stored_match(bot)}
    while not backing_up.done():
        await move_on(discord, bot, board)
        states[decision_of(board)] = stored_match(bot)
    await bot.stop()

    (folder := tmp_path / "elsewhere").mkdir()
    with new_database(folder) as url:
        await asyncio.to_thread(sheshbesh, tmp_path, "restore", "backup.db", DATABASE_URL=url)
        restored = ForkedBot(folder, url)
        [(decision,)] = restored.sql("SELECT decision FROM matches")
        assert stored_match(restored) == states[decision]
        try:
            await restored.start(discord)
            await discord.until(lambda: discord.board is not board)
            await move_on(discord, restored, discord.board)
        finally:
            await restored.stop(signal.SIGKILL)


def test_nothing_is_overwritten(tmp_path, url, full):
    sheshbesh(tmp_path, "restore", full, DATABASE_URL=url)
    before = Sql(url).dump(), full.read_bytes()
    assert "is not empty" in refusal(sheshbesh(tmp_path, "restore", full, DATABASE_URL=url))
    assert "already exists" in refusal(sheshbesh(tmp_path, "backup", full, DATABASE_URL=url))
    assert (Sql(url).dump(), full.read_bytes()) == before


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_bytes(b""), "holds no club"),
        (lambda path: path.write_text("These are not tables. " * 20), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:100_000]), "malformed"),
        (
            lambda path: Sql(f"sqlite:///{path}")("UPDATE reviews SET data = '{'"),
            "A row of reviews",
        ),
        (
            lambda path: Sql(f"sqlite:///{path}")("UPDATE alembic_version SET version_num = 'x'"),
            "newer",
        ),
    ],
)
def test_a_bad_backup_is_named_and_nothing_of_it_is_copied(tmp_path, url, full, spoil, why):
    spoil(full)
    line = refusal(sheshbesh(tmp_path, "restore", full, DATABASE_URL=url))
    assert why in line
    assert full.name in line
    assert not any(Sql(url).dump().values())
