"""Parts of statements that keep a transaction short, on both databases."""

from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, tuple_
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from chatbot.db.database import Transaction

ROWS_AT_ONCE = 500


async def delete_some(
    tx: Transaction, table: Table, *conditions: ColumnElement[bool], most: int | None = None
) -> bool:
    """Delete a batch of the rows that meet the conditions. Returns whether more may remain."""
    most, key = most or ROWS_AT_ONCE, tuple(table.primary_key)
    batch = select(*key).where(*conditions).limit(most).correlate(None)
    deleted = await tx.execute(delete(table).where(tuple_(*key).in_(batch)))
    return deleted.rowcount == most


class StartsWith(FunctionElement[bool]):
    """The condition that a text begins with another. Unlike `LIKE`, it uses SQLite's indexes."""

    name = "starts_with"
    inherit_cache = True


@compiles(StartsWith, "sqlite")
def _on_sqlite(element: StartsWith, compiler: SQLCompiler, **options: Any) -> str:
    text, start = element.clauses
    return compiler.process(text.between(start, start.concat("\U0010ffff")), **options)


@compiles(StartsWith, "postgresql")
def _on_postgres(element: StartsWith, compiler: SQLCompiler, **options: Any) -> str:
    return f"starts_with({compiler.process(element.clauses, **options)})"
