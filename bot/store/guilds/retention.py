"""What is kept only for a time: the rows of a guild that has removed the bot, and breaks."""

from collections.abc import Collection

from sqlalchemy import Connection, Table, delete, select, update

from bot.store.chips import ledger
from bot.store.db import schema as db
from bot.store.db import timers
from bot.store.db.ownership import OnDeletion, Owner, owned_by, ownership_of
from bot.store.db.shards import Shards
from bot.store.play import cursors

JOB = "delete_guild"
KEPT_SECONDS = 30 * 86_400
LONGEST_BREAK_SECONDS = 30 * 86_400
_SLACK_SECONDS = 3_600  # processes' clocks differ a little
_MEMBERS_AT_ONCE = 20
_ROUNDS_AT_ONCE = 2_000


def mark(connection: Connection, guild_id: int, removed_at: float | None) -> None:
    """Note that a guild removed the bot, and set its timer. None notes that it is back."""
    when = None if removed_at is None else int(removed_at)
    this = update(db.servers).where(db.servers.c.guild_id == guild_id)
    holds_data = connection.execute(this.values(removed_at=when)).rowcount
    if when is None:
        timers.cancel(connection, JOB, guild_id)
    elif holds_data:
        timers.schedule(connection, timers.Timer(JOB, guild_id, when + KEPT_SECONDS))


def reconcile(connection: Connection, shards: Shards, present: Collection[int], now: float) -> None:
    """At a start: note who removed or re-added the bot meanwhile."""
    ours = select(db.servers).where(shards.own(db.servers.c.guild_id))
    for row in connection.execute(ours).all():
        if (row.guild_id in present) != (row.removed_at is None):
            mark(connection, row.guild_id, None if row.guild_id in present else now)


def end_breaks(connection: Connection, now: float) -> None:
    """Delete the breaks that are over, and cut any that a wrong clock made too long."""
    until, latest = db.breaks.c.until, int(now) + LONGEST_BREAK_SECONDS
    connection.execute(delete(db.breaks).where(until <= now))
    connection.execute(
        update(db.breaks).where(until > latest + _SLACK_SECONDS).values(until=latest)
    )


def purge(connection: Connection, guild_id: int) -> bool:
    """Delete one batch; True if there is more. Members go whole, so the audit holds throughout."""
    members = select(db.allowances.c.user_id).where(db.allowances.c.guild_id == guild_id)
    if batch := connection.scalars(members.limit(_MEMBERS_AT_ONCE)).all():
        ledger.drop_entries(connection, guild_id, batch)
        for table in _in_guilds(Owner.MEMBER):
            if ownership_of(table).on_deletion is not OnDeletion.ANONYMISE:
                theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(batch)
                connection.execute(delete(table).where(theirs))
        return True
    its = db.rounds.c.guild_id == guild_id
    oldest = select(db.rounds.c.id).where(its).order_by(db.rounds.c.id).limit(_ROUNDS_AT_ONCE)
    if connection.execute(delete(db.rounds).where(db.rounds.c.id.in_(oldest))).rowcount:
        cursors.drop_spent(connection, [guild_id])
        return True
    for table in _in_guilds(Owner.MEMBER, Owner.GUILD):
        connection.execute(delete(table).where(table.c.guild_id == guild_id))
    return False


def _in_guilds(*owners: Owner) -> list[Table]:
    """These owners' tables, less those such as breaks whose rows hold in every guild."""
    return [table for table in owned_by(db.metadata, *owners) if "guild_id" in table.c]
