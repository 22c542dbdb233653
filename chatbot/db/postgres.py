"""The PostgreSQL database, which several processes can share."""

import asyncio
import json
import logging
import secrets
import time
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any, Self

import psycopg
from psycopg.errors import DataCorrupted, IndexCorrupted
from sqlalchemy import (
    URL,
    Connection,
    Executable,
    NullPool,
    bindparam,
    exc,
    func,
    select,
)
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
from chatbot.db.errors import DatabaseUnavailable, first_line
from chatbot.db.postgres_connections import Connections
from chatbot.db.prepared import Prepared, Values, driver_of
from chatbot.identity import Address, MatchId, Platform
from chatbot.metrics import LOCK_WAITS
from chatbot.tasks import cancel

CONNECT_OPTIONS = {"connect_timeout": 10, "keepalives_idle": 10, "tcp_user_timeout": 15_000}

_CHANNEL = "sheshbesh"
_NOTIFY_BATCH = 50
"""The most chats, and matches, in one notification, whose limit is 8,000 bytes."""
_LEASE = 15
"""Seconds after which a process gives up an unconfirmed role. The server waits twice as long."""
_RENEW_INTERVAL = 3

log = logging.getLogger(__name__)


def _lock_key(name: str) -> int:
    return zlib.crc32(f"sheshbesh {name}".encode())


_CLUB = _lock_key("club")
_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ"
_EXCLUSIVE = f"BEGIN; SELECT pg_advisory_xact_lock({_CLUB})"
_SHARED = f"BEGIN; SELECT pg_advisory_xact_lock_shared({_CLUB})"
_NOT_DURABLE = "; SET LOCAL synchronous_commit = off"
_RESULTS = Prepared(select(func.pg_advisory_xact_lock(_lock_key("results"))))
_NOTIFY = Prepared(select(func.pg_notify(_CHANNEL, bindparam("payload"))))


def lock_exclusively(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(_CLUB)))


class _Transaction(Transaction):
    def __init__(self, connection: AsyncConnection, sender: str) -> None:
        self._connection, self._sender = connection, sender
        self._driver: psycopg.AsyncConnection[Any] = driver_of(connection.sync_connection)

    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        return await self._connection.execute(statement, values)

    async def run(self, prepared: Prepared, values: Values) -> list[Any]:
        compiled = prepared.compiled(self._connection.dialect, values)
        if compiled is None:
            return await super().run(prepared, values)
        try:
            cursor = await self._driver.execute(compiled.sql, compiled.parameters(values))
            fetched = [] if cursor.rownumber is None else await cursor.fetchall()
            return compiled.rows(fetched, cursor)
        except psycopg.Error as error:
            raise exc.DBAPIError.instance(compiled.sql, None, error, psycopg.Error) from error

    async def lock_results(self) -> None:
        await self.run(_RESULTS, {})

    async def announce(self, news: News) -> None:
        lists: tuple[list[Any], ...]
        lists = list(news.chats), list(news.played.items()), list(news.revised)
        for start in range(0, max(map(len, lists)), _NOTIFY_BATCH):
            parts = (each[start : start + _NOTIFY_BATCH] for each in lists)
            payload = json.dumps([self._sender, *parts])
            await self.run(_NOTIFY, {"payload": payload})


