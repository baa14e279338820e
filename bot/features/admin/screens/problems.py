"""What is wrong with settings: why a form was refused, and warnings about what was saved."""

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.features.admin import overrides
from bot.features.admin.screens.labels import name_of
from bot.features.admin.settings_form import AUTO, BadForm, Problem, fault_in_bets, written
from bot.store.guilds.settings import AMOUNTS, GuildSettings, limits_of
from bot.tables.settings import TableSettings
from bot.tables.state import Place
from bot.ui.language import N_, _, number, word_for_none
from bot.ui.text import refusals

_MOST_CLASHES = 3  # on one page
_HINTS = {
    # Translators: up to 100 characters. {auto} is a word to type, which stays in English.
    "denominations": N_(
        "Up to four amounts with spaces between, or {auto} to follow the minimum bet."
    ),
    # Translators: up to 100 characters. The zones' names stay as they are.
    "time_zone": N_("A name such as Europe/Berlin or America/New_York."),
    # Translators: up to 100 characters. {none} is a word to type.
    "wallet_cap": N_("Type {none} for no cap."),
}
_REFUSALS = {
    Problem.CAP_OF_ZERO: N_(
        "A cap of 0 would leave new members with nothing, and stop every bonus, rescue and gift. "
        "For no cap, type `{none}`."
    ),
    Problem.LIMITS_CROSSED: N_("The minimum bet of {low} cannot be above the maximum of {high}."),
    Problem.CHIPS_AMBIGUOUS: N_(
        "**{setting}** can be read two ways, as one large amount or as several small ones. Put a "
        "space between buttons and nothing inside one: `5 100` is two buttons, and `5100` is one."
    ),
    Problem.CHIPS_TOO_MANY: N_("A table has room for only four chip buttons."),
    Problem.CHIPS_OUTSIDE_LIMITS: N_(
        "Each chip button must be within the bet limits of {low} to {high}, and {chip} is not."
    ),
}
# The warning for when the first of two settings is below the second.
_BELOW = {
    ("wallet_cap", "min_bet"): N_(
        "Gifts and grants stop at a balance of {cap}, below the minimum bet of {low}, "
        "so new and broke members can never bet."
    ),
    ("wallet_cap", "starting_chips"): N_(
        "Grants stop at a balance of {cap}, so new members get that and not {starting}."
    ),
    ("starting_chips", "min_bet"): N_(
        "New members start with {starting}, below the minimum bet of {low}, "
        "so they cannot bet at first."
    ),
    ("rescue_chips", "min_bet"): N_(
        "The rescue stake of {rescue} is below the minimum bet of {low}, "
        "so a broke member who takes it still cannot bet."
    ),
}
# Zones that are an offset and not a place, and the place that people usually mean by one.
_FIXED_ZONE = re.compile(r"(Etc/)?(GMT.*|Greenwich)|[EHM]ST")
_PLACES = {"EST": "America/New_York", "MST": "America/Denver", "HST": "America/Adak"}


def hint(name: str) -> str | None:
    """What a field takes, if that is not simply a number."""
    return _HINTS[name](auto=AUTO, none=word_for_none()) if name in _HINTS else None


def refused(bad: BadForm) -> str:
    """Why a change was not saved."""
    setting = name_of(bad.field)
    if bad.problem in _REFUSALS:
        facts = _numbers(bad.facts) | {"setting": setting, "none": word_for_none()}
        said = [_REFUSALS[bad.problem](**facts)]
    elif bad.problem is Problem.BAD_AMOUNT:
        cause = refusals.bad_amount(bad.facts["error"]) if bad.field in AMOUNTS else ""
        said = [_("**{setting}** was not understood.", setting=setting), cause, _takes(bad.field)]
    else:
        said = [_("**{setting}** cannot be set to that.", setting=setting), _takes(bad.field)]
    return " ".join([*filter(None, said), _("Nothing was changed.")])


def _takes(name: str) -> str:
    if words := hint(name):
        return words
    low, high = map(number, limits_of(name))
    # Translators: "it" is a setting.
    return _("It takes a whole number from {low} to {high}.", low=low, high=high)


def _numbers(facts: Mapping[str, int]) -> dict[str, str]:
    return {name: number(value) for name, value in facts.items()}


def warnings(values: Mapping[str, Any], about: Collection[str]) -> list[str]:
    """The warnings that concern any of these settings.

    They are not refusals, because the settings that clash are saved on different pages.
    """
    low, cap = values["min_bet"], values["wallet_cap"]
    starting, rescue = values["starting_chips"], values["rescue_chips"]
    facts = _numbers({"low": low, "cap": cap, "starting": starting, "rescue": rescue})
    found = [
        words(**facts)
        for (first, second), words in _BELOW.items()
        if values[first] < values[second] and (first in about or second in about)
        if rescue or first != "rescue_chips"  # a rescue of 0 is off
    ]
    if "gift_receiving_cap" in about and values["gift_cap"] and not values["gift_receiving_cap"]:
        found.append(_("Nobody may receive anything, so gifts are off."))
    if "time_zone" in about and _FIXED_ZONE.fullmatch(values["time_zone"]):
        found.append(_without_summer_time(values["time_zone"]))
    return [f"⚠️ {words}" for words in found]


def clashes(host: TableSettings, settings: GuildSettings, places: Iterable[Place]) -> list[str]:
    """Warnings about the places whose own bets do not go with those that they inherit."""
    found = [words for place in places if (words := _clash(host, settings, place))]
    if len(found) > _MOST_CLASHES:
        more = len(found) - _MOST_CLASHES
        found[_MOST_CLASHES:] = [
            _("Other channels whose bets clash like this: {number}.", number=number(more))
        ]
    return [f"⚠️ {words}" for words in found]


def _clash(host: TableSettings, settings: GuildSettings, place: Place) -> str | None:
    if (bad := fault_in_bets(overrides.chosen(host, settings, place))) is None:
        return None
    table = host.under(settings, *place)
    facts = _numbers(bad.facts) | {"channel": f"<#{place.channel_id}>"}
    if bad.problem is Problem.LIMITS_CROSSED:
        return _(
            "In {channel}, the minimum bet of {low} is above the maximum of {high}, "
            "so every bet there is {bet}. Change one of them.",
            bet=number(table.min_bet),
            **facts,
        )
    return _(
        "In {channel}, the chip button of {chip} is outside the bet limits of "
        "{low} to {high}, so the buttons there are `{buttons}`.",
        buttons=written(table.chips),
        **facts,
    )


def _without_summer_time(zone: str) -> str:
    # Etc/GMT+5 is five hours behind, so the offset is spelt out.
    offset = f"{datetime(2000, 1, 1, tzinfo=ZoneInfo(zone)):%z}"
    return _(
        "`{zone}` is UTC{offset} all year, and ignores summer time. If your "
        "clocks change, name a place, such as `{example}`.",
        zone=zone,
        offset=offset[:3] + ":" + offset[3:],
        example=_PLACES.get(zone, "Europe/London"),
    )
