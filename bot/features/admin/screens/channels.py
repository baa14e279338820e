"""The panel's page of the channels where tables may open."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.features.admin.channels import BadPick
from bot.features.admin.screens import panel
from bot.features.admin.screens.labels import some
from bot.store.guilds.settings import MOST_CHANNELS, GuildSettings
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, Words, _, ngettext

MERGED = N_("The list was also changed while you had it open, and those changes were kept.")
_ALL_DELETED = N_("Every channel that allowed tables has been deleted, so **nobody can play**.")


def page(settings: GuildSettings, notice: Words = "") -> layout.Screen:
    closed = not settings.channels and settings.channels_deleted
    picker = ui.ChannelSelect[Any](
        custom_id=str(Id("channels")),
        placeholder=_("Choose channels") if closed else _("Every channel"),
        min_values=0,
        max_values=MOST_CHANNELS,
        default_values=[discord.Object(channel_id) for channel_id in settings.channels],
    )
    if closed:  # an empty picker cannot be emptied, so a button does that
        everywhere = layout.row(layout.button(_("Allow every channel"), Id("channels", "every")))
        words = " ".join(["⚠️", _ALL_DELETED(), _("Choose where tables may open.")])
        return panel.page_of("channels", words, layout.row(picker), everywhere, notice)
    words = _("Tables open only in these channels and their threads. Choose none to allow all.")
    return panel.page_of("channels", words, layout.row(picker), notice)


def shown(message: discord.Message) -> list[int] | None:
    """The channels that were ticked in a message's picker when it was drawn."""
    boxes = (box for box in message.components if isinstance(box, discord.Container))
    for row in (part for box in boxes for part in box.children):
        for picker in row.children if isinstance(row, discord.ActionRow) else ():
            if isinstance(picker, discord.SelectMenu) and picker.custom_id == str(Id("channels")):
                return [value.id for value in picker.default_values]
    return None


def refused(bad: BadPick) -> str:
    if bad.count:
        why = ngettext(
            "The list changed while you had it open, and your choice would take it past "
            "{count} channel.",
            "The list changed while you had it open, and your choice would take it past "
            "{count} channels.",
            MOST_CHANNELS,
        )
    else:
        why = _(
            "The list changed while you had it open, and your choice would leave no channel on it."
        )
    return " ".join(["⚠️", why, _("Nothing was changed.")])


def not_here(settings: GuildSettings) -> str:
    """Why no table may open in a channel, for /casino check."""
    if not settings.channels:
        advice = _("Choose others under **Channels** in `/casino settings`.")
        return f"❌ {_ALL_DELETED()} {advice}"
    return "❌ " + _(
        "The casino's settings do not allow tables in this channel, only in {channels}.",
        channels=mentions(settings.channels),
    )


def mentions(channel_ids: Sequence[int | str], most: int = MOST_CHANNELS) -> str:
    return some([f"<#{each}>" for each in channel_ids], most)
