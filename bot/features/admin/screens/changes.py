"""Changed settings in /casino log: a sentence for one, and a list of values for several."""

from collections.abc import Mapping
from typing import Any

from blackjack.rules import PRESETS, Rules
from bot.features.admin.rule_edits import differences
from bot.features.admin.screens import rules_editor
from bot.features.admin.screens.channels import mentions
from bot.features.admin.screens.labels import NAMES, name_of, some, value_of
from bot.ui.language import N_, _

# Translators: {value} is the label of the new choice, such as "Plain text".
_CHOSEN = {
    "look": N_("{admin} changed the look to `{value}`."),
    "four_colours": N_("{admin} changed the deck to `{value}`."),
    "hints": N_("{admin} changed hints to `{value}`."),
    "pace": N_("{admin} changed the pace to `{value}`."),
    "language": N_("{admin} changed the language to `{value}`."),
}
_CHOSEN_IN_CHANNEL = {
    "look": N_("{admin} changed the look to `{value}` in {channel}."),
    "pace": N_("{admin} changed the pace to `{value}` in {channel}."),
}
_SWITCHED = {
    ("private_tables", True): N_("{admin} changed private tables to `on`."),
    ("private_tables", False): N_("{admin} changed private tables to `off`."),
    ("extra_time", True): N_("{admin} let members ask for twice the time."),
    ("extra_time", False): N_("{admin} stopped letting members ask for twice the time."),
}
# Stored entries of 0.1.0 hold the whole new value of each of these.
_WHOLE = ("channels", "channel_rules", "rules")


def to_guild(admin: str, changes: Mapping[str, Any], most_channels: int, most: int | None) -> str:
    said = [
        _whole(admin, name, value, most_channels, most)
        for name, value in changes.items()
        if name in _WHOLE
    ]
    rest = {name: value for name, value in changes.items() if name not in _WHOLE}
    if len(rest) > 1:
        # Translators: {settings} is a list, such as **Seats**: `3`, **Minimum bet**: `50`.
        said.append(
            _(
                "{admin} changed these settings: {settings}.",
                admin=admin,
                settings=_listed(rest, most),
            )
        )
    else:
        said += [_one(admin, name, value) for name, value in rest.items()]
    return " ".join(said)


def to_channel(admin: str, channel_id: int, changes: Mapping[str, Any], most: int | None) -> str:
    facts = {"admin": admin, "channel": f"<#{channel_id}>"}
    if len(changes) > 1:
        return _(
            "{admin} changed these settings in {channel}: {settings}.",
            settings=_listed(changes, most),
            **facts,
        )
    ((name, value),) = changes.items()
    facts |= {"setting": _name(name), "value": value_of(name, value)}
    if name in _CHOSEN_IN_CHANNEL:
        return _CHOSEN_IN_CHANNEL[name](**facts)
    return _("{admin} changed **{setting}** to `{value}` in {channel}.", **facts)


def _one(admin: str, name: str, value: Any) -> str:
    if (name, bool(value)) in _SWITCHED:
        return _SWITCHED[name, bool(value)](admin=admin)
    facts = {"admin": admin, "setting": _name(name), "value": value_of(name, value)}
    if name in _CHOSEN:
        return _CHOSEN[name](**facts)
    return _("{admin} changed **{setting}** to `{value}`.", **facts)


def _listed(changes: Mapping[str, Any], most: int | None) -> str:
    return some(
        [f"**{_name(name)}**: `{value_of(name, value)}`" for name, value in changes.items()], most
    )


def _name(setting: str) -> str:
    return name_of(setting) if setting in NAMES else setting


def _whole(admin: str, name: str, value: Any, most_channels: int, most: int | None) -> str:
    if name == "rules":
        return _from_preset(admin, Rules.parse(value or {}), most)
    facts = {"admin": admin, "channels": mentions(list(value), most_channels)}
    if name == "channels" and value:
        return _("{admin} changed the allowed channels to {channels}.", **facts)
    if name == "channels":
        return _("{admin} changed the allowed channels to every channel.", **facts)
    if value:
        return _("{admin} changed the channels with their own rules to {channels}.", **facts)
    return _("{admin} changed the channels with their own rules to none.", **facts)


def _from_preset(admin: str, rules: Rules, most: int | None) -> str:
    """Rules as the nearest preset, and how they differ from it."""
    title = min(PRESETS, key=lambda title: len(differences(PRESETS[title], rules)))
    facts = {"admin": admin, "preset": rules_editor.PRESET_NAMES[title]()}
    if switches := rules_editor.listed(differences(PRESETS[title], rules), most):
        return _(
            "{admin} changed the server's rules to `{preset}` with {rules}.",
            rules=switches,
            **facts,
        )
    return _("{admin} changed the server's rules to `{preset}`.", **facts)
