"""Statements that are compiled once, and then go straight to the driver.

SQLAlchemy's work around a short statement takes several times as long as the statement. A move
runs about 25, so those are `Prepared`.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, cast

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update

_LONGEST_LIST = 2

Values = Mapping[str, Any]
_Convert = Callable[[Any], Any]
_Sizes = tuple[tuple[str, int], ...]


class Prepared:
    """A statement for `Transaction.run`. Make it once, as a constant.

    `lists` names its parameters that are the lists of an `IN`.
    """

    def __init__(
        self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete, *lists: str
    ) -> None:
        self.statement, self._lists = statement, lists

    def compiled(self, dialect: Dialect, values: Values) -> "Compiled | None":
        """Return its SQL for these values. The dialect must pass parameters by name.

        Each length of a list has its own SQL, so a long one is not compiled, and gives None.
        """
        sizes: _Sizes = ()
        for name in self._lists:
            if len(values[name]) > _LONGEST_LIST:
                return None
            sizes += ((name, len(values[name])),)
        return _compile(self, dialect, tuple(values), sizes)


@dataclass
class Compiled:
    sql: str
    _dialect: Dialect
    _columns: Sequence[Any]
    _constants: Values
    _lists: Mapping[str, Sequence[str]]
    """For each list, the names of the parameters that stand for its items."""
    _to_driver: Mapping[str, _Convert]
    _make_row: Callable[[Iterable[Any]], Any] | None = None

    def parameters(self, values: Values) -> dict[str, Any]:
        given = {**self._constants, **values}
        for name, items in self._lists.items():
            given.update(zip(items, given.pop(name), strict=True))
        for name, convert in self._to_driver.items():
            given[name] = convert(given[name])
        return given

    def rows(self, fetched: list[Any], cursor: Any) -> list[Any]:
        """Convert what the driver's `cursor` has fetched into named tuples."""
        if not fetched:
            return fetched
        self._make_row = self._make_row or self._row_maker(cursor.description)
        return list(map(self._make_row, fetched))

    def _row_maker(self, description: Sequence[Sequence[Any]]) -> Callable[[Iterable[Any]], Any]:
        dialect, names = self._dialect, [each[0] for each in description]
        make = partial(tuple.__new__, cast(Any, namedtuple)("Row", names, rename=True))
        from_driver = [
            (place, convert)
            for place, (column, found) in enumerate(zip(self._columns, description, strict=True))
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, found[1]))
        ]

        def make_converted(fetched: Iterable[Any]) -> Any:
            values = list(fetched)
            for place, convert in from_driver:
                values[place] = convert(values[place])
            return make(values)

        return make_converted if from_driver else make


def driver_of(connection: Connection | None) -> Any:
    """Return the driver's own connection."""
    return connection and connection.connection.driver_connection


@lru_cache(maxsize=512)
def _compile(
    prepared: Prepared, dialect: Dialect, names: tuple[str, ...], sizes: _Sizes
) -> Compiled:
    statement = prepared.statement
    compiler = statement.compile(dialect=dialect, column_keys=list(names))
    if compiler.prefetch:
        raise ValueError("a prepared statement must give every column that has a default in Python")
    example = dict.fromkeys(names) | {name: [None] * size for name, size in sizes}
    expanded = compiler.construct_expanded_state(example)
    converters: dict[str, Any] = dict(expanded.processors)
    for bind, name in compiler.bind_names.items():
        convert = bind.type.dialect_impl(dialect).bind_processor(dialect)
        if convert and not bind.expanding:
            converters[name] = convert
    return Compiled(
        expanded.statement,
        dialect,
        list(statement.exported_columns),
        expanded.parameters,
        {name: expanded.parameter_expansion[name] for name, _size in sizes},
        converters,
    )
