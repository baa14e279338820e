"""/casino log. Entries are stored, so every deed that a release wrote keeps its sentence."""

from typing import Any

from blackjack.rules import PRESETS, Rules
from bot.features.admin.pages import Page
from bot.features.admin.rule_edits import differences
from bot.features.admin.screens import rules_editor
from bot.features.admin.screens.channels import mentions
from bot.features.admin.screens.labels import FIELDS, name_of, names_of, value_of
from bot.features.admin.store import Entry
from bot.features.currency.screens import log as currency
from bot.features.import_export.screens import balances
from bot.features.recap.screens import log as recap
from bot.features.roles.screens import log as roles
from bot.features.seasons.screens import log as seasons
from bot.features.tournaments.screens import log as tournaments
from bot.store.chips.ledger import NOBODY
from bot.store.guilds.admin_log import COMMAND_LINE
from bot.store.guilds.settings import MOST_CHANNELS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.text.currency import amount, figure

_TITLE = "### Admin log"
_ENTRIES = {
    "give": "{admin} gave {member} {amount}.",
    "take": "{admin} took up to {amount} from {member}.",
    "set": "{admin} set the balance of {member} to {figure}.",
    "bar": "{admin} barred {member}.",
    "unbar": "{admin} let {member} back.",
    "close": "{admin} closed the table in <#{channel}>.",
    "close_private": "{admin} closed the private table of {member}.",
    "keep": "{admin} ended season {season}, keeping balances.",
    "reset": "{admin} ended season {season}, resetting balances.",
    "settings": "{admin} changed {changes}.",
    "channel_settings": "{admin} changed {changes} in <#{channel}>.",
    "cleared": "{admin} cleared {cleared} in <#{channel}>.",
    "guild_rules": "{admin} changed the server's rules: {switches}.",
    "channel_rules": "{admin} changed the rules in <#{channel}>: {switches}.",
    "inherit_rules": "{admin} had <#{channel}> follow the server's rules.",
    "channels": "{admin} added {added} to the allowed channels, and removed {removed}.",
    "everywhere": "{admin} allowed tables in every channel.",
    "deleted": "The channel {name} was deleted, so it was taken out of the settings.",
    "export": "{admin} exported the balances.",
    "applying": "{admin} imported {balances}.",
    "undoing": "{admin} undid an import of {balances}.",
}
# The sentence for a deed that lacks one of its details.
_WITHOUT = {
    ("channels", "removed"): "{admin} added {added} to the allowed channels.",
    ("channels", "added"): "{admin} removed {removed} from the allowed channels.",
    ("channel_rules", "switches"): "{admin} gave <#{channel}> its own copy of the server's rules.",
}
# For a thread whose channel has rules of its own, in place of a sentence about the server's.
_UNDER_PARENT = {
    _ENTRIES["inherit_rules"]: "{admin} had <#{channel}> follow the rules of <#{parent}>.",
    _WITHOUT["channel_rules", "switches"]: (
        "{admin} gave <#{channel}> its own copy of the rules of <#{parent}>."
    ),
}
_CLOSED = "The channel {name} was deleted, and no channel is left where tables may open."
_MENUS = {
    "look": "the look",
    "four_colours": "the deck",
    "hints": "hints",
    "pace": "the pace",
}


def log(found: Page[Entry]) -> layout.Screen:
    # Lists of channels are cut short only if the page would not fit otherwise.
    for most in range(MOST_CHANNELS, 0, -1):
        lines = "\n".join(f"{text.timestamp(e.at, 'f')} {_entry(e, most)}" for e in found.entries)
        if text.length(_TITLE + lines) < layout.MOST_TEXT:
            break
    return layout.screen(
        layout.box(_TITLE, lines or "No admin has done anything yet."),
        *layout.pager("log", "", found.number, found.last),
    )


def change(name: str, value: Any, most: int = MOST_CHANNELS) -> str:
    """One changed setting, in the panel's own words."""
    if name == "private_tables":
        return "private tables to `on`" if value else "private tables to `off`"
    if name in _MENUS:
        return f"{_MENUS[name]} to `{value_of(name, value)}`"
    if any(name in labels for labels in FIELDS.values()):
        return f"**{name_of(name)}** to `{value_of(name, value)}`"
    # The rest are now deeds of their own. 0.1.0 logged each one's whole new value.
    if name == "channels":
        return f"the allowed channels to {mentions(value, most) or 'every channel'}"
    if name == "channel_rules":
        return f"the channels with their own rules to {mentions(list(value), most) or 'none'}"
    if name == "rules":
        return f"the server's rules to {_from_preset(Rules.parse(value or {}))}"
    return f"`{name}`"


def _from_preset(rules: Rules) -> str:
    """Rules as the nearest preset, and how they differ from it."""
    title = min(PRESETS, key=lambda title: len(differences(PRESETS[title], rules)))
    switches = rules_editor.listed(differences(PRESETS[title], rules))
    return f"`{title}` with {switches}" if switches else f"`{title}`"


def _entry(entry: Entry, most: int) -> str:
    details = entry.details
    for worded in (tournaments.entry, roles.entry, recap.entry, seasons.entry, currency.entry):
        if said := worded(entry.deed, _who(entry.admin_id), _who(entry.user_id), details):
            return said
    sentence = _CLOSED if details.get("closed") else _ENTRIES[entry.deed]
    for (deed, detail), shorter in _WITHOUT.items():
        if deed == entry.deed and not details[detail]:
            sentence = shorter
    if details.get("parent"):
        sentence = _UNDER_PARENT.get(sentence, sentence)
    name = details.get("name")
    facts = {
        "admin": _who(entry.admin_id),
        "member": _who(entry.user_id),
        "changes": ", ".join(change(n, v, most) for n, v in details.get("changes", {}).items()),
        "cleared": names_of(details.get("cleared", ())),
        "amount": amount(details.get("cents", 0)),
        "figure": figure(details.get("cents", 0)),
        "balances": balances(details.get("size", 0)),
        "switches": rules_editor.listed(details.get("switches", {})),
        "added": mentions(details.get("added", ()), most),
        "removed": mentions(details.get("removed", ()), most),
        "name": f"**{text.literal(name)}**" if name else f"`{details.get('channel')}`",
    }
    return sentence.format(**details | facts)


def _who(user_id: int | None) -> str:
    """A member as a mention, which shows today's name. None of our messages pings."""
    return {NOBODY: text.DELETED(), COMMAND_LINE: "The host"}.get(
        user_id or NOBODY, f"<@{user_id}>"
    )
