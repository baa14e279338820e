"""Turns a guild's recap on or off."""

from bot.features.recap import store
from bot.tables.registry import TableRegistry


async def choose(
    registry: TableRegistry, guild_id: int, admin_id: int, channel_id: int | None
) -> None:
    await registry.context.guild_settings.choose(
        guild_id,
        admin_id,
        {"recap_channel": channel_id},
        deed="recap",
        prefix="recap_",
        also=lambda connection, guild, _before: store.start(connection, guild),
    )
