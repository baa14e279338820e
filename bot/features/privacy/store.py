"""Everything held about one person: reading it out, and deleting it.

Both go in batches, so that a long history holds up nobody's click.
"""

import json
from typing import Any

from sqlalchemy import Connection, Table, delete, select, update

from bot.store.chips import ledger
from bot.store.chips.ledger import NOBODY
from bot.store.db import rows
from bot.store.db import schema as db
from bot.store.db.ownership import OnDeletion, Owner, owned_by, ownership_of
from bot.store.guilds.settings import Guild
from bot.store.play import rounds, tallies

BATCH = 200
_MEMBERS_TABLES = owned_by(db.metadata, Owner.MEMBER)
# Not exported row for row: the first five have a form of their own, and the rest last moments.
_EXPORTED_APART = (db.admin_log, db.breaks, db.ledger, db.plays, db.rounds, db.errands, db.tables)


def summary(connection: Connection, guild_id: int, user_id: int) -> dict[str, Any]:
    """A person's rows in one guild, by table, less their ledger entries and round records."""
    key = {"guild_id": guild_id, "user_id": user_id}
    log = db.admin_log.c
    actions = select(log.at, log.deed, log.details).where(
        log.guild_id == guild_id, (log.admin_id == user_id) | (log.user_id == user_id)
    )
    pruned = db.plays.c.number <= rounds.count_pruned(connection, guild_id, user_id)
    results = select(db.plays).where(*rows.matching(db.plays, key), pruned)
    return {
        "admin_log": _plain(connection, actions),
        "pruned_rounds": _plain(connection, results.order_by(db.plays.c.number)),
    } | {
        table.name: _plain(connection, select(table).where(*rows.matching(table, key)))
        for table in _MEMBERS_TABLES
        if table not in _EXPORTED_APART
    }


def break_until(connection: Connection, user_id: int) -> int | None:
    row = rows.get(connection, db.breaks, {"user_id": user_id})
    return row["until"] if row else None


def entries(
    connection: Connection, guild_id: int, user_id: int, after: int
) -> list[dict[str, Any]]:
    """One batch of a person's ledger entries, after an entry's id."""
    query = select(db.ledger).where(*_theirs(db.ledger, guild_id, user_id), db.ledger.c.id > after)
    return _plain(connection, query.order_by(db.ledger.c.id).limit(BATCH))


def leave_rounds(connection: Connection, guild_id: int, user_id: int) -> bool:
    """Take a person out of one batch of records. The proofs do not name anyone. True if more."""
    theirs = _theirs(db.plays, guild_id, user_id)
    query = select(db.plays.c.number, db.plays.c.round_id).where(*theirs)
    batch = connection.execute(query.order_by(db.plays.c.number.desc()).limit(BATCH)).all()
    for play in batch:
        key = {"guild_id": guild_id, "round_id": play.round_id}
        if row := rows.get(connection, db.rounds, key):
            record = json.loads(row["record"])
            record["players"] = [str(NOBODY) if p == str(user_id) else p for p in record["players"]]
            text = json.dumps(record, separators=(",", ":"))
            rows.put(connection, db.rounds, key, {"record": text})
    if batch:
        connection.execute(delete(db.plays).where(*theirs, db.plays.c.number >= batch[-1].number))
    return len(batch) == BATCH


def forget(connection: Connection, guild: Guild, user_id: int) -> None:
    """Forfeit a person's chips in one guild, and treat each table as it declares.

    The caller has taken them off the open tables. Their allowances stay, with a note of the
    deletion, so that no starting chips come again.
    """
    while leave_rounds(connection, guild.id, user_id):
        pass
    ledger.forfeit(connection, guild, user_id)
    for table in _MEMBERS_TABLES:
        declared = ownership_of(table)
        for name in declared.member_columns if declared.on_deletion is not OnDeletion.KEEP else ():
            theirs = rows.matching(table, {"guild_id": guild.id, name: user_id})
            if declared.on_deletion is OnDeletion.DELETE:
                connection.execute(delete(table).where(*theirs))
            else:
                anonymous = {name: NOBODY, **declared.cleared}
                connection.execute(update(table).where(*theirs).values(anonymous))
    when = {"deleted_week": guild.week, "deleted_season": tallies.season(connection, guild.id)}
    streak = update(db.allowances).where(*_theirs(db.allowances, guild.id, user_id))
    connection.execute(streak.values(daily_streak=0, **when))


def _theirs(table: Table, guild_id: int, user_id: int) -> list[Any]:
    return rows.matching(table, {"guild_id": guild_id, "user_id": user_id})


def _plain(connection: Connection, query: Any) -> list[dict[str, Any]]:
    """Discord's ids as strings, because JSON readers round numbers that long."""
    return [
        {
            str(name): str(value) if name == "channel_id" and value else value
            for name, value in row.items()
            if name not in ("guild_id", "user_id")
        }
        for row in connection.execute(query).mappings()
    ]
