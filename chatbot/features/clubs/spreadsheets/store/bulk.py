"""Inserting many rows with few statements.

The rows travel as one JSON array, which the database takes apart. That is several times faster than
binding each row's values, so the write lock is held for less time.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Insert,
    bindparam,
    column,
    insert,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from chatbot.db.database import Transaction
from chatbot.db.tables import Table


class _Elements(FunctionElement[Any]):
    """The table of a JSON array's elements: each as `value`, with its place as `key`."""

    name = "elements"
    inherit_cache = True


@compiles(_Elements, "sqlite")
def _on_sqlite(element: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_each({compiler.process(element.clauses, **options)})"


@compiles(_Elements, "postgresql")
def _on_postgres(element: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    array = f"{compiler.process(element.clauses, **options)}::jsonb"
    return f"(SELECT value, ordinality AS key FROM jsonb_array_elements({array}) WITH ORDINALITY)"


def inserting(table: Table, names: Sequence[str], **shared: ColumnElement[Any]) -> Insert:
    """Return a statement for `insert_rows`.

    Each row has the values of the columns in `names`. `shared` gives those that all rows have.
    """
    given = _Elements(bindparam("rows", type_=JSON)).table_valued("key", column("value", JSON))
    values = shared | {
        name: _value(table.c[name], given.c.value[at]) for at, name in enumerate(names)
    }
    source = select(*values.values()).select_from(given).order_by(given.c.key)
    statement = insert(table).from_select(list(values), source)
    return statement.returning(table.c.id) if "id" in table.c else statement


async def insert_rows(
    tx: Transaction, statement: Insert, rows: Sequence[Sequence[Any]], **values: object
) -> list[Any]:
    """Insert the rows, and return their ids in order, if the table has any."""
    if not rows:
        return []
    inserted = await tx.execute(statement, {"rows": rows, **values})
    return sorted(inserted.scalars()) if inserted.returns_rows else []


def _value(target: Column[Any], cell: Any) -> Any:
    if isinstance(target.type, JSON):
        return cell
    readers = {int: cell.as_integer, float: cell.as_float, str: cell.as_string}
    return readers[target.type.python_type]()