class Postgres(Database):
    def __init__(self, name: str, engine: AsyncEngine) -> None:
        super().__init__(name)
        self._engine = engine
        # Writers that wait for the lock, and long reads, must not keep a board from being read.
        self._writers, self._readers = Connections(engine, 4), Connections(engine, 2)
        self._long_readers = Connections(engine, 1)
        self._process_id = secrets.token_hex(8)

    @classmethod
    @asynccontextmanager
    async def open(cls, url: URL, name: str) -> AsyncIterator[Self]:
        # A process that hangs must not block the others by holding its locks.
        limits = f"-c lock_timeout={LOCK_TIMEOUT}s -c idle_in_transaction_session_timeout=30s"
        options = " ".join([*url.normalized_query.get("options", ()), limits])
        engine = create_async_engine(
            url,
            connect_args=CONNECT_OPTIONS | {"options": options},
            hide_parameters=True,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
        )
        database = cls(name, engine)
        try:
            yield database
        finally:
            for each in (database._writers, database._readers, database._long_readers):
                await each.close()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(self._readers, _READ)

    def long_read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(self._long_readers, _READ)

    @asynccontextmanager
    async def write(
        self, *, shared: bool = False, durable: bool = True
    ) -> AsyncIterator[Transaction]:
        begin = (_SHARED if shared else _EXCLUSIVE) + ("" if durable else _NOT_DURABLE)
        asked_at = time.monotonic()
        async with self._transaction(self._writers, begin) as tx:
            mode = "shared" if shared else "exclusive"
            LOCK_WAITS.labels(mode).observe(time.monotonic() - asked_at)
            yield tx
        self.is_failing = False

    @asynccontextmanager
    async def _transaction(self, of: Connections, begin: str) -> AsyncIterator[Transaction]:
        with self._translated_errors():
            async with of.transaction(begin) as connection:
                yield _Transaction(connection, self._process_id)

    @asynccontextmanager
    async def lease(self, role: str) -> AsyncIterator[None]:
        async with await self._claim(role) as session:
            try:
                async with asyncio.timeout(_LEASE) as expiry:
                    confirming = asyncio.create_task(_renew_lease(expiry, session))
                    try:
                        yield
                    finally:
                        await cancel(confirming)
            except TimeoutError as error:
                if expiry.expired():
                    raise DatabaseUnavailable(f"The role {role} was lost.") from error
                raise

    async def news(self) -> AsyncIterator[News | None]:
        while True:
            try:
                async with await self._session() as session:
                    await session.execute(f"LISTEN {_CHANNEL}")
                    while True:
                        yield None
                        async for notification in session.notifies(timeout=SLOW_POLL):
                            sender, *lists = json.loads(notification.payload)
                            if sender != self._process_id:
                                yield _news(*lists)
            except psycopg.OperationalError as failure:
                log.warning("Cannot listen to the database: %s", first_line(failure))
                await asyncio.sleep(_RENEW_INTERVAL)

    async def purge_deleted(self) -> None:
        """Do nothing, since the server's own vacuuming removes deleted rows."""

    async def _claim(self, role: str) -> psycopg.AsyncConnection[Any]:
        """Wait for the role's lock, however long that takes, and return the session holding it."""
        while True:
            try:
                session = await self._session()
                try:
                    await _lock(session, role)
                except BaseException:
                    await session.close()
                    raise
                return session
            except psycopg.OperationalError as failure:
                log.warning("Cannot take up the role %s yet: %s", role, first_line(failure))
                await asyncio.sleep(_RENEW_INTERVAL)

    async def _session(self) -> psycopg.AsyncConnection[Any]:
        """Open a connection outside the pool, for a session-level lock or a `LISTEN`."""
        _arguments, named = self._engine.dialect.create_connect_args(self._engine.url)
        return await psycopg.AsyncConnection.connect(
            autocommit=True, **{**named, **CONNECT_OPTIONS}
        )

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, psycopg.Error) as failure:
            cause = failure.orig if isinstance(failure, exc.DBAPIError) else failure
            # An internal error means that it is corrupt, or has turned read-only.
            if isinstance(cause, psycopg.OperationalError | psycopg.InternalError):
                is_damage = isinstance(cause, DataCorrupted | IndexCorrupted)
                raise self._unavailable(failure, is_damage=is_damage) from failure
            raise


async def _lock(session: psycopg.AsyncConnection[Any], role: str) -> None:
    async def take() -> bool:
        taken = await session.execute("SELECT pg_try_advisory_lock(%s)", [_lock_key(role)])
        return await taken.fetchone() == (True,)

    await session.execute(f"SET idle_session_timeout = '{2 * _LEASE}s'")
    if not await take():
        log.info("Another process has the role %s. Standing by.", role)
        while not await take():  # noqa: ASYNC110
            await asyncio.sleep(LEASE_POLL)


async def _renew_lease(expiry: asyncio.Timeout, session: psycopg.AsyncConnection[Any]) -> None:
    """Keep extending a lease's timeout while its session answers, and end it if that fails."""
    now = asyncio.get_running_loop().time
    try:
        while not expiry.expired():
            expiry.reschedule(now() + _LEASE)
            await asyncio.sleep(_RENEW_INTERVAL)
            await session.execute("SELECT 1")
    except psycopg.Error:
        if not expiry.expired():
            expiry.reschedule(now())


def _news(
    chats: list[list[str]], played: list[tuple[MatchId, bool]], revised: list[MatchId]
) -> News:
    addresses = {Address(Platform(platform), chat) for platform, chat in chats}
    return News(addresses, dict(played), set(revised))
