"""A thorough check of the database, for `doctor`."""

import shutil
from pathlib import Path

from sqlalchemy import func, inspect, select, table

from chatbot.db import disk, revisions
from chatbot.db.errors import DatabaseUnusable
from chatbot.db.opening import Location, connected
from chatbot.db.tables import metadata

_MIN_FREE_BYTES = 16 * 2**20


def check_integrity(location: Location) -> None:
    """Read every table, and try a large write. No row changes. Raises `DatabaseUnusable`."""
    with connected(location, writes=False) as connection:
        revision = revisions.of(connection)
        if revision is None:
            return
        if location.is_sqlite:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
            if verdict != "ok":
                raise DatabaseUnusable(
                    f"The database {location.name} is corrupt: {verdict.splitlines()[-1]}. "
                    "Restore a backup."
                )
        is_newest = revision == revisions.newest()
        for name in metadata.tables if is_newest else inspect(connection).get_table_names():
            connection.execute(select(func.count()).select_from(table(name)))
    with connected(location, writes=True) as connection:
        for statement in disk.disk_space_probe():
            connection.execute(statement)
    is_file = location.is_sqlite and Path(location.name).is_file()
    if is_file and (free := shutil.disk_usage(location.name).free) < _MIN_FREE_BYTES:
        raise DatabaseUnusable(f"The disk of {location.name} is nearly full: {free:,} bytes free.")
