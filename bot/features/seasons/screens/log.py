"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.ui.language import N_

_STOPPED = N_("{admin} stopped seasons from ending by themselves.")
_CHOSEN = {
    ("monthly", False): N_("{admin} had seasons end monthly in {channel}, keeping balances."),
    ("monthly", True): N_("{admin} had seasons end monthly in {channel}, resetting balances."),
    ("quarterly", False): N_("{admin} had seasons end quarterly in {channel}, keeping balances."),
    ("quarterly", True): N_("{admin} had seasons end quarterly in {channel}, resetting balances."),
}


def entry(deed: str, admin: str, member: str, details: Mapping[str, Any]) -> str | None:
    """The sentence for one of this feature's deeds, or None for another's."""
    if deed != "seasons":
        return None
    sentence = _CHOSEN.get((details["length"], details["reset"]), _STOPPED)
    return sentence(admin=admin, channel=f"<#{details['channel']}>")
