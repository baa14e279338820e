"""What /casino says, apart from its panel, its rules editor and its imports."""

from discord import Permissions

from bot.features.admin.screens import panel
from bot.features.admin.store import Adjusted, Entry, How, Log
from bot.features.import_export.screens import balances
from bot.store.chips.ledger import NOBODY
from bot.store.guilds.admin_log import COMMAND_LINE
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

GROUP = "Run this server's casino, if you have Manage Server."
COMMANDS = {
    "settings": "Change the limits, clocks, look, economy and channels.",
    "rules": "Change the rules, for the server or for this channel.",
    "chips": "Give chips to a member, take them, or set their balance.",
    "bar": "Bar a member from the casino, or let them back.",
    "close": "Close this channel's table. Hands in play stand.",
    "season": "End this season, and put its winners in the hall of fame.",
    "check": "Check the bot's permissions in this channel.",
    "log": "See which admin did what.",
}
OPTIONS = {
    "action": "What to do.",
    "member": "Whom to do it to.",
    "amount": "How many chips, such as 500 or 2.5k.",
    "barred": "False lets them back.",
    "balances": "What happens to everyone's chips.",
}
ACTIONS = {How.GIVE: "Give", How.TAKE: "Take", How.SET: "Set the balance to"}
BALANCES = {"keep": "Everyone keeps their chips", "reset": "Everyone starts again"}
NOT_AN_AMOUNT = f"That is not a whole number of chips from 0 to {MOST_CHIPS:,}."
CLOSED = "The table is closed. Hands in play stood and were settled, and undealt bets went back."

_NEEDS = {
    "view_channel": "**View Channel**, to keep the table up to date",
    "send_messages": "**Send Messages**, to move the table down",
    "send_messages_in_threads": "**Send Messages in Threads**, for tables in threads",
    "attach_files": "**Attach Files**, for pictures and records",
}
_ENTRIES = {
    "give": "{admin} gave {member} {chips} chips.",
    "take": "{admin} took up to {chips} chips from {member}.",
    "set": "{admin} set the balance of {member} to {chips}.",
    "bar": "{admin} barred {member}.",
    "unbar": "{admin} let {member} back.",
    "close": "{admin} closed the table in <#{channel}>.",
    "keep": "{admin} ended season {season}, keeping balances.",
    "reset": "{admin} ended season {season}, resetting balances.",
    "settings": "{admin} changed {changes}.",
    "export": "{admin} exported the balances.",
    "applying": "{admin} imported {balances}.",
    "undoing": "{admin} undid an import of {balances}.",
}


def adjusted(name: str, result: Adjusted) -> str:
    who, chips = text.name(name), text.chips(abs(result.moved))
    words = (
        f"{who} was given **{chips}** chips."
        if result.moved > 0
        else f"**{chips}** chips were taken from {who}."
    )
    words += f" Their balance is **{text.chips(result.balance)}**."
    if result.owed:
        words += (
            f" That is all in a hand being played, so **{text.chips(result.owed)}** more will be "
            "taken from whatever the hand returns."
        )
    return words


def barred(name: str, is_barred: bool) -> str:
    if is_barred:
        return f"{text.name(name)} is barred. They keep their chips, and can finish a hand in play."
    return f"{text.name(name)} may play again."


def permissions(granted: Permissions, allowed: bool) -> str:
    lines = [
        f"{'✅ Has' if getattr(granted, name) else '❌ Lacks'} {why}."
        for name, why in _NEEDS.items()
    ]
    if not allowed:
        lines.append("❌ The casino's settings do not allow tables in this channel.")
    return "\n".join(lines)


def confirm_season(number: int, choice: str, starting_chips: int) -> layout.Screen:
    effect = "Everyone keeps their chips."
    if choice == "reset":
        effect = (
            "Undealt bets go back, hands in play stand, and then "
            f"**every balance becomes {starting_chips:,}**."
        )
    words = f"End season {number}? {effect} This cannot be undone."
    return layout.confirm(words, f"End season {number}", Id("season", choice, number))


def log(found: Log) -> layout.Screen:
    lines = "\n".join(f"{text.timestamp(entry.at, 'f')} {_entry(entry)}" for entry in found.entries)
    return layout.screen(
        layout.box("### Admin log", lines or "No admin has done anything yet."),
        *layout.pager("log", "", found.number, found.last),
    )


def _entry(entry: Entry) -> str:
    changes = entry.details.get("changes", {})
    listed = ", ".join(panel.change(name, value) for name, value in changes.items())
    facts = entry.details | {"changes": listed, "chips": text.chips(entry.details.get("cents", 0))}
    facts["balances"] = balances(entry.details.get("size", 0))
    return _ENTRIES[entry.deed].format(
        admin=_who(entry.admin_id), member=_who(entry.user_id), **facts
    )


def _who(user_id: int | None) -> str:
    """A member as a mention, which shows today's name. None of our messages pings."""
    return {NOBODY: text.DELETED, COMMAND_LINE: "The host"}.get(user_id or NOBODY, f"<@{user_id}>")
