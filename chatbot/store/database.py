"""Opening the database, migrating it, and the two kinds of transaction."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

Transaction = AsyncConnection

_PACKAGE = Path(__file__).parent.parent
_PRAGMAS = (
    "busy_timeout = 10000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


class DatabaseUnusable(Exception):
    """The database cannot be opened, written or upgraded. The message is one line for people."""


class Database:
    def __init__(self, url: str) -> None:
        self._url = _sqlite_url(url)
        self._engine = create_async_engine(
            self._url.set(drivername="sqlite+aiosqlite"), hide_parameters=True
        )
        # SQLite has one writer. Queueing here is fair, where its own busy handler polls.
        self._writer = asyncio.Lock()
        _prepare(self._engine.sync_engine)

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator[Self]:
        """Open the database, creating or upgrading it as needed. Raises `DatabaseUnusable`."""
        database = cls(url)
        try:
            await asyncio.to_thread(database._migrate)
            yield database
        finally:
            await database._engine.dispose()

    @property
    def name(self) -> str:
        return str(self._url.database)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """One consistent view, which never waits for a writer."""
        async with self._engine.connect() as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """A transaction that holds the write lock from its start, and commits unless it raises."""
        async with self._writer, self._engine.connect() as connection:
            await connection.execution_options(writes=True)
            async with connection.begin():
                yield connection

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what has been deleted."""
        async with self._writer, self._engine.connect() as connection:
            raw = await connection.get_raw_connection()
            await connection.run_sync(
                lambda _: raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            )

    def _migrate(self) -> None:
        """On a plain connection: a failed aiosqlite one leaves a thread that prints a traceback."""
        engine = create_engine(self._url, poolclass=NullPool, execution_options={"writes": True})
        _prepare(engine)
        try:
            with engine.begin() as connection:
                _upgrade(connection)
                # A read-only file that needs no upgrade would otherwise fail at the first move.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        except DBAPIError as error:
            raise DatabaseUnusable(
                f"Cannot write to the database {self.name}: {error.orig}. Check DATABASE_URL."
            ) from error
        except CommandError as error:
            raise DatabaseUnusable(
                f"The database {self.name} is from a newer Sheshbesh, or another program: {error}."
            ) from error


def _sqlite_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseUnusable("DATABASE_URL must name a SQLite file, as in sqlite:///club.db.")
    return url.set(drivername="sqlite")


def _prepare(engine: Engine) -> None:
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)


def _configure(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver would put off BEGIN until the first write.
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def _upgrade(connection: Connection) -> None:
    # The folder is inside the package in a wheel, and beside it in a checkout.
    packaged = _PACKAGE / "migrations"
    folder = packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")
