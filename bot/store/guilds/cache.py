"""Each guild's settings: its admins' choices over the host's defaults."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.store.db.database import Connection, Database
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild, GuildSettings


class GuildSettingsCache:
    """Every guild's settings, kept in memory because each click asks for them."""

    def __init__(
        self, database: Database, defaults: GuildSettings, now: Callable[[], float]
    ) -> None:
        self.now = now
        self._database = database
        self._defaults = defaults
        self._chosen: dict[int, GuildSettings] = {}

    async def load(self) -> None:
        found = await self._database.read(stored.every, self._database.shards)
        self._chosen = {guild_id: self._over_defaults(c) for guild_id, c in found.items()}

    def of(self, guild_id: int) -> GuildSettings:
        return self._chosen.get(guild_id, self._defaults)

    def today(self, guild_id: int) -> Guild:
        return Guild(guild_id, self.of(guild_id), self.now())

    def forget(self, guild_id: int) -> None:
        self._chosen.pop(guild_id, None)

    def in_use(self) -> list[GuildSettings]:
        return [self._defaults, *self._chosen.values()]

    def checked(self, guild_id: int, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The changes as they would be stored. Raises pydantic's ValidationError for a bad one."""
        whole = GuildSettings(**{**self.of(guild_id).model_dump(), **changes})
        return whole.model_dump(mode="json", include=set(changes))

    async def change(
        self, guild_id: int, changes: Mapping[str, Any], also: Callable[[Connection], None]
    ) -> None:
        clean = self.checked(guild_id, changes)

        def store(connection: Connection) -> dict[str, Any]:
            also(connection)
            return stored.change(connection, guild_id, clean)

        self._chosen[guild_id] = self._over_defaults(await self._database.write(store))

    def _over_defaults(self, chosen: dict[str, Any]) -> GuildSettings:
        return GuildSettings(**self._defaults.model_dump() | chosen)
