"""The SQLite database, which is one file, opened through aiosqlite.

A move's statements take a tenth of the time that handing them to a thread would, so they run on the
event loop. Waiting for the write lock or the disk, and long reads, run in aiosqlite's threads.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from typing import Any, Self

import aiosqlite
import filelock
from sqlalchemy import URL, Connection, Engine, Executable, create_engine, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DatabaseError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from chatbot.db.database import (
    LEASE_POLL,
    LOCK_TIMEOUT,
    SLOW_POLL,
    Database,
    News,
    Parameters,
    Rows,
    Transaction,
)
from chatbot.db.prepared import Prepared, Values, driver_of

_WAIT_FOR_LOCKS = f"busy_timeout = {LOCK_TIMEOUT * 1000}"
_PRAGMAS = (
    _WAIT_FOR_LOCKS,
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_DURABLE = "busy_timeout = 0", "synchronous = FULL", "wal_autocheckpoint = 1000"
_NOT_DURABLE = "busy_timeout = 0", "synchronous = NORMAL", "wal_autocheckpoint = 0"
"""Pragmas for a commit that does not wait for the disk. The next durable commit syncs it too."""
_LONG_READS_AT_ONCE = 2
_BY_NAME = sqlite.dialect(paramstyle="named")
_ERRORS = DatabaseError, sqlite3.DatabaseError

log = logging.getLogger(__name__)


def engine_for(url: URL, begin: str | None = "BEGIN") -> Engine:
    """Return a blocking engine whose transactions open with the statement `begin`."""
    return _configured(create_engine(url, hide_parameters=True, max_overflow=-1), begin)


def _configured(engine: Engine, begin: str | None) -> Engine:
    """Set our pragmas on each connection, and open transactions with `begin`, if it is given.

    By default, the driver would delay `BEGIN` until the first write.
    """

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        connection.isolation_level = None
        with closing(connection.cursor()) as cursor:
            for pragma in _PRAGMAS:
                cursor.execute(f"PRAGMA {pragma}")

    if begin:
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


@asynccontextmanager
async def _open_writer(url: URL) -> AsyncIterator[tuple[Connection, aiosqlite.Connection]]:
    """Open one connection through aiosqlite, and yield it for the event loop and for its thread.

    aiosqlite passes `factory` on to `sqlite3.connect`, which is how we get the connection itself.
    """
    opened: list[sqlite3.Connection] = []

    def keep(*arguments: Any, **options: Any) -> sqlite3.Connection:
        opened.append(sqlite3.Connection(*arguments, **options))
        return opened[0]

    engine = _configured(create_engine(url, hide_parameters=True, creator=opened.pop), None)
    arguments, options = engine.dialect.create_connect_args(url)
    shared = {**options, "check_same_thread": False, "factory": keep}
    async with aiosqlite.connect(*arguments, **shared) as thread:
        with engine.connect() as writer:
            try:
                yield writer, thread
            finally:
                await thread.rollback()
    engine.dispose()


class _Transaction(Transaction):
    """The transaction object of one connection. It is reused for all of its transactions."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.driver: sqlite3.Connection = driver_of(connection)
        self._results: list[Rows] = []

    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        self._results.append(rows := self.connection.execute(statement, values))
        return rows

    async def run(self, prepared: Prepared, values: Values) -> list[Any]:
        compiled = prepared.compiled(_BY_NAME, values)
        if compiled is None:
            return await super().run(prepared, values)
        try:
            cursor = self.driver.execute(compiled.sql, compiled.parameters(values))
            return compiled.rows(cursor.fetchall(), cursor)
        except sqlite3.Error as error:
            raise DBAPIError.instance(compiled.sql, None, error, sqlite3.Error) from error

    def close(self) -> None:
        """Close all results. Unread rows would keep the old snapshot, even after a rollback."""
        while self._results:
            self._results.pop().close()


class _ThreadedRead(Transaction):
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        return await self._connection.execute(statement, values)


