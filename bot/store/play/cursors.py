"""How far each consumer of finished rounds has read.

A cursor is kept for each guild. On PostgreSQL, several processes commit their rounds' ids out of
order, and shards move between them, but one guild's rounds always commit in order.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select

from bot.store.db import batches
from bot.store.db.schema import cursors, rounds, servers
from bot.store.db.shards import Shards
from bot.store.play.notes import Notes

_PAST_EVERY_ID = 2**63 - 1


class Finished(NamedTuple):
    """A stored round, as the feed hands it out. The schema explains its fields."""

    id: int
    guild_id: int
    round_id: str
    ended: int
    week: int | None
    season: int | None
    record: str
    notes: str

    def read(self) -> tuple[dict[str, Any], Notes]:
        """Its record, and its notes, which name its bank."""
        return json.loads(self.record), Notes.load(json.loads(self.notes))


def _unread_in(guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    cursor = select(cursors.c.read_to).filter_by(consumer=bindparam("consumer"), guild_id=guild_id)
    read_to = func.coalesce(cursor.correlate(servers).scalar_subquery(), 0)
    return (rounds.c.guild_id == guild_id) & (rounds.c.id > read_to)


_ROUNDS = select(*batches.columns(rounds, *Finished._fields)).order_by(rounds.c.id)
_UNREAD = _ROUNDS.where(_unread_in(bindparam("guild_id"))).limit(bindparam("most"))
_MOVE = batches.upserting(cursors, "guild_id", "consumer", "read_to")


def guilds_behind(connection: Connection, consumer: str, shards: Shards) -> Sequence[int]:
    """The guilds with a round that a consumer has not read."""
    guild_id = servers.c.guild_id
    first = select(func.min(rounds.c.id)).where(_unread_in(guild_id)).scalar_subquery()
    query = select(guild_id).where(shards.own(guild_id), first.is_not(None))
    return connection.scalars(query, {"consumer": consumer}).all()


def unread(
    connection: Connection, consumer: str, guild_ids: Sequence[int], most: int
) -> list[Finished]:
    """A consumer's next rounds: one guild after another, and each guild's oldest first."""
    found: list[Finished] = []
    for guild_id in guild_ids:
        asked = {"consumer": consumer, "guild_id": guild_id, "most": most - len(found)}
        found += map(Finished._make, connection.execute(_UNREAD, asked))
        if len(found) == most:
            break
    return found


def advance(connection: Connection, consumer: str, batch: Sequence[Finished]) -> list[Finished]:
    """Move a consumer's cursors past these rounds, and give them as they are stored now.

    Since they were read, a player may have deleted their data, or a guild's rounds may have gone.
    """
    keys = {(each.id, each.round_id) for each in batch}
    again = _ROUNDS.where(rounds.c.id.in_([each.id for each in batch]))
    stored = map(Finished._make, connection.execute(again))
    kept = [each for each in stored if (each.id, each.round_id) in keys]
    _MOVE(connection, {e.guild_id: (e.guild_id, consumer, e.id) for e in kept}.values())
    return kept


def read_by_all(connection: Connection, consumers: Collection[str], guild_id: int) -> int:
    """The id up to which every one of these consumers has read a guild's rounds."""
    query = select(cursors.c.consumer, cursors.c.read_to).filter_by(guild_id=guild_id)
    read_to: dict[str, int] = {row.consumer: row.read_to for row in connection.execute(query)}
    return min((read_to.get(consumer, 0) for consumer in consumers), default=_PAST_EVERY_ID)


def drop_spent(connection: Connection, guild_ids: Collection[int]) -> None:
    """Call this on deleting guilds' oldest rounds: a cursor goes with the last that it has passed.

    SQLite gives out the ids of deleted rows again, so it could otherwise hide new rounds.
    """
    passed = (rounds.c.guild_id == cursors.c.guild_id) & (rounds.c.id <= cursors.c.read_to)
    spent = cursors.c.guild_id.in_(guild_ids) & ~exists().where(passed)
    connection.execute(delete(cursors).where(spent))
