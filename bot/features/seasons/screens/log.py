"""This feature's sentences in /casino log."""

from collections.abc import Mapping
from typing import Any

from bot.ui.language import N_

_ENDED = {
    "keep": N_("{admin} ended season {season}, keeping balances."),
    "reset": N_("{admin} ended season {season}, resetting balances."),
}
_STOPPED = N_("{admin} stopped seasons from ending by themselves.")
_CHOSEN = {
    ("monthly", False): N_("{admin} had seasons end monthly in {channel}, keeping balances."),
    ("monthly", True): N_("{admin} had seasons end monthly in {channel}, resetting balances."),
    ("quarterly", False): N_("{admin} had seasons end quarterly in {channel}, keeping balances."),
    ("quarterly", True): N_("{admin} had seasons end quarterly in {channel}, resetting balances."),
}


def entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed in _ENDED:
        return _ENDED[deed](admin=admin, season=details["season"])
    if deed != "seasons":
        return None
    sentence = _CHOSEN.get((details["length"], details["reset"]), _STOPPED)
    return sentence(admin=admin, channel=f"<#{details['channel']}>")
