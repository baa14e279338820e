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
from bot.store.guilds.settings import Guild
from bot.store.play import rounds, tallies

BATCH = 200
_SMALL = (
    db.wallets,
    db.stakes,
    db.tallies,
    db.allowances,
    db.fame,
    db.drills,
    db.import_rows,
)


def summary(connection: Connection, guild_id: int, user_id: int) -> dict[str, Any]:
    key = {"guild_id": guild_id, "user_id": user_id}
    log = db.admin_log.c
    deeds = select(log.at, log.deed, log.details).where(
        log.guild_id == guild_id, (log.admin_id == user_id) | (log.user_id == user_id)
    )
    pruned = db.plays.c.number <= rounds.count_pruned(connection, guild_id, user_id)
    results = select(db.plays).where(*rows.matching(db.plays, key), pruned)
    return {
        "admin_log": _plain(connection, deeds),
        "pruned_rounds": _plain(connection, results.order_by(db.plays.c.number)),
    } | {
        table.name: _plain(connection, select(table).where(*rows.matching(table, key)))
        for table in _SMALL
    }


def break_until(connection: Connection, user_id: int) -> int | None:
    row = rows.get(connection, db.breaks, {"user_id": user_id})
    return row["until"] if row else None


def entries(
    connection: Connection, guild_id: int, user_id: int, after: int
) -> list[dict[str, Any]]:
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
    """Their chips are forfeited. Their allowances stay, and so no starting chips come again."""
    while leave_rounds(connection, guild.id, user_id):
        pass
    ledger.close_account(connection, guild, user_id)
    for table in (db.wallets, db.tallies, db.drills, db.import_rows):
        connection.execute(delete(table).where(*_theirs(table, guild.id, user_id)))
    honours = update(db.fame).where(*_theirs(db.fame, guild.id, user_id))
    connection.execute(honours.values(user_id=NOBODY, name=""))
    for column in (db.admin_log.c.admin_id, db.admin_log.c.user_id):
        logged = update(db.admin_log).where(db.admin_log.c.guild_id == guild.id, column == user_id)
        connection.execute(logged.values({column: NOBODY}))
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
