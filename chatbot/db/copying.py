"""Copying a whole database, for backups, restores and moves between SQLite and PostgreSQL."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import JSON, Connection, MetaData, Table, delete, func, insert, select, text

from chatbot.db import revisions
from chatbot.db.errors import DatabaseUnusable, first_line
from chatbot.db.keys import RESTORED
from chatbot.db.opening import Location, connected
from chatbot.db.tables import heartbeats, keys

_ROWS_AT_ONCE = 1000


def back_up(source: Location, path: Path) -> None:
    """Write a consistent snapshot of the database to a new SQLite file, without upgrading it.

    The file appears only once it is complete. Raises `DatabaseUnusable`.
    """
    if path.exists():
        raise DatabaseUnusable(f"{path} already exists. A backup takes a new file's name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            unfinished = Path(folder) / path.name
            unfinished.touch(0o600)  # It holds the seeds of running matches.
            if source.is_sqlite:
                _copy_sqlite_file(source, unfinished)
            else:
                copy(source, Location.of_file(unfinished))
            unfinished.replace(path)
    except OSError as error:
        raise DatabaseUnusable(f"Cannot write {path}: {error.strerror}.") from error


def copy(source: Location, target: Location) -> int:
    """Copy every row into an empty database in one transaction, and return how many there were.

    The source is only read. Raises `DatabaseUnusable`.
    """
    _require_present(source)
    with connected(source, writes=False) as reading, connected(target, writes=True) as writing:
        revision = _revision(reading, source)
        revisions.require_known(revision, source.name)
        _drop_empty_tables(writing, target)
        revisions.upgrade(writing, target.name, revision)
        copied = 0
        for table in _tables(writing):
            for rows in _rows(reading, source, table):
                copied += len(rows)
                writing.execute(insert(table), rows)
            _copy_id_counter(table, reading, writing)
        _mark_as_copy(writing)
    return copied


def _copy_sqlite_file(source: Location, path: Path) -> None:
    _require_present(source)
    with connected(source, writes=False) as reading:
        _revision(reading, source)
        reading.exec_driver_sql("COMMIT")  # VACUUM cannot run inside a transaction.
        reading.exec_driver_sql("VACUUM INTO ?", (str(path),))
    with connected(Location.of_file(path), writes=True) as writing:
        _mark_as_copy(writing)


def _mark_as_copy(connection: Connection) -> None:
    """Mark the database as a copy, so that a bot that opens it replaces its dice seeds.

    The original may continue those matches, and publish their seeds.
    """
    connection.execute(delete(keys).where(keys.c.name == RESTORED))
    connection.execute(insert(keys).values(name=RESTORED, value=b"1"))


def _require_present(source: Location) -> None:
    if source.is_missing:
        raise DatabaseUnusable(f"There is no file {source.name}.")


def _revision(connection: Connection, location: Location) -> str:
    if revision := revisions.of(connection):
        return revision
    raise DatabaseUnusable(f"The database {location.name} holds no club.")


def _drop_empty_tables(connection: Connection, location: Location) -> None:
    """Drop the empty tables left by `migrate` or an unused bot. Refuse a database with data."""
    if not revisions.of(connection):
        return
    tables = _tables(connection)
    for table in tables:
        if table.name != heartbeats.name and connection.execute(select(table).limit(1)).first():
            raise DatabaseUnusable(
                f"The database {location.name} is not empty, so nothing was copied. "
                "Point DATABASE_URL at a new one."
            )
    tables[0].metadata.drop_all(connection)


def _tables(connection: Connection) -> list[Table]:
    """Return the tables as they are in this database, each after the tables that it refers to."""
    found = MetaData()
    found.reflect(connection)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=bool(column.nullable))
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _rows(reading: Connection, source: Location, table: Table) -> Iterator[list[dict[str, object]]]:
    query = select(table).order_by(*table.primary_key)  # A rematch comes after its match.
    try:
        rows = reading.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            yield list(map(dict, some))
    except ValueError as error:
        raise DatabaseUnusable(
            f"A row of {table.name} in {source.name} is damaged: {first_line(error)}."
        ) from error


def _copy_id_counter(table: Table, reading: Connection, writing: Connection) -> None:
    """Copy the table's id counter. Buttons contain ids, so a deleted row's must not be reused."""
    if "id" not in table.c:
        return
    highest = writing.scalar(select(func.max(table.c.id))) or 0
    counted = reading.scalar(text(_COUNTER[reading.dialect.name]), {"table": table.name}) or 0
    if last := max(highest, counted):
        for statement in _SET_COUNTER[writing.dialect.name]:
            writing.execute(text(statement), {"table": table.name, "last": last})


_COUNTER = {
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = :table",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id'))",
}
_SET_COUNTER = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = :table",
        "INSERT INTO sqlite_sequence VALUES (:table, :last)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"],
}
