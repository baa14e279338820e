"""What /casino log says about tournaments."""

from collections.abc import Mapping
from typing import Any

from bot.ui import text
from bot.ui.language import N_
from bot.ui.text import currency

_ENTRIES = {
    "tournament_start": N_(
        "{admin} started tournament {number}, with a fee of {fee} and a prize of {prize}."
    ),
    "tournament_end": N_("{admin} ended tournament {number}."),
    "tournament_cancel": N_("{admin} called off tournament {number}."),
    "tournament_stop": N_("{admin} stopped the weekly tournaments."),
    "tournament_weekly": N_("{admin} chose {channel} for the weekly tournaments."),
}
_WEEKLY = N_(
    "{admin} started tournament {number} and a weekly series, "
    "with a fee of {fee} and a prize of {prize}."
)


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed not in _ENTRIES:
        return None
    amounts = {name: currency.amount(details.get(name, 0)) for name in ("fee", "prize")}
    sentence = _WEEKLY if details.get("weekly") else _ENTRIES[deed]
    channel = text.channel(details.get("channel"))
    return sentence(admin=admin, number=details.get("number"), channel=channel, **amounts)
