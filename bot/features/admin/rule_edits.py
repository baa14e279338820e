"""What saving the rules editor changes, given what other admins have saved since it opened."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

from blackjack.rules import Rules
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings


class Where(IntEnum):
    """Where edited rules are saved. Button ids hold these numbers, and the log these names."""

    GUILD = 0
    CHANNEL = 1
    INHERIT = 2


class Edit(NamedTuple):
    """The rules in an editor, and the guild's and the channel's as they were when it opened.

    An editor of 0.1.0 holds only the first, so all its switches are saved.
    """

    rules: Rules
    guild_was: Rules | None = None
    channel_was: Rules | None = None


@dataclass(frozen=True, slots=True)
class Saved:
    """What a save did."""

    where: Where
    changed: bool
    switches: dict[str, Any]  # those that changed
    rules: Rules  # as they now are, where they were saved
    own: Rules | None  # this channel's, if it has any


def of_guild(host: TableSettings, settings: GuildSettings) -> Rules:
    return Rules.parse(settings.rules) if settings.rules else host.rules


def begin(host: TableSettings, settings: GuildSettings, channel_id: int) -> Edit:
    here = host.under(settings, channel_id).rules
    return Edit(here, of_guild(host, settings), here)


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """The switches that differ, with their new values."""
    return {name: value for name, value in new.switches().items() if value != getattr(old, name)}


def changes(
    host: TableSettings, channel_id: int, edit: Edit, where: Where, settings: GuildSettings
) -> dict[str, Any]:
    """The settings to store. A switch that this admin left alone keeps its present value."""
    if where is Where.INHERIT:
        others = {c: own for c, own in settings.channel_rules.items() if c != channel_id}
        return {"channel_rules": others}
    now = _rules_at(host, channel_id, where, settings)
    was = edit.guild_was if where is Where.GUILD else edit.channel_was
    switches = replace(now, **differences(was or now, edit.rules)).switches()
    if where is Where.GUILD:
        return {"rules": switches}
    return {"channel_rules": settings.channel_rules | {channel_id: switches}}


def outcome(
    host: TableSettings, channel_id: int, where: Where, before: GuildSettings, after: GuildSettings
) -> Saved:
    old, new = (_rules_at(host, channel_id, where, settings) for settings in (before, after))
    own = after.channel_rules.get(channel_id)
    changed = old != new or own != before.channel_rules.get(channel_id)
    return Saved(where, changed, differences(old, new), new, Rules.parse(own) if own else None)


def _rules_at(host: TableSettings, channel_id: int, where: Where, settings: GuildSettings) -> Rules:
    if where is Where.GUILD:
        return of_guild(host, settings)
    return host.under(settings, channel_id).rules
