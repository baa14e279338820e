"""A server's data goes 30 days after the bot is removed from it."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from bot.store.chips import ledger
from bot.store.db import schema as db
from bot.store.db.shards import Shards

KEPT_SECONDS = 30 * 86_400
_MEMBERS_AT_ONCE = 20
_ROUNDS_AT_ONCE = 2_000


def mark(connection: Connection, guild_id: int, removed_at: float | None) -> None:
    this = db.servers.c.guild_id == guild_id
    when = None if removed_at is None else int(removed_at)
    connection.execute(update(db.servers).where(this).values(removed_at=when))


def reconcile(connection: Connection, shards: Shards, present: Collection[int], now: float) -> None:
    """At a start: drop ended breaks, and note who removed or re-added the bot meanwhile."""
    connection.execute(delete(db.breaks).where(db.breaks.c.until <= now))
    ours = select(db.servers).where(shards.own(db.servers.c.guild_id))
    for row in connection.execute(ours).all():
        if (row.guild_id in present) != (row.removed_at is None):
            mark(connection, row.guild_id, None if row.guild_id in present else now)


def next_due(connection: Connection, shards: Shards) -> tuple[int, float] | None:
    """The server whose data goes first, and when."""
    removed = select(db.servers).where(
        db.servers.c.removed_at.is_not(None), shards.own(db.servers.c.guild_id)
    )
    row = connection.execute(removed.order_by(db.servers.c.removed_at).limit(1)).first()
    return (row.guild_id, row.removed_at + KEPT_SECONDS) if row else None


def purge(connection: Connection, guild_id: int) -> bool:
    """Delete one batch; True if there is more. Members go whole, so the audit holds throughout."""
    members = select(db.allowances.c.user_id).where(db.allowances.c.guild_id == guild_id)
    if batch := connection.scalars(members.limit(_MEMBERS_AT_ONCE)).all():
        ledger.drop_entries(connection, guild_id, batch)
        for table in (db.stakes, db.plays, db.tallies, db.import_rows, db.wallets, db.allowances):
            theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(batch)
            connection.execute(delete(table).where(theirs))
        return True
    connection.execute(delete(db.ungraded).where(db.ungraded.c.guild_id == guild_id))
    oldest = select(db.rounds.c.id).where(db.rounds.c.guild_id == guild_id).limit(_ROUNDS_AT_ONCE)
    if connection.execute(delete(db.rounds).where(db.rounds.c.id.in_(oldest))).rowcount:
        return True
    for table in reversed(db.metadata.sorted_tables):
        if "guild_id" in table.c:
            connection.execute(delete(table).where(table.c.guild_id == guild_id))
    return False
