"""Reads the seats' lines of a table's text, between rounds."""

import re

_BET = re.compile(r"^(\S+) (?:.* )?· (bet|✅) ([\d,]+)", re.MULTILINE)


def bets(words):
    """Each seat's one bet, by name. It is shown whether or not its chips have left the wallet."""
    return {name: int(chips.replace(",", "")) for name, _, chips in _BET.findall(words)}


def ready(words):
    return {name for name, mark, _ in _BET.findall(words) if mark == "✅"}
