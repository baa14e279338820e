"""Choosing how seasons end."""

from bot.features.seasons import store
from bot.features.seasons.schedule import Terms
from bot.store.db.database import Connection
from bot.store.guilds import admin_log
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import Guild, GuildSettings


async def choose(settings: GuildSettingsCache, guild_id: int, admin_id: int, terms: Terms) -> None:
    """Save the terms. Wake the timer service afterwards."""
    now = settings.now()

    def also(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
        if after != before:
            guild = Guild(guild_id, after, now)
            store.change_terms(connection, guild, Terms.of(before))
            length, reset, channel = terms
            admin_log.note(
                connection, guild, admin_id, "seasons", length=length, reset=reset, channel=channel
            )

    await settings.change(guild_id, lambda _: terms._asdict(), also)
