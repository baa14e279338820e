"""What is wrong with settings: why a form was refused, and warnings about what was saved."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.features.admin import overrides
from bot.features.admin.screens.labels import name_of
from bot.features.admin.settings_form import AUTO, NO_CAP, BadForm, Problem, fault_in_bets, written
from bot.store.guilds.settings import AMOUNTS, MOST_DENOMINATIONS, GuildSettings, limits_of
from bot.tables.settings import TableSettings
from bot.tables.state import Place
from bot.ui import text
from bot.ui.text import refusals

_MOST_CLASHES = 3  # on one page
_MOST_BUTTONS = text.in_words(MOST_DENOMINATIONS)
HINTS = {
    "denominations": (
        f"Up to {_MOST_BUTTONS} amounts with spaces between, or {AUTO} to follow the minimum bet."
    ),
    "time_zone": "A name such as Europe/Berlin or America/New_York.",
    "wallet_cap": f"Type {NO_CAP} for no cap.",
}
_REFUSALS = {
    Problem.CAP_OF_ZERO: (
        "A cap of 0 would leave new members with no chips, and stop every bonus, rescue and gift. "
        f"For no cap, type `{NO_CAP}`."
    ),
    Problem.LIMITS_CROSSED: "The minimum bet of {low:,} cannot be above the maximum of {high:,}.",
    Problem.CHIPS_AMBIGUOUS: (
        "**{label}** can be read two ways, as one large amount or as several small ones. Put a "
        "space between buttons and nothing inside one: `5 100` is two buttons, and `5100` is one."
    ),
    Problem.CHIPS_TOO_MANY: f"A table has room for only {_MOST_BUTTONS} chip buttons.",
    Problem.CHIPS_OUTSIDE_LIMITS: (
        "Each chip button must be within the bet limits of {low:,} to {high:,}, "
        "and {chip:,} is not."
    ),
}
# Zones that are an offset and not a place, and the place that people usually mean by one.
_FIXED_ZONE = re.compile(r"(Etc/)?(GMT.*|Greenwich)|[EHM]ST")
_PLACES = {"EST": "America/New_York", "MST": "America/Denver", "HST": "America/Adak"}


def refused(bad: BadForm) -> str:
    """Why a change was not saved."""
    label = name_of(bad.field)
    if bad.problem in _REFUSALS:
        why = _REFUSALS[bad.problem].format(label=label, **bad.facts)
    elif bad.problem is Problem.BAD_AMOUNT:
        cause = refusals.bad_amount(bad.facts["error"]) if bad.field in AMOUNTS else ""
        said = (f"**{label}** was not understood.", cause, _takes(bad.field))
        why = " ".join(filter(None, said))
    else:
        why = f"**{label}** cannot be set to that. {_takes(bad.field)}"
    return f"{why} Nothing was changed."


def _takes(name: str) -> str:
    if name in HINTS:
        return HINTS[name]
    low, high = limits_of(name)
    return f"It takes a whole number from {low:,} to {high:,}."


def warnings(values: Mapping[str, Any], about: Collection[str]) -> list[str]:
    """The warnings that concern any of these settings.

    They are not refusals, because the settings that clash are saved on different pages.
    """
    return [f"⚠️ {words}" for names, words in _warnings(values) if not names.isdisjoint(about)]


def clashes(host: TableSettings, settings: GuildSettings, places: Iterable[Place]) -> list[str]:
    """Warnings about the places whose own bets do not go with those that they inherit."""
    found = [words for place in places if (words := _clash(host, settings, place))]
    if len(found) > _MOST_CLASHES:
        more = len(found) - _MOST_CLASHES
        found[_MOST_CLASHES:] = [f"Other channels whose bets clash like this: {more:,}."]
    return [f"⚠️ {words}" for words in found]


def _clash(host: TableSettings, settings: GuildSettings, place: Place) -> str | None:
    if (bad := fault_in_bets(overrides.chosen(host, settings, place))) is None:
        return None
    table, where = host.under(settings, *place), f"<#{place.channel_id}>"
    low, high = bad.facts["low"], bad.facts["high"]
    if bad.problem is Problem.LIMITS_CROSSED:
        return (
            f"In {where}, the minimum bet of {low:,} is above the maximum of {high:,}, "
            f"so every bet there is {table.min_bet:,}. Change one of them."
        )
    return (
        f"In {where}, the chip button of {bad.facts['chip']:,} is outside the bet limits of "
        f"{low:,} to {high:,}, so the buttons there are `{written(table.chips)}`."
    )


def _warnings(values: Mapping[str, Any]) -> Iterator[tuple[set[str], str]]:
    low, cap = values["min_bet"], values["wallet_cap"]
    starting, rescue = values["starting_chips"], values["rescue_chips"]
    if cap < low:
        yield (
            {"wallet_cap", "min_bet"},
            f"Gifts and grants stop at a balance of {cap:,}, below the minimum bet of {low:,}, "
            "so new and broke members can never bet.",
        )
    if cap < starting:
        yield (
            {"wallet_cap", "starting_chips"},
            f"Grants stop at a balance of {cap:,}, so new members get that and not {starting:,}.",
        )
    if starting < low:
        yield (
            {"starting_chips", "min_bet"},
            f"New members start with {starting:,}, below the minimum bet of {low:,}, "
            "so they cannot bet at first.",
        )
    if 0 < rescue < low:
        yield (
            {"rescue_chips", "min_bet"},
            f"The rescue stake of {rescue:,} is below the minimum bet of {low:,}, "
            "so a broke member who takes it still cannot bet.",
        )
    if values["gift_cap"] and not values["gift_receiving_cap"]:
        yield {"gift_receiving_cap"}, "Nobody may receive any chips, so gifts are off."
    if _FIXED_ZONE.fullmatch(zone := values["time_zone"]):
        # Etc/GMT+5 is five hours behind, so the offset is spelt out.
        offset = f"{datetime(2000, 1, 1, tzinfo=ZoneInfo(zone)):%z}"
        yield (
            {"time_zone"},
            f"`{zone}` is UTC{offset[:3]}:{offset[3:]} all year, and ignores summer time. If your "
            f"clocks change, name a place, such as `{_PLACES.get(zone, 'Europe/London')}`.",
        )
