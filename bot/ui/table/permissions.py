"""What the bot needs in a channel to keep a table there."""

from typing import Any

import discord

from bot.ui.text import refusals


def needed(interaction: discord.Interaction[Any]) -> list[str]:
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return ["view_channel", "send_messages_in_threads"]
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return ["view_channel", "send_messages", *(["connect"] if in_voice else [])]


def missing(interaction: discord.Interaction[Any]) -> list[str]:
    return [name for name in needed(interaction) if not getattr(interaction.app_permissions, name)]


def read_only(interaction: discord.Interaction[Any]) -> bool:
    """Whether members cannot write here, as in a channel that is kept for notices."""
    guild, may = interaction.guild, interaction.permissions
    if may.manage_guild and guild and (channel := guild.get_channel(interaction.channel_id or 0)):
        # An admin can write anywhere, so go by what the other roles may do.
        others = (role for role in guild.roles if not role.managed)
        theirs = [channel.permissions_for(role) for role in others]
        if readers := [each for each in theirs if each.view_channel and not each.manage_guild]:
            return not any(each.send_messages for each in readers)
    return not all(getattr(may, name) for name in needed(interaction))


def outside_thread(interaction: discord.Interaction[Any]) -> bool:
    """Whether it came from a private thread that the bot is not in.

    Commands arrive from there, and its permissions look fine, but the bot cannot send or edit.
    Discord tells a bot only of the private threads that it can reach.
    """
    channel, guild = interaction.channel, interaction.guild
    if not (isinstance(channel, discord.Thread) and channel.is_private() and guild):
        return False
    return guild.get_thread(channel.id) is None and not interaction.app_permissions.manage_threads


def obstacle(interaction: discord.Interaction[Any]) -> str | None:
    """Why no public table can be kept in this channel, if none can."""
    if lacking := missing(interaction):
        return refusals.missing_permissions(lacking)
    return refusals.NOT_IN_THREAD() if outside_thread(interaction) else None
