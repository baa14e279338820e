"""Whether the bot can post in a channel that an admin has chosen for its announcements."""

import discord

from bot.ui.language import _


def obstacle(client: discord.Client, channel_id: int) -> str | None:
    """Why nothing can be posted there, if nothing can. It asks only the client's cache."""
    channel, mention = client.get_channel(channel_id), f"<#{channel_id}>"
    if not isinstance(channel, discord.TextChannel):
        return _(
            "Upcard cannot post in {channel}. Choose a text or announcement channel.",
            channel=mention,
        )
    may = channel.permissions_for(channel.guild.me)
    if may.view_channel and may.send_messages:
        return None
    return _(
        "Upcard needs **View Channel** and **Send Messages** to post in {channel}.", channel=mention
    )


def not_chosen(why: str) -> str:
    """The answer to an admin who chose a channel with this obstacle."""
    return f"{why} " + _("Nothing was changed.")
