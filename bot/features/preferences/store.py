"""Finds who has asked for pings."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from bot.store.db.schema import preferences
from bot.store.db.shards import Shards


def guilds_with_pings(connection: Connection, shards: Shards) -> set[int]:
    guild_id = preferences.c.guild_id
    query = select(guild_id).where(preferences.c.ping, shards.own(guild_id)).distinct()
    return set(connection.scalars(query))


def wanting_pings(connection: Connection, guild_id: int, among: Collection[int]) -> set[int]:
    column = preferences.c
    theirs = (column.guild_id == guild_id) & column.user_id.in_(among)
    return set(connection.scalars(select(column.user_id).where(theirs, column.ping)))
