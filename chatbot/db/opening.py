"""Parsing DATABASE_URL, and opening and upgrading the database that it names."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from sqlalchemy import URL, Connection, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from chatbot.db import revisions, sqlite
from chatbot.db.database import Database
from chatbot.db.errors import DatabaseUnusable, first_line


class Location(NamedTuple):
    url: URL

    @classmethod
    def of(cls, text: str) -> "Location":
        """Parse a database URL, replacing any driver in it with ours. Raises `DatabaseUnusable`."""
        try:
            url = make_url(text)
        except (ArgumentError, ValueError):
            url = URL.create("unreadable")
        if url.get_backend_name() in ("postgres", "postgresql"):
            return cls(url.set(drivername="postgresql+psycopg"))
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return cls(url.set(drivername="sqlite"))
        raise DatabaseUnusable(
            "DATABASE_URL must name a SQLite file, as in sqlite:///club.db, or a PostgreSQL "
            "database, as in postgresql://user:password@host/club."
        )

    @classmethod
    def of_file(cls, path: Path) -> "Location":
        return cls(URL.create("sqlite", database=str(path)))

    @property
    def is_sqlite(self) -> bool:
        return self.url.drivername == "sqlite"

    @property
    def is_missing(self) -> bool:
        """Whether it names a SQLite file that does not exist, and that connecting would create."""
        return self.is_sqlite and not self.url.query and not Path(self.name).is_file()

    @property
    def name(self) -> str:
        """The name to show in messages, which leaves out the password."""
        where = f" on {self.url.host or 'PostgreSQL'}"
        return f"{self.url.database or ''}{'' if self.is_sqlite else where}".strip()


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    """Open the database, creating or upgrading it as needed. Raises `DatabaseUnusable`."""
    location = Location.of(url)
    await asyncio.to_thread(migrate, location)
    async with (
        sqlite.Sqlite.open(location.url)
        if location.is_sqlite
        else _postgres().Postgres.open(location.url, location.name)
    ) as database:
        yield database


def migrate(location: Location) -> None:
    with connected(location, writes=True) as connection:
        if revisions.of(connection) != revisions.newest():
            revisions.upgrade(connection, location.name)
        _try_writing(connection)


def is_current(location: Location) -> bool:
    """Whether the schema is up to date. Nothing is changed. Raises `DatabaseUnusable`."""
    with connected(location, writes=True) as connection:
        if revision := revisions.of(connection):
            revisions.require_known(revision, location.name)
            _try_writing(connection)
        return revision == revisions.newest()


def _try_writing(connection: Connection) -> None:
    """Make a write that changes nothing, so that a read-only database fails before any move."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


@contextmanager
def connected(location: Location, *, writes: bool) -> Iterator[Connection]:
    """Open a blocking transaction: an exclusive one if it `writes`, otherwise a snapshot."""
    if location.is_sqlite:
        engine = sqlite.engine_for(location.url, "BEGIN IMMEDIATE" if writes else "BEGIN")
    else:
        options = _postgres().CONNECT_OPTIONS
        level = "READ COMMITTED" if writes else "REPEATABLE READ"
        engine = create_engine(
            location.url, hide_parameters=True, connect_args=options, isolation_level=level
        )
    try:
        with engine.begin() as connection:
            if writes and not location.is_sqlite:
                _postgres().lock_exclusively(connection)
            yield connection
    except DBAPIError as error:
        verb = "write to" if writes else "read"
        raise DatabaseUnusable(
            f"Cannot {verb} the database {location.name}: {first_line(error)}."
        ) from error
    finally:
        engine.dispose()


def _postgres() -> ModuleType:
    try:
        from chatbot.db import postgres
    except ImportError as error:
        raise DatabaseUnusable(
            "PostgreSQL needs its driver. Install Sheshbesh with it: pip install '.[postgres]'."
        ) from error
    return postgres
