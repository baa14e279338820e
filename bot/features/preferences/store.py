"""Stores each member's preferences in a guild."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from sqlalchemy import Connection, delete, select

from bot.store.chips import wallets
from bot.store.db import rows
from bot.store.db.schema import preferences
from bot.store.db.shards import Shards
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a member has chosen. Each field is a column, and the defaults need no row."""

    ping: bool = False


def find(connection: Connection, guild_id: int, user_id: int) -> Preferences:
    row = rows.get(connection, preferences, {"guild_id": guild_id, "user_id": user_id})
    return Preferences(**{f.name: row[f.name] for f in fields(Preferences)} if row else {})


def change(
    connection: Connection, guild: Guild, member: wallets.Member, changes: dict[str, Any]
) -> Preferences:
    key = {"guild_id": guild.id, "user_id": member.user_id}
    chosen = replace(find(connection, guild.id, member.user_id), **changes)
    if chosen == Preferences():
        connection.execute(delete(preferences).where(*rows.matching(preferences, key)))
    else:
        # They may never have played, and /mydata looks only in guilds that have welcomed them.
        wallets.welcome(connection, guild, member)
        rows.put(connection, preferences, key, asdict(chosen))
    return chosen


def guilds_with_pings(connection: Connection, shards: Shards) -> set[int]:
    guild_id = preferences.c.guild_id
    query = select(guild_id).where(preferences.c.ping, shards.own(guild_id)).distinct()
    return set(connection.scalars(query))


def wanting_pings(connection: Connection, guild_id: int, among: Collection[int]) -> set[int]:
    column = preferences.c
    theirs = (column.guild_id == guild_id) & column.user_id.in_(among)
    return set(connection.scalars(select(column.user_id).where(theirs, column.ping)))
