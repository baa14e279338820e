"""What can be wrong with a stored round. The screens word it."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Fault(Enum):
    UNREADABLE = auto()
    OTHER_COMMITMENT = auto()
    OTHER_ROUND = auto()
    PREVIOUS_DAMAGED = auto()
    LEDGER = auto()
    HASH = auto()
    ROUND_ID = auto()
    CARD = auto()
    SEEDS = auto()
    SHUFFLE_DUE = auto()
    PLACE_IN_SHOE = auto()
    NOT_VOID = auto()
    SPARE_CARDS = auto()
    NET = auto()
    OUT_OF_ORDER = auto()
    RULES_CHANGED = auto()
    DEALT_CHANGED = auto()
    INVALID = auto()  # a malformed field or an illegal move; ``detail`` is the engine's English


class Finding(NamedTuple):
    """A fault, with the values that its sentence names."""

    fault: Fault
    values: dict[str, str]


# The engine reports in English, for the command line and the verifier page.
_REPORTS = {
    Fault.HASH: "the secret's hash is (?P<hash>.+), which is not the commitment",
    Fault.ROUND_ID: "the round's id, (?P<round_id>.+), is not the start of its secret's hash",
    Fault.CARD: (
        "card (?P<place>.+) is recorded as (?P<recorded>.+), but the shuffle gives (?P<due>.+)"
    ),
    Fault.SEEDS: "there is not one seed for each seat",
    Fault.SHUFFLE_DUE: (
        r"(?P<count>\d+) cards were out of the shoe, when the rules call for a new one"
    ),
    Fault.PLACE_IN_SHOE: (
        r"it is number (?P<number>.+) of its shoe, with (?P<count>\d+) cards dealt before it"
    ),
    Fault.NOT_VOID: "it is marked void, but was played to its end",
    Fault.SPARE_CARDS: r"it holds (?P<count>\d+) cards, but its moves draw only (?P<drawn>.+)",
    Fault.NET: (
        r"seat (?P<seat>\d+)'s net is recorded as (?P<recorded>.+), but the cards pay (?P<due>.+)"
    ),
    Fault.OUT_OF_ORDER: (
        "it is number (?P<number>.+) of its shoe, but follows number (?P<previous>.+)"
    ),
    Fault.RULES_CHANGED: "its rules are not those of the round before it in its shoe",
    Fault.DEALT_CHANGED: (
        "its dealt cards are not those that the round before it left out of the shoe"
    ),
}


def from_engine(report: str) -> Finding:
    """One of the sentences of ``blackjack.proof``, as data."""
    for fault, pattern in _REPORTS.items():
        if match := re.fullmatch(pattern, report):
            return Finding(fault, match.groupdict())
    return Finding(Fault.INVALID, {"detail": report})
