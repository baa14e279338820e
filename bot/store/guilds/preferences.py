"""What each member has chosen in a guild. It is kept in memory, because each click asks for it."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from sqlalchemy import Connection, delete, select

from bot.store.chips import wallets
from bot.store.db import batches, rows
from bot.store.db.database import Database
from bot.store.db.schema import preferences
from bot.store.db.shards import Shards
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a member has chosen. Each field is a column, and the defaults need no row."""

    ping: bool = False
    language: str | None = None  # None follows their Discord's
    plain_words: bool = False
    extra_time: bool = False
    felt: str = ""  # of their tables
    refuses_duels: bool = False


_DEFAULTS = Preferences()
_FIELDS = tuple(field.name for field in fields(Preferences))


class PreferencesCache:
    """The preferences of those members of this process's guilds who have any."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, dict[int, Preferences]] = {}

    async def load(self) -> None:
        self._chosen = await self._database.read(_every, self._database.shards)

    def of(self, guild_id: int, user_id: int) -> Preferences:
        return self._chosen.get(guild_id, {}).get(user_id, _DEFAULTS)

    async def change(self, guild: Guild, member: wallets.Member, **changes: Any) -> Preferences:
        chosen = await self._database.write(_change, guild, member, changes)
        self._chosen.setdefault(guild.id, {})[member.user_id] = chosen
        return chosen

    def forget(self, guild_id: int, user_id: int | None = None) -> None:
        """Drop a member's preferences, or a whole guild's, once their rows have been deleted."""
        if user_id is None:
            self._chosen.pop(guild_id, None)
        else:
            self._chosen.get(guild_id, {}).pop(user_id, None)


def _every(connection: Connection, shards: Shards) -> dict[int, dict[int, Preferences]]:
    query = select(*batches.columns(preferences, "guild_id", "user_id", *_FIELDS))
    found: dict[int, dict[int, Preferences]] = {}
    for guild_id, user_id, *chosen in connection.execute(
        query.where(shards.own(preferences.c.guild_id))
    ):
        found.setdefault(guild_id, {})[user_id] = Preferences(*chosen)
    return found


def _change(
    connection: Connection, guild: Guild, member: wallets.Member, changes: dict[str, Any]
) -> Preferences:
    key = {"guild_id": guild.id, "user_id": member.user_id}
    row = rows.get(connection, preferences, key)
    chosen = replace(Preferences(*(row[name] for name in _FIELDS)) if row else _DEFAULTS, **changes)
    if chosen == _DEFAULTS:
        connection.execute(delete(preferences).where(*rows.matching(preferences, key)))
    else:
        # They may never have played, and /mydata looks only in guilds that have welcomed them.
        wallets.welcome(connection, guild, member)
        rows.put(connection, preferences, key, asdict(chosen))
    return chosen
