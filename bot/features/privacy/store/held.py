"""Reads out what is held about one person."""

from collections.abc import Callable
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, RowMapping, Select, select

from bot.store.db import rows
from bot.store.db import schema as db
from bot.store.db.ownership import Owner, owned_by
from bot.store.play import rounds

_BATCH = 200
# The first five have a form of their own, and the rest last moments.
_READ_APART = (db.admin_log, db.breaks, db.ledger, db.plays, db.rounds, db.errands, db.tables)
_SHORT = [table for table in owned_by(db.metadata, Owner.MEMBER) if table not in _READ_APART]
_DISCORD_IDS = ("channel_id", "role_id", "table_id")

Row = dict[str, Any]


class Batch(NamedTuple):
    """Some of a long list's rows, and the place to go on from. With no rows, the list has ended."""

    rows: list[Row]
    place: int


def short_lists(connection: Connection, guild_id: int, user_id: int) -> dict[str, list[Row]]:
    """A person's rows in one guild, by table, less those of LONG_LISTS."""
    key = {"guild_id": guild_id, "user_id": user_id}
    queries = {table.name: select(table).where(*rows.matching(table, key)) for table in _SHORT}
    return {
        str(name): list(map(_plain, connection.execute(query).mappings()))
        for name, query in queries.items()
    }


def break_until(connection: Connection, user_id: int) -> int | None:
    row = rows.get(connection, db.breaks, {"user_id": user_id})
    return row["until"] if row else None


def admin_log(connection: Connection, guild_id: int, user_id: int, after: int) -> Batch:
    log = db.admin_log.c
    theirs = (log.guild_id == guild_id) & ((log.admin_id == user_id) | (log.user_id == user_id))
    return _after(connection, select(log.at, log.deed, log.details).where(theirs), log.id, after)


def entries(connection: Connection, guild_id: int, user_id: int, after: int) -> Batch:
    query = select(db.ledger).filter_by(guild_id=guild_id, user_id=user_id)
    return _after(connection, query, db.ledger.c.id, after)


def pruned_rounds(connection: Connection, guild_id: int, user_id: int, after: int) -> Batch:
    pruned = db.plays.c.number <= rounds.count_pruned(connection, guild_id, user_id)
    query = select(db.plays).filter_by(guild_id=guild_id, user_id=user_id).where(pruned)
    return _after(connection, query, db.plays.c.number, after)


def records(connection: Connection, guild_id: int, user_id: int, after: int) -> Batch:
    """Their rounds' records, without the other players' ids."""
    theirs = rows.matching(db.plays, {"guild_id": guild_id, "user_id": user_id})
    query = select(db.rounds.c.record).join_from(db.plays, db.rounds, rounds.SAME_ROUND)
    stored, place = _after(connection, query.where(*theirs), db.plays.c.number, after)
    found = [orjson.loads(row["record"]) for row in stored]
    for record in found:
        record["players"] = [who if who == str(user_id) else None for who in record["players"]]
    return Batch(found, place)


# Those that grow with a person's history, under their names in the export.
LONG_LISTS: dict[str, Callable[[Connection, int, int, int], Batch]] = {
    "admin_log": admin_log,
    "pruned_rounds": pruned_rounds,
    "ledger": entries,
    "rounds": records,
}


def _after(
    connection: Connection, query: Select[Any], key: ColumnElement[int], after: int
) -> Batch:
    query = query.add_columns(key.label("_cursor")).where(key > after).order_by(key).limit(_BATCH)
    found = connection.execute(query).mappings().all()
    return Batch(list(map(_plain, found)), found[-1]["_cursor"] if found else after)


def _plain(row: RowMapping) -> Row:
    """Discord's ids as strings, because JSON readers round numbers that long."""
    return {
        str(name): str(value) if name in _DISCORD_IDS and value else value
        for name, value in row.items()
        if name not in ("guild_id", "user_id", "_cursor")
    }
