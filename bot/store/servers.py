"""The settings that each server's admins have changed, as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, insert, select, update

from bot.store.schema import servers


def every(connection: Connection) -> dict[int, dict[str, Any]]:
    return {row.guild_id: json.loads(row.settings) for row in connection.execute(select(servers))}


def change(connection: Connection, guild_id: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Returns all that the server has now changed."""
    this = servers.c.guild_id == guild_id
    stored = connection.scalar(select(servers.c.settings).where(this))
    chosen: dict[str, Any] = json.loads(stored or "{}") | dict(changes)
    if stored is None:
        connection.execute(insert(servers).values(guild_id=guild_id, settings=json.dumps(chosen)))
    else:
        connection.execute(update(servers).where(this).values(settings=json.dumps(chosen)))
    return chosen
