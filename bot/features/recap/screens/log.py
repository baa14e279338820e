"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.ui import text
from bot.ui.language import _


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed != "recap":
        return None
    if details["channel"]:
        return _(
            "{admin} chose {channel} for the weekly recap.",
            admin=admin,
            channel=text.channel(details["channel"]),
        )
    return _("{admin} turned the weekly recap off.", admin=admin)
