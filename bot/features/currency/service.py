"""Changes a guild's currency."""

from bot.store.db.database import Connection
from bot.store.guilds import admin_log
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings

DEED = "currency"


async def change(
    guild_settings: GuildSettingsCache,
    guild_id: int,
    admin_id: int,
    name: str | None,
    emoji: str | None,
) -> bool:
    """Store whichever of the two is given, and say whether that changed anything."""
    guild = guild_settings.today(guild_id)
    given = {"currency_name": name, "currency_emoji": emoji}
    changes = {field: value for field, value in given.items() if value is not None}

    def note(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
        if after != before:
            chosen = {"name": after.currency_name, "emoji": after.currency_emoji}
            admin_log.note(connection, guild, admin_id, DEED, None, **chosen)

    before, after = await guild_settings.change(guild_id, lambda _: changes, note)
    return after != before
