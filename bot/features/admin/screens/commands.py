"""What /casino says, apart from its panel, its rules editor, its log and its imports."""

from collections.abc import Iterable
from typing import Any

from discord import Interaction

from blackjack.money import CHIP
from bot.core.amounts import BadAmount
from bot.features.admin.adjustment import Fault
from bot.features.admin.screens import channels
from bot.features.admin.store import Adjusted, How
from bot.store.guilds.settings import MOST_CHIPS, GuildSettings
from bot.ui import text, threads
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.table import permissions
from bot.ui.text import currency, refusals

GROUP = "Run this server's casino, if you have Manage Server."
COMMANDS = {
    "settings": "Change limits, clocks, look and pace, for the server or a channel, and more.",
    "rules": "Change the rules, for the server or for this channel.",
    "chips": "Give chips to a member, take them, or set their balance.",
    "bar": "Bar a member from the casino, or let them back.",
    "close": "Close this channel's table, or a member's private one. Hands in play stand.",
    "season": "End this season, and put its winners in the hall of fame.",
    "check": "Check the bot's permissions in this channel, and the casino's settings.",
    "log": "See which admin did what.",
}
OPTIONS = {
    "action": "What to do.",
    "member": "Whom to do it to.",
    "amount": "How many chips, such as 500 or 2.5k. To take or set, also all, half or 10%.",
    "owner": "Whose private table to close. Leave it out to close this channel's table.",
    "barred": "False lets them back.",
    "balances": "What happens to everyone's chips.",
}
ACTIONS = {How.GIVE: "Give", How.TAKE: "Take", How.SET: "Set the balance to"}
BALANCES = {"keep": "Everyone keeps their chips", "reset": "Everyone starts again"}
BAD_ADJUSTMENTS = {
    Fault.NOTHING: "The amount must be at least 1 chip, so nothing was changed.",
    Fault.TOO_MANY: f"No amount can be over {MOST_CHIPS:,} chips, so nothing was changed.",
    Fault.SHARE_GIVEN: "To give chips, type how many, such as `500`. Nothing was changed.",
}
CLOSED = "The table is closed. Hands in play stood and were settled, and undealt bets went back."

_NEEDS = {
    "view_channel": "**View Channel**, to keep the table up to date",
    "send_messages": "**Send Messages**, to move the table down",
    "send_messages_in_threads": "**Send Messages in Threads**, for tables in threads",
    "attach_files": "**Attach Files**, for pictures and records",
    "create_public_threads": "**Create Public Threads**, to open a table beside a full one",
    "connect": "**Connect**, to reach a voice channel's chat",
}


def not_an_amount(error: BadAmount) -> str:
    return f"{refusals.bad_amount(error)} Nothing was changed."


def adjusted(name: str, result: Adjusted) -> str:
    who = text.name(name)
    change, moved = (currency.amount(abs(c), bold=True) for c in (result.change, result.moved))
    balance, owed = (currency.figure(abs(c), bold=True) for c in (result.balance, result.owed))
    if not result.change and result.how is How.SET:
        said = [f"The balance of {who} is already {currency.figure(result.asked, bold=True)}."]
    elif not result.change and result.balance > result.owed:
        said = [f"That share of {who}'s balance is less than one chip, so none were taken."]
    elif not result.change:
        said = [f"{who} has no chips to take."]
    elif result.change > 0:
        said = [f"{who} was given {change}. Their balance is {balance}."]
        if cancelled := result.change - result.moved:
            said.append(
                f"{currency.figure(cancelled, bold=True)} of that went towards what was still to "
                "be taken from their hand in play."
            )
    elif result.moved:
        said = [f"{moved} were taken from {who}. Their balance is {balance}."]
        if result.how is How.TAKE and result.asked > -result.change and not result.owed:
            said.append("That was all they had.")
    else:
        return (
            f"All of {who}'s chips are in a hand being played, so {owed} will be taken from "
            "whatever the hand returns."
        )
    if result.owed:
        said.append(
            f"All that they have is in a hand being played, and {owed} more will be taken "
            "from whatever the hand returns."
        )
    return " ".join(said)


def closed_private(name: str) -> str:
    return (
        f"The private table of {text.name(name)} is closed. A hand in play stood and was settled, "
        "and an undealt bet went back."
    )


def barred(name: str, is_barred: bool, changed: bool) -> str:
    who = text.name(name)
    if is_barred and changed:
        return f"{who} is barred. They keep their chips, and can finish a hand in play."
    if is_barred:
        return f"{who} was already barred, so nothing was changed."
    return f"{who} may play again." if changed else f"{who} is not barred, so nothing was changed."


def checked(
    interaction: Interaction[Any],
    settings: GuildSettings,
    places: Iterable[int],
    warnings: Iterable[str],
) -> str:
    lines = [
        f"{'✅ Has' if getattr(interaction.app_permissions, name) else '❌ Lacks'} {why}."
        for name, why in _NEEDS.items()
        if name != "connect" or name in permissions.needed(interaction)
    ]
    if permissions.outside_thread(interaction):
        lines.append(f"❌ {refusals.NOT_IN_THREAD()}")
    if not settings.allows(places):
        lines.append(channels.not_here(settings))
    else:
        lines.append(_when_full(interaction, settings))
    return "\n".join([*lines, *warnings])


def _when_full(interaction: Interaction[Any], settings: GuildSettings) -> str:
    """What a full table here offers the next member, and why if that is not another table."""
    channel, may = threads.channel_for(interaction), interaction.app_permissions
    if channel and settings.allows((channel.id, channel.category_id or 0)):
        return "A full table here offers another, in a thread."
    if channel:
        why = f"Tables are not allowed in the other threads of <#{channel.id}>."
    elif may.create_public_threads and may.send_messages_in_threads:
        why = "Upcard opens threads only in text and announcement channels."
    else:
        why = "Upcard lacks a permission for threads."
    if settings.private_tables:
        return f"{why} So a full table here offers a private table."
    return f"{why} Private tables are off, so a full table here offers only the next free seat."


def confirm_season(number: int, choice: str, starting_chips: int) -> layout.Screen:
    effect, scope = "Everyone keeps their chips.", choice
    if choice == "reset":
        scope = f"reset_{starting_chips}"
        effect = (
            "Undealt bets go back, hands in play stand, and then "
            f"**every balance becomes {currency.figure(starting_chips * CHIP)}**."
        )
    words = f"End season {number}? {effect} This cannot be undone."
    return layout.confirm(words, f"End season {number}", Id("season", scope, number))


def season_choice(target: Id) -> tuple[bool, int | None]:
    """Whether a confirmation resets balances, and to what it said. Those of 0.1.0 do not say."""
    choice, _, chips = target.scope.partition("_")
    return choice == "reset", int(chips) if chips.isdigit() else None


def season_done(number: int, starting_chips: int | None) -> layout.Screen:
    if starting_chips is None:
        return layout.screen(f"Season {number} has ended. Everyone kept their chips.")
    balance = currency.figure(starting_chips * CHIP)
    return layout.screen(f"Season {number} has ended. Every balance became {balance}.")


def season_kept(number: int, promised: int, starting_chips: int) -> layout.Screen:
    now, before = (currency.figure(chips * CHIP) for chips in (starting_chips, promised))
    return layout.screen(
        f"Season {number} was not ended, because balances would now become {now} "
        f"and not {before}. Use `/casino season` again."
    )
