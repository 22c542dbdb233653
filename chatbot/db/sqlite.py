"""A club in one SQLite file.

A statement takes a tenth of the time that handing it to a thread would, so statements run on the
event loop. What can wait, for the write lock or for the disk, is left to aiosqlite's thread.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from typing import Self, cast

import aiosqlite
import filelock
from sqlalchemy import URL, Connection, Engine, Executable, create_engine, event
from sqlalchemy.exc import DatabaseError

from chatbot.db.database import (
    LEASE_POLL,
    LOCK_PATIENCE,
    SLOW_POLL,
    Database,
    News,
    Parameters,
    Rows,
    Transaction,
)

_PATIENT = f"busy_timeout = {LOCK_PATIENCE * 1000}"
_PRAGMAS = (
    _PATIENT,
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_DURABLE = "busy_timeout = 0", "synchronous = FULL", "wal_autocheckpoint = 1000"
_HASTY = "busy_timeout = 0", "synchronous = NORMAL", "wal_autocheckpoint = 0"
"""A commit that does not wait for the disk. The next durable one takes it along."""
_ERRORS = DatabaseError, sqlite3.DatabaseError

log = logging.getLogger(__name__)


def engine_for(url: URL, begin: str | None = "BEGIN") -> Engine:
    """Its transactions open with `begin`. The driver would put that off until the first write."""
    engine = create_engine(url, hide_parameters=True, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    if begin:
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


class _Transaction(Transaction):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._results: list[Rows] = []

    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        self._results.append(rows := self._connection.execute(statement, values))
        return rows

    def close(self) -> None:
        """Rows left unread would keep the connection in its old view, even past a rollback."""
        while self._results:
            self._results.pop().close()

    async def lock_results(self) -> None:
        """There is only ever one writer."""

    async def announce(self, news: News) -> None:
        """Other processes see for themselves that the file has changed."""


class Sqlite(Database):
    def __init__(self, url: URL, writer: Connection, thread: aiosqlite.Connection) -> None:
        """`writer` and `thread` are two ways to the same connection."""
        super().__init__(str(url.database))
        self._writer, self._thread = writer, thread
        self._driver = _driver_of(writer)
        self._idle_readers: list[Connection] = []
        self._path = writer.exec_driver_sql("PRAGMA database_list").all()[0].file
        # Queueing here is fair, where SQLite's own busy handler polls.
        self._queue = asyncio.Lock()
        self._locked_out_at = float("-inf")

    @classmethod
    @asynccontextmanager
    async def open(cls, url: URL) -> AsyncIterator[Self]:
        engine = engine_for(url, begin=None)
        try:
            with engine.connect() as writer:
                driver = _driver_of(writer)
                async with aiosqlite.Connection(lambda: driver, 64) as thread:
                    database = cls(url, writer, thread)
                    try:
                        yield database
                    finally:
                        await thread.rollback()
                        for connection in (*database._idle_readers, writer):
                            connection.close()
        finally:
            engine.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Readers stay open: a turn through the engine's pool costs as much as three queries."""
        idle = self._idle_readers
        try:
            reader = idle.pop() if idle else self._writer.engine.connect()
            _driver_of(reader).execute("BEGIN")
            try:
                with closing(_Transaction(reader)) as tx:
                    yield tx
            finally:
                _driver_of(reader).rollback()
                idle.append(reader)
        except _ERRORS as failure:
            self._raise_if_outage(failure)
            raise

    @asynccontextmanager
    async def write(
        self, *, shared: bool = False, durable: bool = True
    ) -> AsyncIterator[Transaction]:
        asked_at = time.monotonic()
        async with self._queue:
            try:
                self._set(_DURABLE if durable else _HASTY)
                await self._begin(asked_at)
                with closing(_Transaction(self._writer)) as tx:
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
        """The driver reports corruption with its base class, and our own mistakes with others."""
        cause = failure.orig if isinstance(failure, DatabaseError) else failure
        is_damage = type(cause) is sqlite3.DatabaseError
        if is_damage or isinstance(cause, sqlite3.OperationalError):
            raise self._unavailable(failure, is_damage=is_damage) from failure

    async def _begin(self, asked_at: float) -> None:
        """Those who queue behind another program's lock do not each wait for it in turn."""
        if self._locked_out_at > asked_at + LOCK_PATIENCE / 2:
            raise sqlite3.OperationalError("database is locked")
        with suppress(sqlite3.OperationalError):
            self._driver.execute("BEGIN IMMEDIATE")
            return
        try:
            await self._patiently("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._locked_out_at = time.monotonic()
            raise

    async def _patiently(self, statement: str) -> None:
        """In the thread, where it can wait for another program's lock."""
        self._set([_PATIENT])
        await self._thread.execute_fetchall(statement)

    def _set(self, pragmas: Iterable[str]) -> None:
        for pragma in pragmas:
            self._driver.execute(f"PRAGMA {pragma}").close()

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
                async with self._queue:  # It counts the commits of every other connection.
                    version = self._writer.exec_driver_sql("PRAGMA data_version").scalar()
            if version != seen or quiet_seconds >= SLOW_POLL:
                seen, quiet_seconds = version, 0
                yield None
            await asyncio.sleep(1)
            quiet_seconds += 1

    async def scrub(self) -> None:
        """The write-ahead log still holds them."""
        async with self._queue:
            with suppress(*_ERRORS):
                self._set(_DURABLE)
                await self._patiently("PRAGMA wal_checkpoint(TRUNCATE)")
