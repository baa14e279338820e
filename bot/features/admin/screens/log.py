"""/casino log. Entries are stored, so every deed that a release wrote keeps its sentence."""

from collections.abc import Mapping
from typing import Any

from bot.features import plugins
from bot.features.admin.pages import Page
from bot.features.admin.screens import rules_editor
from bot.features.admin.screens.channels import mentions
from bot.features.admin.screens.labels import NAMES, PAGES, fitted, names_of, some, value_of
from bot.features.admin.store import Entry
from bot.store.chips.ledger import NOBODY
from bot.store.guilds.admin_log import COMMAND_LINE
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import N_, Message, _, word_for_none
from bot.ui.text.currency import amount, figure

_ENTRIES = {
    # Translators: in the log, {admin} and {member} are mentions. {admin} can also be "The host".
    "give": N_("{admin} gave {member} {amount}."),
    "took": N_("{admin} took {amount} from {member}."),
    "take": N_("{admin} took up to {amount} from {member}."),  # part of it from a hand in play
    "set": N_("{admin} set the balance of {member} to {balance}."),
    "bar": N_("{admin} barred {member}."),
    "unbar": N_("{admin} let {member} back."),
    "close": N_("{admin} closed the table in {channel}."),
    "close_private": N_("{admin} closed the private table of {member}."),
    "cleared": N_("{admin} cleared {settings} in {channel}."),
    "guild_rules": N_("{admin} changed the server's rules: {rules}."),
    "channel_rules": N_("{admin} changed the rules in {channel}: {rules}."),
    "copied_rules": N_("{admin} gave {channel} its own copy of the server's rules."),
    "inherit_rules": N_("{admin} had {channel} follow the server's rules."),
    "everywhere": N_("{admin} allowed tables in every channel."),
    "deleted": N_("The channel {name} was deleted, so it was taken out of the settings."),
}
_PICKED = {
    "added": N_("{admin} added {added} to the allowed channels."),
    "removed": N_("{admin} removed {removed} from the allowed channels."),
}
# For a thread whose channel has rules of its own, in place of a sentence about the server's.
_UNDER_PARENT = {
    "copied_rules": N_("{admin} gave {channel} its own copy of the rules of {parent}."),
    "inherit_rules": N_("{admin} had {channel} follow the rules of {parent}."),
}
# Settings that only the first release logged as such, each with its whole new value.
_WHOLE = {
    "channels": PAGES["channels"],
    "channel_rules": PAGES["own_rules"],
    "rules": NAMES["rules"],
}
_CLOSED = N_("The channel {name} was deleted, and no channel is left where tables may open.")
# Translators: {admin} can be this, which starts a sentence. It is whoever runs the bot.
_HOST = N_("The host")


def log(found: Page[Entry]) -> layout.Screen:
    title = "### " + _("Admin log")
    lines = fitted(
        lambda most: "\n".join(
            f"{text.timestamp(entry.at, 'f')} {_entry(entry, most)}" for entry in found.entries
        ),
        beside=title,
    )
    return layout.screen(
        layout.box(title, lines or _("No admin has done anything yet.")),
        *layout.pager("log", "", found.number, found.last),
    )


def _entry(entry: Entry, most: int) -> str:
    details, admin, member = entry.details, _who(entry.admin_id), _who(entry.user_id)
    for plugin in plugins.every():
        if said := plugin.log_line(entry.deed, admin, details):
            return said
    if entry.deed in ("settings", "channel_settings"):
        return _changed(admin, details["changes"], details.get("channel"), most)
    if entry.deed == "channels":
        listed = {key: mentions(details[key], most) for key in _PICKED if details[key]}
        return " ".join(_PICKED[key](admin=admin, **listed) for key in listed)
    name = details.get("name")
    return _sentence(entry.deed, details)(
        admin=admin,
        member=member,
        channel=f"<#{details.get('channel')}>",
        parent=f"<#{details.get('parent')}>",
        settings=names_of(details.get("cleared", ()), most),
        amount=amount(details.get("cents", 0)),
        balance=figure(details.get("cents", 0)),
        rules=rules_editor.listed(details.get("switches", {}), most),
        name=f"**{text.literal(name)}**" if name else f"`{details.get('channel')}`",
    )


def _sentence(deed: str, details: Mapping[str, Any]) -> Message:
    if deed == "channel_rules" and not details["switches"]:
        deed = "copied_rules"
    if details.get("parent") and deed in _UNDER_PARENT:
        return _UNDER_PARENT[deed]
    return _CLOSED if details.get("closed") else _ENTRIES[deed]


def _changed(admin: str, changes: Mapping[str, Any], channel_id: int | None, most: int) -> str:
    """A sentence for one changed setting, or a list of values for several."""
    facts = {"admin": admin, "channel": text.channel(channel_id)}
    (name, value), *others = changes.items()
    if name in NAMES and name not in _WHOLE and not others:
        facts |= {"setting": NAMES[name](), "value": value_of(name, value)}
        if channel_id:
            return _("{admin} changed **{setting}** to `{value}` in {channel}.", **facts)
        return _("{admin} changed **{setting}** to `{value}`.", **facts)
    facts["settings"] = some([_with_value(*each, most) for each in changes.items()], most)
    if channel_id:
        return _("{admin} changed these settings in {channel}: {settings}.", **facts)
    # Translators: {settings} is a list, such as **Seats**: `3`, **Minimum bet**: `50`.
    return _("{admin} changed these settings: {settings}.", **facts)


def _with_value(name: str, value: Any, most: int) -> str:
    if name not in _WHOLE:
        return f"**{NAMES[name]() if name in NAMES else name}**: `{value_of(name, value)}`"
    listed = rules_editor.listed(value or {}, most) if name == "rules" else mentions([*value], most)
    empty = _("Every channel") if name == "channels" else word_for_none()
    return f"**{_WHOLE[name]()}**: {listed or empty}"


def _who(user_id: int | None) -> str:
    """A member as a mention, which shows today's name. None of our messages pings."""
    if user_id in (None, NOBODY):
        return text.DELETED()
    return _HOST() if user_id == COMMAND_LINE else f"<@{user_id}>"
