"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.ui import text
from bot.ui.language import _


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed != "currency":
        return None
    name, emoji = details["name"], details["emoji"]
    facts = {"admin": admin, "name": text.name(name), "emoji": emoji}
    if name and emoji:
        return _("{admin} set the currency to {name}, with the emoji {emoji}.", **facts)
    if name:
        return _("{admin} set the currency to {name}, with no emoji.", **facts)
    if emoji:
        return _("{admin} set the currency to chips, with the emoji {emoji}.", **facts)
    return _("{admin} set the currency back to chips.", admin=admin)
