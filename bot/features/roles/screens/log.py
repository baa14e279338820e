"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.core.roles import Cause, Problem
from bot.features.roles.screens import problems
from bot.ui.text import currency

_ENTRIES = {
    "role_listed": "{admin} put {role} in the shop at {price} for {days:,} days.",
    "role_delisted": "{admin} took {role} out of the shop.",
    "tournament_role": "{admin} chose {role} for each tournament's winner.",
    "season_role": "{admin} chose {role} for each season's winner.",
    "no_tournament_role": "{admin} stopped giving a role to the tournament's winner.",
    "no_season_role": "{admin} stopped giving a role to the season's winner.",
    "role_stuck": "A role is waiting to be given or taken back. {problem}",
}
_LISTED_FOR = {
    None: "{admin} put {role} in the shop at {price}, for good.",
    1: "{admin} put {role} in the shop at {price} for 1 day.",
}


def entry(deed: str, admin: str, member: str, details: Mapping[str, Any]) -> str | None:
    """The sentence for one of this feature's deeds, or None for another's."""
    if (sentence := _ENTRIES.get(deed)) is None:
        return None
    role_id, cause = details.get("role", 0), details.get("cause")
    if deed == "role_listed":
        sentence = _LISTED_FOR.get(details["days"], sentence)
    return sentence.format(
        admin=admin,
        role=problems.mention(role_id),
        price=currency.amount(details.get("cents", 0)),
        days=details.get("days"),
        problem=cause and problems.problem(Problem(Cause(cause)), role_id),
    )
