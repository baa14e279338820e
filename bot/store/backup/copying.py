"""Streams every row from one database to another, and proves that they arrived."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, insert, select, text

from bot.core.errors import HostError
from bot.store.db import batches, schema

Progress = Callable[[str, int, int], None]  # what is being done, to how many rows, of how many

_AT_ONCE = 2_000
# Claims belong to the processes of one server, and the version is the migrations' to write.
_LEFT_OUT = (schema.claims.name, "alembic_version")


def tables_of(metadata: MetaData) -> list[Table]:
    """The tables to copy, each before those that refer to it."""
    return [table for table in metadata.sorted_tables if table.name not in _LEFT_OUT]


def copy(
    source: Connection,
    target: Connection,
    tables: Sequence[Table],
    progress: Progress = lambda *_: None,
) -> int:
    """Copy every row into empty tables, and compare them. Returns the number of rows."""
    total = sum(source.execute(select(func.count()).select_from(t)).scalar_one() for t in tables)
    sent, done = dict.fromkeys(tables, 0), 0
    for table in tables:
        write = _writer(target, table)
        for rows in _stream(source, table):
            write(rows)
            sent[table] += _digest(rows)
            progress("Copying", done := done + len(rows), total)
        _continue_ids(source, target, table)
    done = 0
    for table in tables:
        arrived = 0
        for rows in _stream(target, table):
            arrived += _digest(rows)
            progress("Comparing", done := done + len(rows), total)
        if arrived != sent[table]:
            raise HostError(f"the copy of the table {table.name} differs from the original")
    return total


def _stream(connection: Connection, table: Table) -> Iterator[list[tuple[Any, ...]]]:
    with connection.execute(select(table).execution_options(yield_per=_AT_ONCE)) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def _writer(target: Connection, table: Table) -> Callable[[list[tuple[Any, ...]]], object]:
    names = table.columns.keys()
    if target.dialect.name == "sqlite":  # whose JSON can round a float's last digit
        return lambda rows: target.execute(
            insert(table), [dict(zip(names, row, strict=True)) for row in rows]
        )
    batch = batches.inserting(table, *names)
    return lambda rows: batch(target, rows)


def _digest(rows: list[tuple[Any, ...]]) -> int:
    """A checksum of rows that ignores their order, which differs between the two databases."""
    return sum(
        int.from_bytes(blake2b(ascii(row).encode(), digest_size=16).digest()) for row in rows
    )


def _continue_ids(source: Connection, target: Connection, table: Table) -> None:
    """New rows go on from the last id that was given out, even if its row has gone."""
    column = table.autoincrement_column
    if column is None:
        return
    named = {"table": table.name, "column": column.name}
    sequence = "pg_get_serial_sequence(:table, :column)"
    if source.dialect.name == "sqlite":
        given = source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :table"), named)
        last = max(given or 0, source.scalar(select(func.max(column))) or 0)
        name = target.scalar(text(f"SELECT {sequence}"), named)
        # Not setval, which a rollback would not undo.
        target.exec_driver_sql(f"ALTER SEQUENCE {name} RESTART WITH {last + 1}")
    elif name := source.scalar(text(f"SELECT {sequence}"), named):
        given = source.scalar(text(f"SELECT last_value - 1 + is_called::int FROM {name}"))
        target.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), named)
        target.execute(
            text("INSERT INTO sqlite_sequence VALUES (:table, :given)"), named | {"given": given}
        )
