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


def bring_back_removals(connection: Connection, shards: Shards, now: float) -> None:
    """Count from now the removals that are dated in the future."""
    ahead = db.servers.c.removed_at > int(now) + _SLACK_SECONDS
    ours = select(db.servers.c.guild_id).where(ahead, shards.own(db.servers.c.guild_id))
    for guild_id in connection.scalars(ours).all():
        mark(connection, guild_id, now)


def bring_back_breaks(connection: Connection, now: float, set_back: float) -> None:
    """A break that ends later than any could was begun before the clock was set back."""
    latest = int(now) + LONGEST_BREAK_SECONDS
    ahead = select(db.breaks).where(db.breaks.c.until > latest + _SLACK_SECONDS)
    for user_id, until in connection.execute(ahead).all():
        this = update(db.breaks).where(db.breaks.c.user_id == user_id)
        connection.execute(this.values(until=min(until - int(set_back), latest)))


def drop_ended_breaks(connection: Connection, now: float) -> None:
    connection.execute(delete(db.breaks).where(db.breaks.c.until <= now))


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
