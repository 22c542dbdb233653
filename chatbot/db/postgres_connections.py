"""PostgreSQL connections that stay open, and the queue for them.

A checkout from SQLAlchemy's pool, with its ping, costs as much as five of a move's statements. Its
timeout would also fail the moves of a process that is only busy.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psycopg
from psycopg.errors import LockNotAvailable
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from chatbot.db.database import LOCK_TIMEOUT
from chatbot.db.prepared import driver_of

_PATIENCE = 2 * LOCK_TIMEOUT
"""Waiting transactions fail if no transaction has begun for this many seconds."""


class Connections:
    """Up to `size` connections, which transactions get in the order in which they ask."""

    def __init__(self, engine: AsyncEngine, size: int) -> None:
        """`engine` must have no pool, and must leave transactions to its user."""
        self._engine, self._free = engine, asyncio.Semaphore(size)
        self._idle: list[AsyncConnection] = []
        self._begun = 0

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[AsyncConnection]:
        """Run the statements in `begin`, and commit after the block unless it raises."""
        await self._wait_for_turn()
        try:
            connection = await self._begin(begin)
            self._begun += 1
            try:
                yield connection
                await driver_of(connection.sync_connection).commit()
            except BaseException as failure:
                await asyncio.shield(self._roll_back(connection, failure))
                raise
            self._idle.append(connection)
        finally:
            self._free.release()

    async def close(self) -> None:
        while self._idle:
            await _discard(self._idle.pop())

    async def _wait_for_turn(self) -> None:
        """Wait for as long as the queue keeps moving."""
        if not self._free.locked():
            await self._free.acquire()
            return
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def check(begun: int) -> None:
            nonlocal timer
            if self._begun == begun:
                limit.reschedule(loop.time())
            else:
                timer = loop.call_later(_PATIENCE, check, self._begun)

        timer = loop.call_later(_PATIENCE, check, self._begun)
        try:
            async with asyncio.timeout(None) as limit:
                await self._free.acquire()
        except TimeoutError:
            raise psycopg.OperationalError(f"no answer for {_PATIENCE} s") from None
        finally:
            timer.cancel()

    async def _begin(self, statements: str) -> AsyncConnection:
        """Begin on an idle connection, or on a new one if the server has closed those."""
        while True:
            is_new = not self._idle
            connection = await self._engine.connect() if is_new else self._idle.pop()
            try:
                await driver_of(connection.sync_connection).execute(statements, prepare=False)
                return connection
            except BaseException as failure:
                await asyncio.shield(_discard(connection))
                is_lost = isinstance(failure, psycopg.OperationalError)
                if is_new or not is_lost or isinstance(failure, LockNotAvailable):
                    raise

    async def _roll_back(self, connection: AsyncConnection, failure: BaseException) -> None:
        """Keep the connection, unless it is lost or was cancelled in the middle of a statement."""
        if isinstance(failure, Exception) and not connection.invalidated:
            with suppress(psycopg.Error):
                await driver_of(connection.sync_connection).rollback()
                self._idle.append(connection)
                return
        await _discard(connection)


async def _discard(connection: AsyncConnection) -> None:
    await connection.invalidate()
    await connection.close()
