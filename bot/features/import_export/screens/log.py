"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.ui.language import _, ngettext


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    match deed:
        case "export":
            return _("{admin} exported the balances.", admin=admin)
        case "applying":
            return ngettext(
                "{admin} imported {count} balance.",
                "{admin} imported {count} balances.",
                details["size"],
                admin=admin,
            )
        case "undoing":
            return ngettext(
                "{admin} undid an import of {count} balance.",
                "{admin} undid an import of {count} balances.",
                details["size"],
                admin=admin,
            )
    return None
