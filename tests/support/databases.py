"""Databases for tests: SQLite files, or PostgreSQL where SHESHBESH_POSTGRES names a server."""

import os
import shutil
from contextlib import contextmanager
from functools import cache
from uuid import uuid4

import pytest
from sqlalchemy import NullPool, create_engine, make_url, select

from chatbot.db.opening import Location, migrate
from chatbot.db.tables import metadata

SERVER = os.environ.get("SHESHBESH_POSTGRES")
needs_postgres = pytest.mark.skipif(not SERVER, reason="SHESHBESH_POSTGRES is not set")
only_sqlite = pytest.mark.skipif(bool(SERVER), reason="it is about the SQLite file")


class Sql:
    """Looks at a database from outside the bot."""

    def __init__(self, url):
        self.location = Location.of(url)
        pooling = {"poolclass": NullPool} if self.location.is_sqlite else {"pool_pre_ping": True}
        self.engine = create_engine(self.location.url, isolation_level="AUTOCOMMIT", **pooling)

    def __call__(self, query, *values):
        with self.engine.connect() as connection:
            marked = query if self.location.is_sqlite else query.replace("?", "%s")
            result = connection.exec_driver_sql(marked, values)
            return [tuple(row) for row in result] if result.returns_rows else []

    def dump(self, besides=()):
        with self.engine.connect() as connection:
            return {
                name: connection.execute(select(table).order_by(*table.primary_key)).all()
                for name, table in metadata.tables.items()
                if name not in besides
            }


@contextmanager
def new_postgres(template=None):
    name, copied = f"club_{uuid4().hex}", make_url(template).database if template else "template0"
    _server()(f"CREATE DATABASE {name} TEMPLATE {copied}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        _server()(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_database(folder, template=None):
    """Of the kind that is being tested: empty, or a copy of `template`."""
    if SERVER:
        with new_postgres(template) as url:
            yield url
    else:
        if template:
            shutil.copy(Location.of(template).name, folder / "sheshbesh.db")
        yield f"sqlite:///{folder / 'sheshbesh.db'}"


@contextmanager
def migrated_database(folder):
    with new_database(folder) as url:
        migrate(Location.of(url))
        yield url


@cache
def _server():
    return Sql(SERVER)
