"""The message that greets a new guild, and where it goes. Its buttons' ids are a stored format."""

import discord

from bot.features.setup.screens import set_up
from bot.ui.interactions import layout
from bot.ui.language import _
from bot.ui.table.screens import play


def welcome() -> layout.Screen:
    return layout.screen(
        layout.box(
            "### " + _("Thanks for adding Upcard"),
            _("Blackjack with friends, for play money. Press **Play** to take a seat."),
            "-# " + _("An admin can press **Set up** to choose a channel and post a lobby there."),
        ),
        layout.row(play(), set_up()),
    )


def channel_in(guild: discord.Guild) -> int | None:
    """Where the bot may post: for choice where members chat, and there the system channel."""

    def may_post(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        may = channel.permissions_for(who)
        return may.view_channel and may.send_messages

    def unsuitable(channel: discord.TextChannel) -> tuple[bool, bool]:
        for_chat = may_post(channel, guild.default_role) and not channel.is_news()
        return not for_chat, channel != guild.system_channel

    usable = [channel for channel in guild.text_channels if may_post(channel, guild.me)]
    return min(usable, key=unsuitable).id if usable else None


def language_of(guild: discord.Guild) -> str:
    """Only a Community has a language. Discord says en-US for every other guild."""
    return guild.preferred_locale.value if "COMMUNITY" in guild.features else ""
