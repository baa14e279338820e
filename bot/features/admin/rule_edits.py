"""What saving the rules editor changes, given what other admins have saved since it opened."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from blackjack.rules import Rules
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.tables.state import Place


class Where(IntEnum):
    """Where edited rules are saved. Button ids hold these numbers."""

    GUILD = 0
    CHANNEL = 1
    INHERIT = 2
    PARENT = 3  # the channel that this thread lies in


class Edit(NamedTuple):
    """The rules in an editor, and those of each place to save them, as they were when it opened."""

    rules: Rules
    guild_was: Rules
    channel_was: Rules
    parent_was: Rules | None = None  # in a thread


@dataclass(frozen=True, slots=True)
class Saved:
    """What a save did."""

    where: Where
    changed: bool
    switches: dict[str, Any]  # those that changed
    rules: Rules  # as they now are, where they were saved
    here: Rules  # what the admin's channel now plays by


def saved_at(place: Place, where: Where) -> Place:
    """The place whose rules a save changes. For the guild, it is one that has none of its own."""
    if where is Where.GUILD:
        return Place(0)
    return Place(place.parent_id) if where is Where.PARENT and place.parent_id else place


def rules_at(host: TableSettings, settings: GuildSettings, place: Place, where: Where) -> Rules:
    return host.under(settings, *saved_at(place, where)).rules


def begin(host: TableSettings, settings: GuildSettings, place: Place) -> Edit:
    """An editor as it opens, on the rules of the admin's channel."""
    at = partial(rules_at, host, settings, place)
    parents = at(Where.PARENT) if place.parent_id else None
    return Edit(at(Where.CHANNEL), at(Where.GUILD), at(Where.CHANNEL), parents)


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """The switches that differ, with their new values."""
    return {name: value for name, value in new.switches().items() if value != getattr(old, name)}


def changes(
    host: TableSettings, place: Place, edit: Edit, where: Where, settings: GuildSettings
) -> dict[str, Any]:
    """The settings to store. A switch that this admin left alone keeps its present value."""
    channel_id = saved_at(place, where).channel_id
    if where is Where.INHERIT:
        others = {c: own for c, own in settings.channel_rules.items() if c != channel_id}
        return {"channel_rules": others}
    now = rules_at(host, settings, place, where)
    was = {Where.GUILD: edit.guild_was, Where.PARENT: edit.parent_was}.get(where, edit.channel_was)
    switches = replace(now, **differences(was or now, edit.rules)).switches()
    if where is Where.GUILD:
        return {"rules": switches}
    return {"channel_rules": settings.channel_rules | {channel_id: switches}}


def outcome(
    host: TableSettings, place: Place, where: Where, before: GuildSettings, after: GuildSettings
) -> Saved:
    old, new = (rules_at(host, settings, place, where) for settings in (before, after))
    changed = old != new or after.channel_rules.keys() != before.channel_rules.keys()
    return Saved(where, changed, differences(old, new), new, host.under(after, *place).rules)
