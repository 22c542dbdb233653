"""Making a database full, locked or unreachable from outside the bot, for the length of a block."""

import asyncio
import resource
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

from chatbot.db.tables import metadata
from tests.support.databases import SERVER, Sql

_REFUSE_WRITES_IF_FULL = """
    CREATE SCHEMA storm;
    CREATE TABLE storm.full_disk ();
    CREATE FUNCTION storm.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF EXISTS (SELECT FROM storm.full_disk) THEN
            RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
        END IF;
        RETURN NULL;
    END $$"""
_CUT_OFF_OTHERS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""


def prepare(sql):
    """Give a migrated PostgreSQL database the triggers that `full` needs."""
    if not sql.location.is_sqlite:
        sql(_REFUSE_WRITES_IF_FULL)
        for table in metadata.tables:
            writes = f"INSERT OR UPDATE ON {table}"
            sql(f"CREATE TRIGGER refuse BEFORE {writes} EXECUTE FUNCTION storm.refuse()")


@asynccontextmanager
async def full(bot):
    """On SQLite the process may write no file. PostgreSQL raises its own error for a full disk."""
    if bot.sql.location.is_sqlite:
        pid, unlimited = bot.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, unlimited))
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    else:
        bot.sql("INSERT INTO storm.full_disk DEFAULT VALUES")
        try:
            yield
        finally:
            bot.sql("DELETE FROM storm.full_disk")


@asynccontextmanager
async def locked(bot):
    """Another program holds a lock that every move needs."""
    if bot.sql.location.is_sqlite:
        options = {"isolation_level": None, "check_same_thread": False, "timeout": 60}
        with closing(sqlite3.connect(bot.sql.location.name, **options)) as rival:
            await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
            yield
    else:
        with bot.sql.engine.connect() as rival:
            try:
                await asyncio.to_thread(
                    rival.exec_driver_sql, "BEGIN; LOCK TABLE receipts IN EXCLUSIVE MODE"
                )
                yield
            finally:
                rival.exec_driver_sql("ROLLBACK")


@asynccontextmanager
async def unreachable(bot):
    """PostgreSQL ends the bot's sessions, and accepts no new one."""
    server, name = Sql(SERVER), bot.sql.engine.url.database
    bot.sql.engine.dispose()
    bot.sql("SELECT 1")  # The storm keeps this one connection.
    server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        bot.sql(_CUT_OFF_OTHERS)
        yield
    finally:
        server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        server.engine.dispose()


FAULTS = [full, locked, unreachable] if SERVER else [full, locked]
