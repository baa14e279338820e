"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.core.roles import Cause, Problem
from bot.features.roles.screens import problems
from bot.ui.language import N_, _, ngettext
from bot.ui.text import currency

_ENTRIES = {
    "role_delisted": N_("{admin} took {role} out of the shop."),
    "tournament_role": N_("{admin} chose {role} for each tournament's winner."),
    "season_role": N_("{admin} chose {role} for each season's winner."),
    "no_tournament_role": N_("{admin} stopped giving a role to the tournament's winner."),
    "no_season_role": N_("{admin} stopped giving a role to the season's winner."),
    # Translators: {problem} is one or more whole sentences.
    "role_stuck": N_("A role is waiting to be given or taken back. {problem}"),
}


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed == "role_listed":
        return _listed(admin, details)
    if (sentence := _ENTRIES.get(deed)) is None:
        return None
    role_id, cause = details.get("role", 0), details.get("cause")
    return sentence(
        admin=admin,
        role=problems.mention(role_id),
        problem=cause and problems.problem(Problem(Cause(cause)), role_id, for_admin=True),
    )


def _listed(admin: str, details: Mapping[str, Any]) -> str:
    role, price = problems.mention(details["role"]), currency.amount(details["cents"])
    if details["days"] is None:
        return _(
            "{admin} put {role} in the shop at {price}, for good.",
            admin=admin,
            role=role,
            price=price,
        )
    return ngettext(
        "{admin} put {role} in the shop at {price} for {count} day.",
        "{admin} put {role} in the shop at {price} for {count} days.",
        details["days"],
        admin=admin,
        role=role,
        price=price,
    )
