import asyncio
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text
from sqlalchemy.exc import IntegrityError

from chatbot.store.database import Database
from chatbot.store.schema import metadata


@pytest.fixture
def url(tmp_path, migrated):
    return f"sqlite:///{shutil.copy(migrated, tmp_path)}"


def test_the_migrations_build_the_schema_that_the_code_expects(url):
    with create_engine(url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


async def test_concurrent_updates_from_two_processes_are_all_kept(url):
    async def add_one(database):
        async with database.write() as tx:
            at = await tx.scalar(text("SELECT at FROM heartbeats"))
            await tx.execute(text("UPDATE heartbeats SET at = :at"), {"at": at + 1})

    async with Database.open(url) as one, Database.open(url) as other:
        async with one.write() as tx:
            await tx.execute(text("INSERT INTO heartbeats VALUES ('console', 0)"))
        await asyncio.gather(*map(add_one, [one, other] * 10))
        async with one.read() as tx:
            assert await tx.scalar(text("SELECT at FROM heartbeats")) == 20


async def test_commits_are_durable_and_foreign_keys_hold(url):
    async with Database.open(url) as database, database.write() as tx:
        assert await tx.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await tx.scalar(text("PRAGMA synchronous")) == 2
        with pytest.raises(IntegrityError):
            await tx.execute(text("INSERT INTO seats VALUES (1, 0, 1, NULL)"))
