"""What /preferences and its pings say."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.features.preferences.waits import WAIT_SECONDS
from bot.store.guilds.preferences import Preferences
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row

COMMAND = "Choose whether you are pinged when it is your turn."

_TURN = "{mentions}, it is your turn. [Go to the table]({link})"
_INSURANCE = "{mentions}, do you want insurance? [Go to the table]({link})"
# It stays up until the last of them has moved, so it must stay true for the others.
_SEVERAL = "{mentions}, make your move if you have not yet. [Go to the table]({link})"


def panel(chosen: Preferences) -> layout.Screen:
    heading = "### Your preferences\n-# They are for this server only."
    return layout.screen(layout.box(heading, layout.DIVIDER, *_ping_choice(chosen.ping)))


def _ping_choice(on: bool) -> list[layout.Part]:
    state = "**Turn pings are on.**" if on else "**Turn pings are off.**"
    about = (
        f"A ping mentions you in the channel when a table has waited {WAIT_SECONDS} seconds for "
        "your move, and is deleted afterwards. It is never a direct message, and private tables "
        "send none."
    )
    # Two buttons, because a double tap would switch a single one on and off again.
    buttons = row(
        button("Ping me", Id("prefer", "ping", 1), discord.ButtonStyle.primary, live=not on),
        button("Do not ping me", Id("prefer", "ping", 0), live=on),
    )
    return [f"{state}\n{about}", buttons]


def ping(user_ids: Sequence[int], link: str, *, insurance: bool) -> dict[str, Any]:
    """A message that notifies only these members. It is plain text, for a notification to quote."""
    words = _SEVERAL if len(user_ids) > 1 else _INSURANCE if insurance else _TURN
    users = [discord.Object(user_id) for user_id in user_ids]
    return {
        "content": words.format(mentions=" ".join(f"<@{user.id}>" for user in users), link=link),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        ),
        "suppress_embeds": True,
    }


def stand_in() -> dict[str, Any]:
    """What is sent with a lost ping's nonce to find it. It shows only if the ping never arrived."""
    return {"content": "-# A turn ping is being deleted.", "silent": True}


def is_ping(own_message: discord.Message) -> bool:
    """Whether one of the bot's messages is a ping. No other has a mention in plain text."""
    return bool(own_message.raw_mentions)
