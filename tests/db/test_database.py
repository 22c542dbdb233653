import asyncio
import gc
import weakref

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from chatbot.db import postgres, postgres_connections, revisions
from chatbot.db.database import News
from chatbot.db.errors import DatabaseUnavailable
from chatbot.db.opening import open_database
from chatbot.db.tables import metadata
from chatbot.identity import Address, Platform
from chatbot.tasks import cancel
from tests.support.databases import Sql, needs_postgres, new_database, only_sqlite
from tests.support.process import sheshbesh

BEAT = text("INSERT INTO heartbeats VALUES ('console', 0)")
LAST_BEAT = text("SELECT at FROM heartbeats")
CUT_OFF = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""


@pytest.fixture
async def one(url):
    async with open_database(url) as database:
        yield database


@pytest.fixture
async def other(url):
    async with open_database(url) as database:
        yield database


def test_the_migrations_build_the_schema_that_the_code_expects(url):
    with Sql(url).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert revisions.of(connection) == revisions.newest()


async def test_concurrent_updates_from_two_processes_are_all_kept(one, other):
    async def add_one(database):
        async with database.write() as tx:
            at = await tx.scalar(LAST_BEAT)
            await tx.execute(text("UPDATE heartbeats SET at = :at"), {"at": at + 1})

    async with one.write() as tx:
        await tx.execute(BEAT)
    await asyncio.gather(*map(add_one, [one, other] * 10))
    async with one.read() as tx:
        assert await tx.scalar(LAST_BEAT) == 20


@pytest.mark.parametrize("read", ["read", "long_read"])
async def test_a_reader_keeps_its_view_and_does_not_wait_for_a_writer(one, read):
    async with getattr(one, read)() as reading:
        async with one.write() as tx:
            await tx.execute(BEAT)
            assert await reading.scalar(LAST_BEAT) is None
        assert await reading.scalar(LAST_BEAT) is None
    async with getattr(one, read)() as reading:
        assert await reading.scalar(LAST_BEAT) == 0


@only_sqlite
async def test_only_a_long_read_and_a_durable_commit_leave_the_event_loop(one):
    """The second fails if aiosqlite stops passing `factory` on, or running commits in a thread."""

    async def lets_others_run(transaction, statement):
        other = asyncio.get_running_loop().create_future()
        other.get_loop().call_soon(other.set_result, None)
        async with transaction as tx:
            await tx.execute(statement)
        return other.done()

    assert await lets_others_run(one.long_read(), LAST_BEAT)
    assert await lets_others_run(one.write(), BEAT)
    assert not await lets_others_run(one.read(), LAST_BEAT)
    assert not await lets_others_run(one.write(durable=False), text("DELETE FROM heartbeats"))


@only_sqlite
async def test_a_long_read_that_fails_is_an_outage(one):
    with pytest.raises(DatabaseUnavailable, match="no such table"):
        async with one.long_read() as tx:
            await tx.execute(text("SELECT * FROM missing"))


async def test_rows_that_were_left_unread_do_not_hide_later_commits(one):
    async with one.write() as tx:
        await tx.execute(text("INSERT INTO heartbeats VALUES ('a', 0), ('b', 0), ('c', 0)"))
    async with one.read() as tx:
        half_read = await tx.scalars(LAST_BEAT)
        assert next(half_read) == 0
    async with one.write() as tx:
        await tx.execute(text("UPDATE heartbeats SET at = 1"))
    async with one.read() as tx:
        assert await tx.scalar(LAST_BEAT) == 1


@pytest.mark.long
@only_sqlite
async def test_a_transaction_that_has_ended_holds_on_to_no_rows(one):
    async with one.read() as tx:
        query = weakref.ref((await tx.execute(LAST_BEAT)).context)
    gc.collect()
    assert query() is None


@pytest.mark.parametrize("steps", range(1, 5))
async def test_a_write_that_is_cancelled_leaves_the_next_one_alone(one, steps):
    async def write():
        async with one.write() as tx:
            await tx.execute(BEAT)
            await asyncio.Future()

    writing = asyncio.create_task(write())
    await asyncio.sleep(0.001 * (steps - 1) ** 3)
    await cancel(writing)
    async with one.write() as tx:
        assert await tx.scalar(LAST_BEAT) is None


