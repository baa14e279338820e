"""Reading and writing one row by its key, the same way on any database."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, Table, insert, select, update


def matching(table: Table, key: Mapping[str, Any]) -> list[ColumnElement[bool]]:
    return [table.c[name] == value for name, value in key.items()]


def get(connection: Connection, table: Table, key: Mapping[str, Any]) -> RowMapping | None:
    return connection.execute(select(table).where(*matching(table, key))).mappings().first()


def put(
    connection: Connection, table: Table, key: Mapping[str, Any], values: Mapping[str, Any]
) -> None:
    if not connection.execute(update(table).where(*matching(table, key)).values(values)).rowcount:
        connection.execute(insert(table).values({**key, **values}))
