"""The servers that we hold data for, and the settings that their admins have changed."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from bot.store.db import rows
from bot.store.db.schema import servers
from bot.store.db.shards import Shards


def every(connection: Connection, shards: Shards) -> dict[int, dict[str, Any]]:
    changed = select(servers).where(servers.c.settings != "{}", shards.own(servers.c.guild_id))
    return {row.guild_id: json.loads(row.settings) for row in connection.execute(changed)}


def register(connection: Connection, guild_id: int) -> None:
    change(connection, guild_id, {})


def change(connection: Connection, guild_id: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Returns all that the server has now changed."""
    row = rows.get(connection, servers, {"guild_id": guild_id})
    chosen: dict[str, Any] = json.loads(row["settings"] if row else "{}") | dict(changes)
    rows.put(connection, servers, {"guild_id": guild_id}, {"settings": json.dumps(chosen)})
    return chosen
