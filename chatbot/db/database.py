"""The database interface, which `sqlite` and `postgres` each implement."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

from sqlalchemy import Column, CursorResult, Executable, ScalarResult, update

from chatbot.db.errors import DatabaseUnavailable, first_line
from chatbot.db.prepared import Prepared, Values
from chatbot.identity import Address, MatchId
from chatbot.metrics import DATABASE_FAILURES

LOCK_TIMEOUT = 5
"""Seconds for which a transaction waits for another's lock."""
SLOW_POLL = 30
LEASE_POLL = 0.2

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Rows = CursorResult[*tuple[Any, ...]]


class News(NamedTuple):
    """What a commit changed that the publisher, the engine tasks and the pages must act on."""

    chats: set[Address]
    """The chats that have something new to show."""
    played: dict[MatchId, bool]
    """The matches that have advanced, and whether each now waits for the computer."""
    revised: set[MatchId]
    """The matches whose web pages must be updated."""


class Transaction(ABC):
    @abstractmethod
    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        pass

    async def run(self, prepared: Prepared, values: Values) -> list[Any]:
        """Return the statement's rows, as named tuples. It raises what `execute` does."""
        rows = await self.execute(prepared.statement, values)
        return list(rows) if rows.returns_rows else []

    async def first(self, prepared: Prepared, values: Values) -> Any:
        """Return the first row, or None."""
        rows = await self.run(prepared, values)
        return rows[0] if rows else None

    async def value(self, prepared: Prepared, values: Values) -> Any:
        """Return the first column of the first row, or None."""
        rows = await self.run(prepared, values)
        return rows[0][0] if rows else None

    async def scalar(self, statement: Executable, values: Parameters = None) -> Any:
        return (await self.execute(statement, values)).scalar()

    async def scalars(self, statement: Executable, values: Parameters = None) -> ScalarResult[Any]:
        return (await self.execute(statement, values)).scalars()

    async def repoint(self, columns: Iterable[Column[Any]], old: object, new: object) -> None:
        """Make every row that refers to `old` in one of these columns refer to `new`."""
        for column in columns:
            await self.execute(update(column.table).where(column == old).values({column: new}))

    async def lock_results(self) -> None:  # noqa: B027
        """Take the lock that `shared` writes need for ratings and other results.

        On SQLite this does nothing, since there is only one writer.
        """

    async def announce(self, news: News) -> None:  # noqa: B027
        """Notify other processes when this commits. On SQLite they poll for changes instead."""


class Database(ABC):
    """An open database. Its transactions and leases raise `DatabaseUnavailable`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.failures = 0
        self.is_failing = False
        """Whether a transaction has failed since the last commit."""
        self.is_damaged = False
        """Whether a corrupt page has been found. That needs a restore, so the flag stays set."""

    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Transaction]:
        """Open a read transaction, which sees one snapshot and never waits for a writer.

        Never open one inside another: there may be too few connections.
        """

    def long_read(self) -> AbstractAsyncContextManager[Transaction]:
        """Like `read`, but off the event loop, for queries that slow down as the data grows."""
        return self.read()

    @abstractmethod
    def write(
        self, *, shared: bool = False, durable: bool = True
    ) -> AbstractAsyncContextManager[Transaction]:
        """Open an exclusive write transaction, which commits unless the block raises.

        A `shared` one may run alongside other shared ones, so it must change only the match that it
        locks. One that is not `durable` survives a crash of the process, but perhaps not a power
        cut.
        """

    @abstractmethod
    def lease(self, role: str) -> AbstractAsyncContextManager[None]:
        """Wait until no other process has the role, and hold it during the block.

        If the role is lost, the block is cancelled.
        """

    @abstractmethod
    def news(self) -> AsyncIterator[News | None]:
        """Yield what other processes commit. None means that anything may have changed."""

    @abstractmethod
    async def purge_deleted(self) -> None:
        """Erase what remains of deleted rows on disk, as far as the database allows."""

    def _unavailable(self, cause: BaseException, *, is_damage: bool = False) -> DatabaseUnavailable:
        self.failures += 1
        self.is_damaged |= is_damage
        self.is_failing = True
        DATABASE_FAILURES.inc()
        return DatabaseUnavailable(f"The database {self.name} failed: {first_line(cause)}.")
