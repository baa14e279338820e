"""Gathers everything held about one person into a JSON file."""

import asyncio
import gzip
import json
from typing import Any

from bot.features.privacy import store
from bot.store.db.database import Database
from bot.store.guilds import stored
from bot.store.play import rounds

_NEWEST = 2**62
_HEADROOM = 64 * 1024  # for the rest of the request


async def export(database: Database, user_id: int, size_limit: int) -> dict[str, bytes]:
    """A person's data as files, by name.

    One file, by its name. A long history is compressed and then, if need be, cut in parts.
    """
    held = {
        "user_id": str(user_id),
        "break_until": await database.read(store.break_until, user_id),
        "servers": {
            str(guild_id): await _in_guild(database, guild_id, user_id)
            for guild_id in await database.read(stored.of_member, user_id)
        },
    }
    return await asyncio.to_thread(_pack, held, max(size_limit - _HEADROOM, size_limit // 2))


async def _in_guild(database: Database, guild_id: int, user_id: int) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    while batch := await database.read(
        store.entries, guild_id, user_id, entries[-1]["id"] if entries else 0
    ):
        entries += batch
    played: list[rounds.Played] = []
    while more := await database.read(
        rounds.newest_first,
        guild_id,
        user_id,
        played[-1].number - 1 if played else _NEWEST,
        store.BATCH,
    ):
        played += more
    # The other players' ids are theirs.
    records = [
        p.record
        | {"players": [who if who == str(user_id) else None for who in p.record["players"]]}
        for p in reversed(played)
    ]
    summary = await database.read(store.summary, guild_id, user_id)
    return summary | {"ledger": entries, "rounds": records}


def _pack(held: dict[str, Any], most: int) -> dict[str, bytes]:
    whole = json.dumps(held, indent=1, ensure_ascii=False).encode()
    if len(whole) <= most:
        return {"upcard.json": whole}
    packed = gzip.compress(whole)
    if len(packed) <= most:
        return {"upcard.json.gz": packed}
    starts = enumerate(range(0, len(packed), most), 1)
    return {f"upcard.json.gz.{number:03}": packed[at : at + most] for number, at in starts}
