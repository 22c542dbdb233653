"""The shared metadata, and the tables of receipts, heartbeats and keys.

Times in all tables are seconds since 1970, so they do not depend on a database's time zone.
"""

from typing import Any

from sqlalchemy import (
    Column,
    Double,
    LargeBinary,
    MetaData,
    String,
    text,
)
from sqlalchemy import Table as Table

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def partial_index(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


receipts = Table(
    "receipts",
    metadata,
    Column("platform", String, primary_key=True),
    Column("event_id", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

# A row for each platform, and one for each of its shards if it has several.
heartbeats = Table(
    "heartbeats",
    metadata,
    Column("platform", String, primary_key=True),
    Column("at", Double, nullable=False),
)


keys = Table(
    "keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)
