"""A channel's own values for the server's settings, and what it inherits where it has none."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from bot.features.admin import settings_form
from bot.store.guilds.settings import PER_CHANNEL, GuildSettings
from bot.tables.settings import TableSettings
from bot.tables.state import Place

CLEARABLE = ("rules", *PER_CHANNEL)


class Level(IntEnum):
    """Whose settings a panel edits. It is the number in the ids of the panel's controls."""

    GUILD = 0
    PARENT = 1  # a forum takes no commands, so it is set from one of its posts
    HERE = 2


class Editing(NamedTuple):
    """The settings that a panel shows, where it is shown, and the level that it edits."""

    host: TableSettings
    settings: GuildSettings
    here: Place
    level: int

    @property
    def place(self) -> Place | None:
        """The channel or thread that is edited, or None for the guild."""
        if self.level == Level.PARENT and self.here.parent_id:
            return Place(self.here.parent_id)
        return self.here if self.level else None

    @property
    def own(self) -> dict[str, Any]:
        """What the edited place has set for itself, and can clear. The guild has nothing."""
        return own(self.settings, self.place.channel_id) if self.place else {}

    @property
    def parents(self) -> dict[str, Any]:
        """What an edited thread's channel has set."""
        return own(self.settings, self.place.parent_id) if self.place else {}

    @property
    def inherited(self) -> dict[str, Any]:
        """Every setting's value, leaving out the edited place's own."""
        return settings_form.in_force(self.host, self.settings) | self.parents


def own(settings: GuildSettings, channel_id: int | None) -> dict[str, Any]:
    """All that a channel has set for itself, rules included, in the order of CLEARABLE."""
    found = dict(settings.channel_settings.get(channel_id or 0, {}))
    if channel_id and channel_id in settings.channel_rules:
        found["rules"] = settings.channel_rules[channel_id]
    return {name: found[name] for name in CLEARABLE if name in found}


def chosen(host: TableSettings, settings: GuildSettings, place: Place) -> dict[str, Any]:
    """The values chosen for a place. Unlike a table's, they can clash with each other."""
    editing = Editing(host, settings, place, Level.HERE)
    return editing.inherited | editing.own


def changes(
    host: TableSettings, place: Place, edited: Mapping[str, Any], settings: GuildSettings
) -> dict[str, Any]:
    """The settings to store for these edits, in which None clears a value. Raises BadForm."""
    channel_id = place.channel_id
    given = {
        name: value for name, value in edited.items() if name in PER_CHANNEL and value is not None
    }
    checked = settings_form.validated(settings, given).model_dump(mode="json", include=set(given))
    kept = {name: value for name, value in own(settings, channel_id).items() if name not in edited}
    rules = kept.pop("rules", None)
    stored = {
        "channel_settings": _with(settings.channel_settings, channel_id, kept | checked or None),
        "channel_rules": _with(settings.channel_rules, channel_id, rules),
    }
    # A clash that a change to the guild brought must not stop its values being cleared one by one.
    sets_bets = not settings_form.BET_FIELDS.isdisjoint(given)
    if (bad := _fault(host, settings.changed(stored), place)) and (
        sets_bets or not _fault(host, settings, place)
    ):
        raise bad
    return stored


def _with(
    by_channel: Mapping[int, dict[str, Any]], channel_id: int, values: dict[str, Any] | None
) -> dict[int, dict[str, Any]]:
    others = {each: theirs for each, theirs in by_channel.items() if each != channel_id}
    return others if values is None else others | {channel_id: values}


def _fault(
    host: TableSettings, settings: GuildSettings, place: Place
) -> settings_form.BadForm | None:
    """What is wrong with a place's own bets. Inherited buttons that do not fit are left off."""
    values, mine = chosen(host, settings, place), own(settings, place.channel_id)
    if settings_form.BET_FIELDS.isdisjoint(mine):
        return None
    return settings_form.fault_in_bets(values | {"denominations": mine.get("denominations", ())})
