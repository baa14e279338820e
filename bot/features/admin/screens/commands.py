"""What /casino says, apart from its panel, its rules editor, its log and its imports."""

from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from typing import Any

from discord import Interaction

from blackjack.money import CHIP
from bot.core.amounts import BadAmount
from bot.features.admin.adjustment import Fault
from bot.features.admin.screens import channels
from bot.features.admin.store import Adjusted, How
from bot.store.guilds.settings import GuildSettings
from bot.ui import text, threads
from bot.ui.interactions import layout
from bot.ui.language import D_, N_, Message, _, ngettext
from bot.ui.table import permissions
from bot.ui.text import currency, refusals

GROUP = D_("Run this server's casino, if you have Manage Server.")
COMMANDS = {
    "settings": D_("Change limits, clocks, look and pace, for the server or a channel, and more."),
    "rules": D_("Change the rules, for the server or for this channel."),
    "chips": D_("Give chips to a member, take them, or set their balance."),
    "bar": D_("Bar a member from the casino, or let them back."),
    "close": D_("Close this channel's table, or a member's private one. Hands in play stand."),
    "check": D_("Check the bot's permissions in this channel, and the casino's settings."),
    "log": D_("See which admin did what."),
}
OPTIONS = {
    "action": D_("What to do."),
    "member": D_("Whom to do it to."),
    # Translators: "all" and "half" can be typed in English, or in your language.
    "amount": D_("How many chips, such as 500 or 2.5k. To take or set, also all, half or 10%."),
    "owner": D_("Whose private table to close. Leave it out to close this channel's table."),
    # Translators: Discord shows this option's two choices as True and False.
    "barred": D_("False lets them back."),
}
ACTIONS = {
    # Translators: what an admin does to a member's chips.
    How.GIVE: N_("Give"),
    # Translators: what an admin does to a member's chips.
    How.TAKE: N_("Take"),
    How.SET: N_("Set the balance to"),
}
CLOSED = N_(
    "The table is closed. Hands in play stood and were settled, and undealt bets went back."
)
REFUSALS: dict[Enum, Message] = {
    Fault.NOTHING: N_("The amount must be at least 1, so nothing was changed."),
    Fault.SHARE_GIVEN: N_("To give, type a number, such as `500`. Nothing was changed."),
    Fault.TOO_MANY: N_("No amount can be over {most}, so nothing was changed."),
}

# What is said of each permission when the bot has it, and when it does not.
_NEEDS = {
    # Translators: the subject is the bot. Name each permission as Discord does in your language.
    "view_channel": (
        N_("Has **View Channel**, to keep the table up to date."),
        N_("Lacks **View Channel**, to keep the table up to date."),
    ),
    "send_messages": (
        N_("Has **Send Messages**, to move the table down."),
        N_("Lacks **Send Messages**, to move the table down."),
    ),
    "send_messages_in_threads": (
        N_("Has **Send Messages in Threads**, for tables in threads."),
        N_("Lacks **Send Messages in Threads**, for tables in threads."),
    ),
    "attach_files": (
        N_("Has **Attach Files**, for pictures and records."),
        N_("Lacks **Attach Files**, for pictures and records."),
    ),
    "create_public_threads": (
        N_("Has **Create Public Threads**, to open a table beside a full one."),
        N_("Lacks **Create Public Threads**, to open a table beside a full one."),
    ),
    "connect": (
        N_("Has **Connect**, to reach a voice channel's chat."),
        N_("Lacks **Connect**, to reach a voice channel's chat."),
    ),
}


def not_an_amount(error: BadAmount) -> str:
    return " ".join([refusals.bad_amount(error), _("Nothing was changed.")])


