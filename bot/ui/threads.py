"""The threads that the bot opens for overflow tables."""

from typing import Any

import discord
import structlog

from bot.store.guilds.settings import GuildSettings
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, describe

log = structlog.get_logger()
_ARCHIVE_MINUTES: Any = 60


def channel_for(interaction: discord.Interaction[Any]) -> discord.TextChannel | None:
    """The channel in which a thread can be opened: this one, or this thread's parent."""
    here, may = interaction.channel, interaction.app_permissions
    parent = here.parent if isinstance(here, discord.Thread) else here
    allowed = may.create_public_threads and may.send_messages_in_threads
    return parent if allowed and isinstance(parent, discord.TextChannel) else None


def for_overflow(
    interaction: discord.Interaction[Any], settings: GuildSettings
) -> discord.TextChannel | None:
    """That channel, if tables are allowed in all of its threads."""
    channel = channel_for(interaction)
    return channel if channel and settings.allows((channel.id, channel.category_id or 0)) else None


def ours(channel: discord.TextChannel, bot_id: int) -> list[int]:
    """The threads that the bot has opened there and that are still active, oldest first."""
    return sorted(
        t.id for t in channel.threads if t.owner_id == bot_id and not (t.locked or t.archived)
    )


def locked(channel: discord.TextChannel) -> list[int]:
    """The threads there in which only moderators can play."""
    return [thread.id for thread in channel.threads if thread.locked]


async def create(channel: discord.TextChannel, name: str) -> int | None:
    """A new public thread's id, or None if Discord refuses."""
    # With no starter message, a thread is private unless its type says otherwise.
    kind: Any = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    try:
        thread = await channel.create_thread(
            name=name, type=kind, auto_archive_duration=_ARCHIVE_MINUTES
        )
    except DISCORD_ERRORS as error:
        log.warning("No thread could be opened for an overflow table", error=describe(error))
        return None
    return thread.id
