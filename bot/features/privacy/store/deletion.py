"""Deletes what is held about one person."""

import json
from typing import Any

from sqlalchemy import Connection, Table, delete, select, update

from bot.features import plugins
from bot.store.chips import ledger
from bot.store.chips.ledger import NOBODY
from bot.store.db import batches, rows
from bot.store.db import schema as db
from bot.store.db.ownership import OnDeletion, Owner, owned_by, ownership_of
from bot.store.guilds.settings import Guild
from bot.store.play import rounds, tallies

BATCH = 200
_ENTRIES_AT_ONCE = 500
_MEMBERS_TABLES = owned_by(db.metadata, Owner.MEMBER)
_REWRITE = batches.updating(db.rounds, "record")


def leave_rounds(connection: Connection, guild_id: int, user_id: int) -> bool:
    """Take a person out of one batch of records. The proofs do not name anyone. True if more."""
    theirs = _theirs(db.plays, guild_id, user_id)
    query = select(db.plays.c.number, db.rounds.c.id, db.rounds.c.record).where(*theirs)
    query = query.join_from(db.plays, db.rounds, rounds.SAME_ROUND, isouter=True)
    batch = connection.execute(query.order_by(db.plays.c.number.desc()).limit(BATCH)).all()
    _REWRITE(connection, [(row.id, _without(row.record, user_id)) for row in batch if row.record])
    if batch:
        connection.execute(delete(db.plays).where(*theirs, db.plays.c.number >= batch[-1].number))
    return len(batch) == BATCH


def leave_ledger(connection: Connection, guild_id: int, user_id: int) -> bool:
    """Take a person's id off one batch of their entries. True if there may be more."""
    return ledger.disown_oldest(connection, guild_id, user_id, _ENTRIES_AT_ONCE)


def forget(connection: Connection, guild: Guild, user_id: int) -> None:
    """Forfeit a person's chips in one guild, and treat each table as it declares.

    The caller has taken them off the open tables. Their allowances stay, with a note of the
    deletion, so that no starting chips come again.
    """
    while leave_rounds(connection, guild.id, user_id):
        pass
    for plugin in plugins.every():
        plugin.on_deletion(connection, guild, user_id)
    ledger.forfeit(connection, guild, user_id)
    at_loss = tallies.find(connection, guild, user_id, tallies.Period.ALL).net < 0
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
    if at_loss:
        when["deleted_at_loss"] = True
    streak = update(db.allowances).where(*_theirs(db.allowances, guild.id, user_id))
    connection.execute(
        streak.values(daily_streak=0, deletions=db.allowances.c.deletions + 1, **when)
    )


def _theirs(table: Table, guild_id: int, user_id: int) -> list[Any]:
    return rows.matching(table, {"guild_id": guild_id, "user_id": user_id})


def _without(stored: str, user_id: int) -> str:
    """A record with nobody in this member's seat."""
    try:
        record = json.loads(stored)
        record["players"] = [str(NOBODY) if p == str(user_id) else p for p in record["players"]]
    except (ValueError, LookupError, TypeError):  # one damaged record must not hold up the rest
        return stored.replace(f'"{user_id}"', f'"{NOBODY}"')
    return json.dumps(record, separators=(",", ":"))
