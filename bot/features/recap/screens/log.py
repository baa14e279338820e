"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any


def entry(deed: str, admin: str, member: str, details: Mapping[str, Any]) -> str | None:
    """The sentence for one of this feature's deeds, or None for another's."""
    if deed != "recap":
        return None
    if details["channel"]:
        return f"{admin} chose <#{details['channel']}> for the weekly recap."
    return f"{admin} turned the weekly recap off."
