"""Each guild's settings: its admins' choices over the host's defaults."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.store.db.database import Connection, Database
from bot.store.guilds import admin_log, stored
from bot.store.guilds.preferences import PreferencesCache
from bot.store.guilds.settings import Guild, GuildSettings


class GuildSettingsCache:
    """Every guild's settings, kept in memory because each click asks for them."""

    def __init__(
        self,
        database: Database,
        defaults: GuildSettings,
        now: Callable[[], float],
        check: Callable[[Connection, Guild, GuildSettings], None] = lambda *_: None,
    ) -> None:
        """``check`` can refuse a change, given the guild as it would be and the settings before."""
        self._check = check
        self.now = now
        self.preferences = PreferencesCache(database)
        self._database = database
        self._defaults = defaults
        self._chosen: dict[int, GuildSettings] = {}

    async def load(self) -> None:
        found = await self._database.read(stored.every, self._database.shards)
        self._chosen = {guild_id: self._defaults.changed(c) for guild_id, c in found.items()}
        await self.preferences.load()

    def of(self, guild_id: int) -> GuildSettings:
        return self._chosen.get(guild_id, self._defaults)

    def today(self, guild_id: int) -> Guild:
        return Guild(guild_id, self.of(guild_id), self.now())

    def forget(self, guild_id: int) -> None:
        self._chosen.pop(guild_id, None)
        self.preferences.forget(guild_id)

    def in_use(self) -> list[GuildSettings]:
        return [self._defaults, *self._chosen.values()]

    async def change(
        self,
        guild_id: int,
        decide: Callable[[GuildSettings], Mapping[str, Any]],
        also: Callable[[Connection, GuildSettings, GuildSettings], None],
    ) -> tuple[GuildSettings, GuildSettings]:
        """Store the changes that ``decide`` gives, and return the settings before and after.

        It is shown the stored settings inside the transaction, so two changes cannot undo each
        other. If they differ, ``also`` runs there too, with the settings before and after.
        """

        def store(connection: Connection) -> tuple[GuildSettings, GuildSettings]:
            before, after = self.store(connection, guild_id, decide)
            if after != before:
                also(connection, before, after)
            return before, after

        before, after = await self._database.write(store)
        self._chosen[guild_id] = after
        return before, after

    def store(
        self,
        connection: Connection,
        guild_id: int,
        decide: Callable[[GuildSettings], Mapping[str, Any]],
    ) -> tuple[GuildSettings, GuildSettings]:
        """A change within another transaction. Call ``adopt`` once that has been committed."""
        before = self._defaults.changed(stored.chosen(connection, guild_id))
        changes = decide(before)
        after = before.changed(changes)
        self._check(connection, Guild(guild_id, after, self.now()), before)
        stored.change(connection, guild_id, after.model_dump(mode="json", include=set(changes)))
        return before, after

    def adopt(self, guild_id: int, changes: Mapping[str, Any]) -> None:
        self._chosen[guild_id] = self.of(guild_id).changed(changes)

    async def choose(
        self,
        guild_id: int,
        admin_id: int,
        changes: Mapping[str, Any],
        *,
        deed: str,
        prefix: str,
        also: Callable[[Connection, Guild, GuildSettings], object] = lambda *_: None,
    ) -> bool:
        """Store and log an admin's choice for a feature. False if it changed nothing.

        The log's details are the settings whose names start with ``prefix``, less that. ``also``
        runs in the same transaction, with the guild as it now is and the settings before.
        """
        now = self.now()

        def follow(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
            guild = Guild(guild_id, after, now)
            also(connection, guild, before)
            chosen = {n.removeprefix(prefix): value for n, value in after if n.startswith(prefix)}
            admin_log.note(connection, guild, admin_id, deed, **chosen)

        before, after = await self.change(guild_id, lambda _: changes, follow)
        return after != before
