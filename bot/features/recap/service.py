"""Turning the weekly recap on and off."""

from bot.features.recap import store
from bot.store.db.database import Connection
from bot.store.guilds import admin_log
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import Guild, GuildSettings


async def choose_channel(
    settings: GuildSettingsCache, guild_id: int, admin_id: int, channel_id: int | None
) -> None:
    """Have the recap posted in a channel or, with None, nowhere."""
    now = settings.now()

    def also(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
        guild = Guild(guild_id, after, now)
        if channel_id:
            store.start(connection, guild)
        if after != before:
            admin_log.note(connection, guild, admin_id, "recap", channel=channel_id)

    await settings.change(guild_id, lambda _: {"recap_channel": channel_id}, also)
