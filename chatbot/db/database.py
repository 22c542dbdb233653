"""What the bot needs of a database. `sqlite` and `postgres` each provide it."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

from sqlalchemy import Column, CursorResult, Executable, ScalarResult, update

from chatbot.db.errors import DatabaseUnavailable, first_line
from chatbot.identity import Address, MatchId
from chatbot.metrics import DATABASE_FAILURES

LOCK_PATIENCE = 5
"""Seconds for which a transaction waits for another's lock."""
SLOW_POLL = 30
LEASE_POLL = 0.2

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Rows = CursorResult[*tuple[Any, ...]]


class News(NamedTuple):
    """What a commit leaves for others to do."""

    chats: set[Address]
    """Those that have something new to be shown."""
    played: dict[MatchId, bool]
    """The matches that have moved on, and whether each now waits for the computer."""


class Transaction(ABC):
    @abstractmethod
    async def execute(self, statement: Executable, values: Parameters = None) -> Rows:
        pass

    async def scalar(self, statement: Executable, values: Parameters = None) -> Any:
        return (await self.execute(statement, values)).scalar()

    async def scalars(self, statement: Executable, values: Parameters = None) -> ScalarResult[Any]:
        return (await self.execute(statement, values)).scalars()

    async def repoint(self, columns: Iterable[Column[Any]], old: object, new: object) -> None:
        """Make every row that refers to `old` in one of these columns refer to `new`."""
        for column in columns:
            await self.execute(update(column.table).where(column == old).values({column: new}))

    async def lock_results(self) -> None:  # noqa: B027
        """Make `shared` writes take turns at ratings and the like. SQLite has one writer anyway."""

    async def announce(self, news: News) -> None:  # noqa: B027
        """Tell other processes, if this commits. On SQLite they see that the file has changed."""


class Database(ABC):
    """Transactions and leases raise `DatabaseUnavailable`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.failures = 0
        self.is_failing = False
        """Whether a transaction has failed since the last commit."""
        self.is_damaged = False
        """Whether a corrupt page has been met. That does not mend itself, so it stays set."""

    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Transaction]:
        """One consistent view, which never waits for a writer."""

    def long_read(self) -> AbstractAsyncContextManager[Transaction]:
        """Like `read`, for queries that grow with the club. They never run on the event loop."""
        return self.read()

    @abstractmethod
    def write(
        self, *, shared: bool = False, durable: bool = True
    ) -> AbstractAsyncContextManager[Transaction]:
        """A transaction that has the club to itself, and commits unless it raises.

        A `shared` one may run beside other such, and so must keep to the one match that it locks.
        One that is not `durable` outlives a crash of the process, but perhaps not a power cut.
        """

    @abstractmethod
    def lease(self, role: str) -> AbstractAsyncContextManager[None]:
        """Wait until no other process has the role, and keep it during the block.

        If it is lost, the block is cancelled.
        """

    @abstractmethod
    def news(self) -> AsyncIterator[News | None]:
        """What other processes commit. None means that anything may have changed."""

    @abstractmethod
    async def purge_deleted(self) -> None:
        """Remove what traces of deleted rows can be removed."""

    def _unavailable(self, cause: BaseException, *, is_damage: bool = False) -> DatabaseUnavailable:
        self.failures += 1
        self.is_damaged |= is_damage
        self.is_failing = True
        DATABASE_FAILURES.inc()
        return DatabaseUnavailable(f"The database {self.name} failed: {first_line(cause)}.")