def adjusted(name: str, result: Adjusted) -> str:
    who = text.name(name)
    change, moved = (currency.amount(abs(c), bold=True) for c in (result.change, result.moved))
    balance, owed = (currency.figure(abs(c), bold=True) for c in (result.balance, result.owed))
    if not result.change and result.how is How.SET:
        asked = currency.figure(result.asked, bold=True)
        said = [_("The balance of {name} is already {balance}.", name=who, balance=asked)]
    elif not result.change and result.balance > result.owed:
        said = [_("That share of {name}'s balance is less than 1, so nothing was taken.", name=who)]
    elif not result.change:
        said = [_("{name} has nothing to take.", name=who)]
    elif result.change > 0:
        said = [
            _(
                "{name} was given {amount}. Their balance is {balance}.",
                name=who,
                amount=change,
                balance=balance,
            )
        ]
        if cancelled := result.change - result.moved:
            said.append(
                _(
                    "{amount} of that went towards what was still to "
                    "be taken from their hand in play.",
                    amount=currency.figure(cancelled, bold=True),
                )
            )
    elif result.moved:
        said = [
            ngettext(
                "{amount} was taken from {name}. Their balance is {balance}.",
                "{amount} were taken from {name}. Their balance is {balance}.",
                Decimal(abs(result.moved)) / CHIP,
                amount=moved,
                name=who,
                balance=balance,
            )
        ]
        if result.how is How.TAKE and result.asked > -result.change and not result.owed:
            said.append(_("That was all they had."))
    else:
        return _(
            "All of {name}'s balance is in a hand being played, so {amount} will be taken from "
            "whatever the hand returns.",
            name=who,
            amount=owed,
        )
    if result.owed:
        said.append(
            _(
                "All that they have is in a hand being played, and {amount} more will be taken "
                "from whatever the hand returns.",
                amount=owed,
            )
        )
    return " ".join(said)


def closed_private(name: str) -> str:
    return _(
        "The private table of {name} is closed. A hand in play stood and was settled, "
        "and an undealt bet went back.",
        name=text.name(name),
    )


def barred(name: str, is_barred: bool, changed: bool) -> str:
    who = text.name(name)
    if is_barred and changed:
        return _(
            "{name} is barred. They keep their balance, and can finish a hand in play.", name=who
        )
    if is_barred:
        return _("{name} was already barred, so nothing was changed.", name=who)
    if changed:
        return _("{name} may play again.", name=who)
    return _("{name} is not barred, so nothing was changed.", name=who)


def checked(
    interaction: Interaction[Any],
    settings: GuildSettings,
    places: Iterable[int],
    warnings: Iterable[str],
) -> layout.Screen:
    """A screen, since every warning at once would not fit in a plain message."""
    lines = [
        f"✅ {has()}" if getattr(interaction.app_permissions, name) else f"❌ {lacks()}"
        for name, (has, lacks) in _NEEDS.items()
        if name != "connect" or name in permissions.needed(interaction)
    ]
    if permissions.outside_thread(interaction):
        lines.append(f"❌ {refusals.NOT_IN_THREAD()}")
    if not settings.allows(places):
        lines.append(channels.not_here(settings))
    else:
        lines.append(_when_full(interaction, settings))
    return layout.screen("\n".join([*lines, *warnings]))


def _when_full(interaction: Interaction[Any], settings: GuildSettings) -> str:
    """What a full table here offers the next member, and why if that is not another table."""
    channel, may = threads.channel_for(interaction), interaction.app_permissions
    if threads.for_overflow(interaction, settings):
        return _("A full table here offers another, in a thread.")
    if channel:
        why = _(
            "Tables are not allowed in the other threads of {channel}.",
            channel=text.channel(channel.id),
        )
    elif may.create_public_threads and may.send_messages_in_threads:
        why = _("Upcard opens threads only in text and announcement channels.")
    else:
        why = _("Upcard lacks a permission for threads.")
    if settings.private_tables:
        offer = _("So a full table here offers a private table.")
    else:
        offer = _("Private tables are off, so a full table here offers only the next free seat.")
    return f"{why} {offer}"
