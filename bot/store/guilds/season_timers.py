"""When a guild's season is to end by itself, which other features must plan around."""

from sqlalchemy import ColumnElement, Connection, delete, select

from bot.store.db import schema
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild

NOTICE = "season_notice"  # its key is the day at whose start the season ends
END = "season_end"  # the season's number, and the time that was announced


def find(connection: Connection, guild_id: int) -> Timer | None:
    """The timer for the notice or, once that has been posted, for the end."""
    row = connection.execute(select(schema.timers).where(*_planned(guild_id))).first()
    return Timer(row.job, guild_id, row.due, row.every, row.key) if row else None


def cancel(connection: Connection, guild_id: int) -> None:
    connection.execute(delete(schema.timers).where(*_planned(guild_id)))


def reset_by(connection: Connection, guild: Guild, by: int) -> int | None:
    """When balances are reset, if that is scheduled for this time or sooner.

    A season whose day has passed without its notice has no such time yet.
    """
    resets = guild.settings.season_reset and guild.settings.season_channel
    if not resets or (timer := find(connection, guild.id)) is None:
        return None
    at = timer.due if timer.job == END else int(guild.start_of(int(timer.key)).timestamp())
    return at if at <= by and (timer.job == END or at > guild.now) else None


def _planned(guild_id: int) -> list[ColumnElement[bool]]:
    return [schema.timers.c.job.in_((NOTICE, END)), schema.timers.c.guild_id == guild_id]
