"""The guilds that we hold data for, and the settings that their admins have changed."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, select

from bot.core.refusals import Refusal, Why
from bot.store.db import rows
from bot.store.db.schema import admin_log, allowances, servers
from bot.store.db.shards import Shards


def every(connection: Connection, shards: Shards) -> dict[int, dict[str, Any]]:
    changed = select(servers).where(servers.c.settings != "{}", shards.own(servers.c.guild_id))
    return {row.guild_id: json.loads(row.settings) for row in connection.execute(changed)}


def register(connection: Connection, guild_id: int) -> None:
    change(connection, guild_id, {})


def chosen(connection: Connection, guild_id: int) -> dict[str, Any]:
    """The settings that a guild's admins have changed."""
    row = rows.get(connection, servers, {"guild_id": guild_id})
    return dict(json.loads(row["settings"])) if row else {}


def has_cashier(connection: Connection, guild_id: int) -> bool:
    """As stored: settings that were taken before a transaction may be from before it opened."""
    return bool(chosen(connection, guild_id).get("cashier_rate"))


def refuse_with_cashier(connection: Connection, guild_id: int) -> None:
    """Call this before giving chips away, or making or destroying them wholesale."""
    if has_cashier(connection, guild_id):
        raise Refusal(Why.CASHIER_IS_ON)


def time_zones(connection: Connection, guild_ids: Collection[int]) -> dict[int, str]:
    zoned = servers.c.guild_id.in_(guild_ids) & servers.c.settings.contains("time_zone")
    found = connection.execute(select(servers.c.guild_id, servers.c.settings).where(zoned))
    chosen = {
        guild_id: json.loads(settings).get("time_zone", "UTC") for guild_id, settings in found
    }
    return dict.fromkeys(guild_ids, "UTC") | chosen


def change(connection: Connection, guild_id: int, changes: Mapping[str, Any]) -> None:
    after = chosen(connection, guild_id) | dict(changes)
    rows.put(connection, servers, {"guild_id": guild_id}, {"settings": json.dumps(after)})


def of_member(connection: Connection, user_id: int) -> list[int]:
    """The guilds that hold anything about a person."""
    played = select(allowances.c.guild_id).where(allowances.c.user_id == user_id)
    # An admin need never have played.
    managed = select(admin_log.c.guild_id).where(admin_log.c.admin_id == user_id)
    return list(connection.scalars(played.union(managed)))