async def test_foreign_keys_hold(one):
    with pytest.raises(IntegrityError):
        async with one.write() as tx:
            await tx.execute(text("INSERT INTO seats (match_id, seat, player_id) VALUES (1, 0, 1)"))


@only_sqlite
async def test_commits_are_durable(one):
    async with one.write(durable=False) as tx:
        await tx.execute(BEAT)
    async with one.write() as tx:
        assert await tx.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await tx.scalar(text("PRAGMA synchronous")) == 2


async def test_a_role_is_one_process_at_a_time(one, other):
    order = []

    async def take_over():
        async with other.lease("sweeper"):
            order.append("other")

    async with one.lease("sweeper"), other.lease("discord:1/2"):
        waiting = asyncio.create_task(take_over())
        await asyncio.sleep(0.5)
        order.append("one")
    await waiting
    assert order == ["one", "other"]


async def test_another_process_hears_of_a_commit(one, other):
    chats = {Address(Platform.DISCORD, str(10**18 + number)) for number in range(400)}
    heard, is_whole = set(), False
    news = other.news()
    assert await anext(news) is None
    async with one.write() as tx:
        await tx.execute(BEAT)
        await tx.announce(News(chats, {7: True}, {7}))
    async with asyncio.timeout(20):
        while heard != chats and not is_whole:
            part = await anext(news)
            heard, is_whole = heard | (part.chats if part else set()), part is None
    assert is_whole == one.name.endswith(".db")
    await news.aclose()


@needs_postgres
async def test_a_role_ends_with_its_connection_and_transactions_find_another(url, one, monkeypatch):
    async def hold():
        async with one.lease("sweeper"):
            Sql(url)(CUT_OFF)
            await asyncio.Future()

    monkeypatch.setattr(postgres, "_RENEW_INTERVAL", 0.05)
    async with one.write() as tx:
        await tx.execute(BEAT)
    with pytest.raises(DatabaseUnavailable, match="sweeper was lost"):
        await hold()
    async with one.lease("sweeper"), one.read() as tx:
        assert await tx.scalar(LAST_BEAT) == 0


@needs_postgres
async def test_a_connection_that_is_cut_in_a_transaction_is_an_outage_and_is_replaced(url, one):
    async def write():
        async with one.write() as tx:
            await tx.execute(BEAT)
            Sql(url)(CUT_OFF)

    with pytest.raises(DatabaseUnavailable):
        await write()
    async with one.write() as tx:
        assert await tx.scalar(LAST_BEAT) is None


@needs_postgres
async def test_writers_wait_for_as_long_as_their_queue_moves(one, monkeypatch):
    async def write():
        async with one.write(shared=True):
            await asyncio.sleep(0.05)

    await asyncio.gather(*(write() for _ in range(4)))
    monkeypatch.setattr(postgres_connections, "_PATIENCE", 0.5)
    await asyncio.gather(*(write() for _ in range(100)))
    assert one.failures == 0


@needs_postgres
async def test_writers_that_are_stuck_fail_those_behind_them_but_no_reader(one, other, monkeypatch):
    async def write():
        async with one.write(shared=True):
            pass

    monkeypatch.setattr(postgres_connections, "_PATIENCE", 0.1)
    async with other.write():
        stuck = [asyncio.create_task(write()) for _ in range(4)]
        await asyncio.sleep(0)
        with pytest.raises(DatabaseUnavailable, match="no answer"):
            await write()
        async with one.read() as tx:
            assert await tx.scalar(LAST_BEAT) is None
    await asyncio.gather(*stuck)


@needs_postgres
async def test_only_a_write_that_is_not_durable_does_not_wait_for_the_disk(one):
    for durable, expected in ((False, "off"), (True, "on")):
        async with one.write(durable=durable) as tx:
            assert await tx.scalar(text("SHOW synchronous_commit")) == expected


@needs_postgres
async def test_processes_that_start_together_migrate_in_turn(tmp_path):
    with new_database(tmp_path) as url:
        runs = (
            asyncio.to_thread(sheshbesh, tmp_path, "migrate", DATABASE_URL=url) for _ in range(3)
        )
        assert [run.stderr for run in await asyncio.gather(*runs)] == [""] * 3
