"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

_STOPPED = "{admin} stopped seasons from ending by themselves."
_CHOSEN = {
    ("monthly", False): "{admin} had seasons end monthly in {channel}, keeping balances.",
    ("monthly", True): "{admin} had seasons end monthly in {channel}, resetting balances.",
    ("quarterly", False): "{admin} had seasons end quarterly in {channel}, keeping balances.",
    ("quarterly", True): "{admin} had seasons end quarterly in {channel}, resetting balances.",
}


def entry(deed: str, admin: str, member: str, details: Mapping[str, Any]) -> str | None:
    """The sentence for one of this feature's deeds, or None for another's."""
    if deed != "seasons":
        return None
    sentence = _CHOSEN.get((details["length"], details["reset"]), _STOPPED)
    return sentence.format(admin=admin, channel=f"<#{details['channel']}>")
