import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from chatbot.db.opening import Location, migrate
from chatbot.settings import Settings
from tests.support.process import free_port, sheshbesh

pytestmark = pytest.mark.long

GAME = """\
ada: /challenge @ben 2
ben: accept
/resign single
ada: /accept
/resign single
ben: /accept
/resign
Yes, give up the match
/leaderboard
"""


def one_line(result):
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_the_console_migrates_plays_from_a_pipe_and_keeps_its_results_to_itself(tmp_path):
    result = sheshbesh(
        tmp_path,
        "console",
        typed="\ufeff" + GAME.replace("\n", "\r\n"),
        USER_ACTIONS_PER_MINUTE="1",
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "12 11 10  9  8  7 |  6  5  4  3  2  1" in result.stdout
    assert "1. ada 1514? (1–0)\n2. ben 1486? (0–1)" in result.stdout
    with closing(sqlite3.connect(tmp_path / "sheshbesh.db")) as database:
        assert database.execute("SELECT community_id FROM pools").fetchall() == [(1,)]


def test_run_without_a_token_names_the_settings(tmp_path):
    (tmp_path / ".env").write_text((Path(__file__).parents[2] / ".env.example").read_text())
    assert "DISCORD_TOKEN or TELEGRAM_TOKEN" in one_line(sheshbesh(tmp_path, "run"))


def test_migrate_creates_the_database_that_a_windows_dotenv_names(tmp_path):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfDATABASE_URL = "sqlite:///my club.db"\r\n')
    assert sheshbesh(tmp_path, "migrate").stdout == "The database my club.db is up to date.\n"
    assert (tmp_path / "my club.db").exists()


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("sqlite:///missing/club.db", "Cannot write to the database missing/club.db"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///file:club.db?mode=ro&uri=true", "readonly"),
        ("mysql://admin:secret@127.0.0.1/club", "must name a SQLite file"),
        ("postgres://admin:secret@127.0.0.1:{port}/club", "database club on 127.0.0.1"),
        ("club.db", "must name a SQLite file"),
    ],
)
def test_an_unusable_database_is_one_line(tmp_path, url, why):
    (tmp_path / "notes.txt").write_text("These are not tables. " * 20)
    migrate(Location.of_file(tmp_path / "club.db"))
    line = one_line(sheshbesh(tmp_path, "migrate", DATABASE_URL=url.format(port=free_port())))
    assert why in line
    assert "secret" not in line


def test_a_bad_setting_is_named(tmp_path):
    result = sheshbesh(tmp_path, "run", TELEGRAM_GROUP_WRITES_PER_MINUTE="many")
    assert one_line(result).startswith("TELEGRAM_GROUP_WRITES_PER_MINUTE: ")


def test_every_setting_is_in_the_example():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    listed = re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_roles_are_refused_on_sqlite(tmp_path):
    assert "--roles needs PostgreSQL" in one_line(sheshbesh(tmp_path, "run", "--roles", "sweeper"))


def test_a_role_names_the_token_that_it_needs(tmp_path):
    url = f"postgres://127.0.0.1:{free_port()}/club"
    result = sheshbesh(tmp_path, "run", "--roles", "telegram", DATABASE_URL=url)
    assert one_line(result) == "The role telegram needs TELEGRAM_TOKEN."


async def test_sqlite_on_a_host_that_wipes_its_disk_is_warned_of(telegram, bot):
    await bot.start(telegram, DYNO="worker.1")
    assert ("Heroku wipes its disk" in bot.log) == bot.sql.location.is_sqlite
