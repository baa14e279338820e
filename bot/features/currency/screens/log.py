"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.features.currency.service import DEED
from bot.ui import text


def entry(deed: str, admin: str, member: str, details: Mapping[str, Any]) -> str | None:
    """The sentence for one of this feature's deeds, or None for another's."""
    if deed != DEED:
        return None
    name, emoji = details["name"], details["emoji"]
    if name and emoji:
        return f"{admin} set the currency to {text.name(name)}, with the emoji {emoji}."
    if name:
        return f"{admin} set the currency to {text.name(name)}, with no emoji."
    if emoji:
        return f"{admin} set the currency to chips, with the emoji {emoji}."
    return f"{admin} set the currency back to chips."
