"""The announcements that are kept up to date, and what each last showed."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select

from bot.features.tournaments.store import jobs
from bot.store.db import batches, rows
from bot.store.db.schema import timers
from bot.store.db.schema.tournaments import tournament_announcements as announcements
from bot.store.db.shards import Shards


class Posted(NamedTuple):
    """An announcement's message. It stays in its channel when its tournament moves."""

    guild_id: int
    number: int
    channel_id: int
    message_id: int
    checksum: int
    leader: int  # the entry that it last showed alone in first place, or 0


def every(connection: Connection, shards: Shards) -> list[Posted]:
    """Not one that is still being posted: an edit would remove the mark that a retry looks for."""
    guild_id = announcements.c.guild_id
    posting = exists().where(timers.c.job == jobs.ANNOUNCE, timers.c.guild_id == guild_id)
    query = select(*batches.columns(announcements, *Posted._fields)).where(~posting)
    found = connection.execute(query.where(shards.own(guild_id)).order_by(guild_id))
    return [Posted(*row) for row in found]


def save(connection: Connection, posted: Posted) -> None:
    values = posted._asdict()
    key = {name: values.pop(name) for name in ("guild_id", "number")}
    rows.put(connection, announcements, key, values)


def forget(connection: Connection, posted: Posted) -> None:
    key = {"guild_id": posted.guild_id, "number": posted.number}
    connection.execute(delete(announcements).where(*rows.matching(announcements, key)))
