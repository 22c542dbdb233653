"""Inserting many rows with few statements.

The rows travel as one JSON array, which the database takes apart. That is several times faster than
binding each row's values, so the write lock is held for less time.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    bindparam,
    case,
    column,
    insert,
    literal,
    null,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from chatbot.db.database import Transaction
from chatbot.db.tables import Table

_ROWS_AT_ONCE = 2000
"""SQLite's statements run on the event loop, so each must be short."""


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


async def insert_rows(
    tx: Transaction,
    table: Table,
    names: Sequence[str],
    rows: Sequence[Sequence[Any]],
    shared: Mapping[str, Any] | None = None,
    choices: Mapping[str, Sequence[Any]] | None = None,
) -> list[int]:
    """Insert the rows, and return their ids in order, if the table has any.

    Each row has the values of the columns in `names`, and `shared` those that all rows have. For a
    column in `choices`, a row gives the index of its value there.
    """
    given = _Elements(bindparam("rows", type_=JSON)).table_valued("key", column("value", JSON))
    values = {name: _constant(table.c[name], value) for name, value in (shared or {}).items()}
    for at, name in enumerate(names):
        values[name] = _value(table.c[name], given.c.value[at], (choices or {}).get(name))
    source = select(*values.values()).order_by(given.c.key)
    statement = insert(table).from_select(list(values), source)
    ids: list[int] = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = {"rows": rows[start : start + _ROWS_AT_ONCE]}
        if "id" in table.c:
            ids += sorted(await tx.scalars(statement.returning(table.c.id), some))
        else:
            await tx.execute(statement, some)
        await asyncio.sleep(0)
    return ids


def _constant(target: Column[Any], value: object) -> ColumnElement[Any]:
    return null() if value is None else literal(value, target.type)


def _value(target: Column[Any], cell: Any, choices: Sequence[Any] | None) -> Any:
    if choices:
        by_index = {at: _constant(target, value) for at, value in enumerate(choices)}
        return case(by_index, value=cell.as_integer())
    if isinstance(target.type, JSON):
        return cell
    readers = {int: cell.as_integer, float: cell.as_float, str: cell.as_string}
    return readers[target.type.python_type]()
