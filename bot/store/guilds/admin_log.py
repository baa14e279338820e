"""Which admin did what. An entry is written in the transaction that does it."""

import json
from typing import Any

from sqlalchemy import Connection, insert

from bot.store.db.schema import admin_log
from bot.store.guilds.settings import Guild

COMMAND_LINE = -1  # in place of an admin's id


def note(
    connection: Connection,
    guild: Guild,
    admin_id: int,
    deed: str,
    user_id: int | None = None,
    **details: Any,
) -> None:
    entry = {"admin_id": admin_id, "deed": deed, "user_id": user_id, "details": json.dumps(details)}
    connection.execute(insert(admin_log).values(guild_id=guild.id, at=int(guild.now), **entry))
