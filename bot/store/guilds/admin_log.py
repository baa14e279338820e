"""Which admin did what. An entry is written in the transaction that does it."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, insert, select

from bot.store.db.schema import admin_log
from bot.store.guilds.settings import Guild

PAGE_SIZE = 8
COMMAND_LINE = -1  # in place of an admin's id


@dataclass(frozen=True, slots=True)
class Entry:
    at: int
    admin_id: int
    deed: str
    user_id: int | None
    details: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Log:
    number: int
    last: int
    entries: tuple[Entry, ...]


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


def page(connection: Connection, guild_id: int, number: int) -> Log:
    here = admin_log.c.guild_id == guild_id
    last = max(
        1, -(-connection.execute(select(func.count()).where(here)).scalar_one() // PAGE_SIZE)
    )
    number = min(max(number, 1), last)
    newest = select(admin_log).where(here).order_by(admin_log.c.id.desc())
    found = connection.execute(newest.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE))
    entries = (Entry(r.at, r.admin_id, r.deed, r.user_id, json.loads(r.details)) for r in found)
    return Log(number, last, tuple(entries))
