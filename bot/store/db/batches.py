"""Statements that take any number of rows as one JSON parameter.

Each is built once, and costs one call however many rows it carries. With ``executemany``, SQLite
takes the interpreter's lock back after every row, and waits for the event loop each time.

On SQLite, a click's statements go straight to the driver. SQLAlchemy compiles them, but took longer
to pass each one on than SQLite takes to run it.
"""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from typing import Any

import orjson
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    Select,
    Subquery,
    Table,
    Text,
    bindparam,
    cast,
    delete,
    func,
    insert,
    literal,
    literal_column,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

_BOUND, _AS_TEXT = bindparam("rows", type_=Text), literal_column(":rows", Text)


class Batch:
    """A statement over many rows.

    ``build`` gets the rows as a subquery that has these columns, and the dialect's name.
    """

    def __init__(
        self, columns: Sequence[Column[Any]], build: Callable[[Subquery, str], Executable]
    ) -> None:
        self._columns = columns
        self._build = build
        self._statements: dict[str, Executable] = {}
        self._sqlite_text = ""

    def __call__(self, connection: Connection, rows: Collection[Sequence[Any]]) -> int:
        """Returns how many rows it changed."""
        if not rows:
            return 0
        execute = self.on_sqlite if connection.dialect.name == "sqlite" else self._execute
        return execute(connection, rows).rowcount

    def fetch(self, connection: Connection, rows: Collection[Sequence[Any]]) -> Sequence[Any]:
        return self._execute(connection, rows).all() if rows else ()

    def on_sqlite(self, connection: Connection, rows: Collection[Any]) -> sqlite3.Cursor:
        if not self._sqlite_text:
            statement: Any = self._build(_given(self._columns, _AS_TEXT, "sqlite"), "sqlite")
            compiled = statement.compile(connection, compile_kwargs={"literal_binds": True})
            self._sqlite_text = str(compiled)
        driver: Any = connection.connection.dbapi_connection
        cursor: sqlite3.Cursor = driver.execute(self._sqlite_text, _packed(rows))
        return cursor

    def _execute(self, connection: Connection, rows: Collection[Any]) -> CursorResult[Any]:
        dialect = connection.dialect.name
        if dialect not in self._statements:
            self._statements[dialect] = self._build(_given(self._columns, _BOUND, dialect), dialect)
        return connection.execute(self._statements[dialect], _packed(rows))


def columns(table: Table, *names: str) -> list[Column[Any]]:
    return [table.c[name] for name in names]


def matching(table: Table, given: Subquery, *names: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == given.c[name] for name in names]


def selecting(keys: Sequence[Column[Any]], build: Callable[[Subquery], Executable]) -> Batch:
    return Batch(keys, lambda given, _: build(given))


class PackedSelect:
    """A select over many keys, whose rows come back from SQLite as one JSON text.

    Python's sqlite3 lets go of the interpreter's lock for each cell, and then waits for the event
    loop to hand it back. The rows are plain lists, and a float in one would lose digits.
    """

    def __init__(
        self, keys: Sequence[Column[Any]], build: Callable[[Subquery], Select[Any]]
    ) -> None:
        self._build = build
        self._batch = Batch(keys, self._statement)
        self._flags: list[int] = []  # the places of booleans, which SQLite has as numbers

    def fetch(
        self, connection: Connection, keys: Collection[Sequence[Any]]
    ) -> Sequence[Sequence[Any]]:
        if not keys or connection.dialect.name != "sqlite":
            return self._batch.fetch(connection, keys)
        [(found,)] = self._batch.on_sqlite(connection, keys)
        rows: list[list[Any]] = orjson.loads(found)
        for row in rows:
            for place in self._flags:
                row[place] = None if row[place] is None else bool(row[place])
        return rows

    def _statement(self, given: Subquery, dialect: str) -> Executable:
        query = self._build(given)
        if dialect != "sqlite":
            return query
        cells = query.subquery().c
        self._flags = [n for n, cell in enumerate(cells) if isinstance(cell.type, Boolean)]
        return select(func.json_group_array(func.json_array(*cells)))


def inserting(table: Table, *names: str, **same: object) -> Batch:
    """A batch that inserts rows, each with the values in ``same`` too.

    It fills in no default that only SQLAlchemy knows.
    """
    constants = [literal(value, table.c[name].type) for name, value in same.items()]

    def build(given: Subquery, _dialect: str) -> Executable:
        every = select(given, *constants)
        new = insert(table).from_select([*names, *same], every, include_defaults=False)
        return new.inline()  # or PostgreSQL would be asked for each new id

    return Batch(columns(table, *names), build)


def upserting(table: Table, *names: str, adding: Collection[str] = ()) -> Batch:
    """A batch that inserts rows or updates them.

    The columns in ``adding`` are added to. No two of the rows may share a key.
    """

    def build(given: Subquery, dialect: str) -> Executable:
        new: Any = (sqlite if dialect == "sqlite" else postgresql).insert(table)
        every = select(given).where(true())  # SQLite's parser needs a WHERE
        new = new.from_select(names, every, include_defaults=False)
        changed = {
            name: table.c[name] + new.excluded[name] if name in adding else new.excluded[name]
            for name in names
            if not table.c[name].primary_key
        }
        statement: Executable = new.on_conflict_do_update(
            index_elements=table.primary_key.columns, set_=changed
        )
        return statement

    return Batch(columns(table, *names), build)


def updating(table: Table, *names: str, adding: bool = False) -> Batch:
    """A batch that sets these columns, or adds to them. Each row gives its primary key first."""
    keys = table.primary_key.columns.keys()

    def build(given: Subquery, _dialect: str) -> Executable:
        values = {n: table.c[n] + given.c[n] if adding else given.c[n] for n in names}
        return update(table).where(*matching(table, given, *keys)).values(values)

    return Batch(columns(table, *keys, *names), build)


def deleting(table: Table, *names: str) -> Batch:
    keys = columns(table, *names)
    return Batch(keys, lambda given, _: delete(table).where(tuple_(*keys).in_(select(given))))


def _packed(rows: Collection[Any]) -> dict[str, str]:
    return {"rows": orjson.dumps(list(rows)).decode()}


def _given(wanted: Sequence[Column[Any]], rows: ColumnElement[str], dialect: str) -> Subquery:
    cells: list[ColumnElement[Any]]
    if dialect == "sqlite":
        each = func.json_each(rows).table_valued("value")
        places = (literal_column(f"'$[{n}]'", Text) for n in range(len(wanted)))
        cells = [func.json_extract(each.c.value, place) for place in places]
    else:
        each = func.jsonb_array_elements(cast(rows, postgresql.JSONB)).table_valued("value")
        texts = (each.c.value.op("->>")(literal_column(str(n))) for n in range(len(wanted)))
        cells = [cast(text, column.type) for text, column in zip(texts, wanted, strict=True)]
    named = (cell.label(column.name) for cell, column in zip(cells, wanted, strict=True))
    return select(*named).subquery("given")
