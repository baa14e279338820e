"""/casino log. Entries are stored, so every deed that a release wrote keeps its sentence."""

from bot.features import plugins
from bot.features.admin.pages import Page
from bot.features.admin.screens import changes, rules_editor
from bot.features.admin.screens.channels import mentions
from bot.features.admin.screens.labels import names_of
from bot.features.admin.store import Entry
from bot.store.chips.ledger import NOBODY
from bot.store.guilds.admin_log import COMMAND_LINE
from bot.store.guilds.settings import MOST_CHANNELS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import N_, Message, _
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
    "inherit_rules": N_("{admin} had {channel} follow the server's rules."),
    "channels": N_("{admin} added {added} to the allowed channels, and removed {removed}."),
    "everywhere": N_("{admin} allowed tables in every channel."),
    "deleted": N_("The channel {name} was deleted, so it was taken out of the settings."),
}
# The sentence for a deed that lacks one of its details.
_WITHOUT = {
    ("channels", "removed"): N_("{admin} added {added} to the allowed channels."),
    ("channels", "added"): N_("{admin} removed {removed} from the allowed channels."),
    ("channel_rules", "switches"): N_("{admin} gave {channel} its own copy of the server's rules."),
}
# For a thread whose channel has rules of its own, in place of a sentence about the server's.
_UNDER_PARENT = {
    _ENTRIES["inherit_rules"]: N_("{admin} had {channel} follow the rules of {parent}."),
    _WITHOUT["channel_rules", "switches"]: N_(
        "{admin} gave {channel} its own copy of the rules of {parent}."
    ),
}
_CLOSED = N_("The channel {name} was deleted, and no channel is left where tables may open.")
# Translators: {admin} can be this, which starts a sentence. It is whoever runs the bot.
_HOST = N_("The host")
# How far lists are cut short, each time that a page does not fit: channels first, then the rest.
_CUTS = [
    *((channels, None) for channels in range(MOST_CHANNELS, 0, -1)),
    *((1, items) for items in range(rules_editor.SWITCH_COUNT, 0, -1)),
]


def log(found: Page[Entry]) -> layout.Screen:
    title = "### " + _("Admin log")
    for cut in _CUTS:
        lines = "\n".join(f"{text.timestamp(e.at, 'f')} {_entry(e, *cut)}" for e in found.entries)
        if text.length(title + lines) < layout.MOST_TEXT:
            break
    return layout.screen(
        layout.box(title, lines or _("No admin has done anything yet.")),
        *layout.pager("log", "", found.number, found.last),
    )


def _entry(entry: Entry, most_channels: int, most: int | None) -> str:
    details, admin, member = entry.details, _who(entry.admin_id), _who(entry.user_id)
    for plugin in plugins.every():
        if said := plugin.log_line(entry.deed, admin, details):
            return said
    match entry.deed:
        case "settings":
            return changes.to_guild(admin, details["changes"], most_channels, most)
        case "channel_settings":
            return changes.to_channel(admin, details["channel"], details["changes"], most)
    name = details.get("name")
    return _sentence(entry)(
        admin=admin,
        member=member,
        channel=f"<#{details.get('channel')}>",
        parent=f"<#{details.get('parent')}>",
        settings=names_of(details.get("cleared", ()), most),
        amount=amount(details.get("cents", 0)),
        balance=figure(details.get("cents", 0)),
        rules=rules_editor.listed(details.get("switches", {}), most),
        added=mentions(details.get("added", ()), most_channels),
        removed=mentions(details.get("removed", ()), most_channels),
        name=f"**{text.literal(name)}**" if name else f"`{details.get('channel')}`",
    )


def _sentence(entry: Entry) -> Message:
    sentence = _CLOSED if entry.details.get("closed") else _ENTRIES[entry.deed]
    for (deed, detail), shorter in _WITHOUT.items():
        if deed == entry.deed and not entry.details[detail]:
            sentence = shorter
    return _UNDER_PARENT.get(sentence, sentence) if entry.details.get("parent") else sentence


def _who(user_id: int | None) -> str:
    """A member as a mention, which shows today's name. None of our messages pings."""
    if user_id in (None, NOBODY):
        return text.DELETED()
    return _HOST() if user_id == COMMAND_LINE else f"<@{user_id}>"
