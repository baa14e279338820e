"""Which guilds have been welcomed, and the timer that posts a welcome."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select, update

from bot.store.db import metadata, timers
from bot.store.db.schema import servers
from bot.store.db.timers import Timer
from bot.store.guilds import stored

JOB = "welcome"


def unwelcomed(connection: Connection, joined: Mapping[int, float]) -> set[int]:
    """Those of these guilds that are owed a welcome, given when each added the bot."""
    since = int(metadata.recall(connection, metadata.WELCOMES_FROM) or 0)
    if not (new := {guild_id for guild_id, when in joined.items() if when >= since}):
        return new
    among = servers.c.guild_id.between(min(new), max(new))
    return new - set(
        connection.scalars(select(servers.c.guild_id).where(among, servers.c.welcomed))
    )


def schedule(connection: Connection, guild_ids: Iterable[int], now: float) -> None:
    for guild_id in guild_ids:
        stored.register(connection, guild_id)
        first = update(servers).filter_by(guild_id=guild_id, welcomed=False).values(welcomed=True)
        if connection.execute(first).rowcount:
            timers.schedule(connection, Timer(JOB, guild_id, int(now)))


def put_off(connection: Connection, guild_id: int) -> None:
    connection.execute(update(servers).filter_by(guild_id=guild_id).values(welcomed=False))