class Sqlite(Database):
    def __init__(
        self, writer: Connection, thread: aiosqlite.Connection, readers: Engine, long: AsyncEngine
    ) -> None:
        """`writer` and `thread` are the same connection, for the event loop and for waiting."""
        super().__init__(str(readers.url.database))
        self._writer, self._thread = _Transaction(writer), thread
        self._readers, self._long_readers = readers, long
        self._driver = self._writer.driver
        self._pragmas: dict[str, str] = {}
        self._idle_readers: list[_Transaction] = []
        self._path = writer.exec_driver_sql("PRAGMA database_list").all()[0].file
        # This lock serves writers in order, whereas SQLite's own busy handler polls.
        self._write_lock = asyncio.Lock()
        self._locked_out_at = float("-inf")

    @classmethod
    @asynccontextmanager
    async def open(cls, url: URL) -> AsyncIterator[Self]:
        readers = engine_for(url, begin=None)
        long = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"),
            hide_parameters=True,
            pool_size=_LONG_READS_AT_ONCE,
            max_overflow=0,
        )
        _configured(long.sync_engine, "BEGIN")
        async with _open_writer(url) as (writer, thread):
            database = cls(writer, thread, readers, long)
            try:
                yield database
            finally:
                for reader in database._idle_readers:
                    reader.connection.close()
                readers.dispose()
                await long.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Read on a connection that stays open: a pool checkout costs as much as three queries."""
        idle = self._idle_readers
        try:
            reader = idle.pop() if idle else _Transaction(self._readers.connect())
            reader.driver.execute("BEGIN")
            try:
                yield reader
            finally:
                reader.close()
                reader.driver.rollback()
                idle.append(reader)
        except _ERRORS as failure:
            self._raise_if_outage(failure)
            raise

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Transaction]:
        try:
            async with self._long_readers.connect() as connection:
                yield _ThreadedRead(connection)
        except _ERRORS as failure:
            self._raise_if_outage(failure)
            raise

    @asynccontextmanager
    async def write(
        self, *, shared: bool = False, durable: bool = True
    ) -> AsyncIterator[Transaction]:
        asked_at = time.monotonic()
        async with self._write_lock:
            try:
                self._set_pragmas(_DURABLE if durable else _NOT_DURABLE)
                await self._begin(asked_at)
                with closing(self._writer) as tx:
                    yield tx
                if durable:
                    await self._thread.commit()
                else:
                    self._driver.commit()
                self.is_failing = False
            except BaseException as failure:
                await asyncio.shield(self._thread.rollback())
                self._raise_if_outage(failure)
                raise

    def _raise_if_outage(self, failure: BaseException) -> None:
        """Raise `DatabaseUnavailable` if the failure is the database's, and not a bug of ours.

        sqlite3 reports corruption as a plain `DatabaseError`, and our own mistakes as subclasses of
        it.
        """
        cause = failure.orig if isinstance(failure, DatabaseError) else failure
        is_damage = type(cause) is sqlite3.DatabaseError
        if is_damage or isinstance(cause, sqlite3.OperationalError):
            raise self._unavailable(failure, is_damage=is_damage) from failure

    async def _begin(self, asked_at: float) -> None:
        """Take the write lock, waiting in the thread if another program holds it.

        Once that wait has timed out, writers that were queued for most of it fail at once, so that
        they do not each wait in turn.
        """
        if self._locked_out_at > asked_at + LOCK_TIMEOUT / 2:
            raise sqlite3.OperationalError("database is locked")
        with suppress(sqlite3.OperationalError):
            self._driver.execute("BEGIN IMMEDIATE")
            return
        try:
            await self._execute_in_thread("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._locked_out_at = time.monotonic()
            raise

    async def _execute_in_thread(self, statement: str) -> None:
        """Run a statement in aiosqlite's thread, where it can wait for another program's lock."""
        self._set_pragmas([_WAIT_FOR_LOCKS])
        await self._thread.execute_fetchall(statement)

    def _set_pragmas(self, pragmas: Iterable[str]) -> None:
        for pragma in pragmas:
            name, _equals, value = pragma.partition(" = ")
            if self._pragmas.get(name) != value:
                self._driver.execute(f"PRAGMA {pragma}").close()
                self._pragmas[name] = value

    @asynccontextmanager
    async def lease(self, role: str) -> AsyncIterator[None]:
        lock, is_first_try = filelock.FileLock(f"{self._path}-{role}.lock", blocking=False), True
        while not lock.is_locked:
            try:
                lock.acquire()
            except filelock.Timeout:
                if is_first_try:
                    log.info("Another process has the role %s. Standing by.", role)
                is_first_try = False
                await asyncio.sleep(LEASE_POLL)
        try:
            yield
        finally:
            lock.release()

    async def news(self) -> AsyncIterator[News | None]:
        seen, quiet_seconds = None, 0
        while True:
            version = seen
            with suppress(*_ERRORS):
                async with self._write_lock:  # The writer's version changes when any other commits.
                    version = self._writer.connection.exec_driver_sql(
                        "PRAGMA data_version"
                    ).scalar()
            if version != seen or quiet_seconds >= SLOW_POLL:
                seen, quiet_seconds = version, 0
                yield None
            await asyncio.sleep(1)
            quiet_seconds += 1

    async def purge_deleted(self) -> None:
        """Empty the write-ahead log, which still holds the deleted rows."""
        async with self._write_lock:
            with suppress(*_ERRORS):
                self._set_pragmas(_DURABLE)
                await self._execute_in_thread("PRAGMA wal_checkpoint(TRUNCATE)")
