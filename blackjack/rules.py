"""The switches that a table can set, and the presets."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from reprlib import repr as brief
from typing import Any, Literal

from blackjack.errors import BadField

_RANGES = {"decks": (1, 8), "max_hands": (1, 4), "max_hands_aces": (1, 4)}
_CHOICES = {"blackjack_pays": ("3:2", "6:5", "1:1"), "split_aces": ("one_card", "hit", "free")}
_MAX_PENETRATION = 0.8


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A set of switches. The defaults are the ``classic`` preset."""

    decks: int = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: Literal["3:2", "6:5", "1:1"] = "3:2"
    late_surrender: bool = True
    surrender_after_split: bool = True
    double_after_split: bool = True
    max_hands: int = 2
    max_hands_aces: int = 2
    split_aces: Literal["one_card", "hit", "free"] = "free"
    ties_lose: bool = False
    face_down: bool = False
    penetration: float = 0

    def __post_init__(self) -> None:
        for switch, value in self.switches().items():
            if expected := _expected_instead(switch, value):
                raise BadField(f"{switch} must be {expected}, not {brief(value)}")
        # Turning a switch off or down takes its dependants with it.
        if not self.late_surrender:
            object.__setattr__(self, "surrender_after_split", False)
        object.__setattr__(self, "max_hands_aces", min(self.max_hands_aces, self.max_hands))

    @staticmethod
    def parse(switches: Mapping[str, Any]) -> "Rules":
        """Read a ``preset`` (``classic`` if absent) and any switches over it."""
        changes: dict[str, Any] = {}
        for written, value in switches.items():
            if (name := spelt_as(written, ("preset", *_SWITCHES))) in changes:
                raise BadField(f"{name} is given twice")
            changes[name] = spelt_as(value, _CHOICES[name]) if name in _CHOICES else value
        preset = spelt_as(changes.pop("preset", "classic"), PRESETS)
        if not isinstance(preset, str) or preset not in PRESETS:
            raise BadField(f"preset must be one of {', '.join(PRESETS)}, not {brief(preset)}")
        for name in changes:
            if name not in _SWITCHES:
                raise BadField(f"{brief(name)} is not a switch: they are {', '.join(_SWITCHES)}")
        return replace(PRESETS[preset], **changes)

    def switches(self) -> dict[str, Any]:
        return {switch: getattr(self, switch) for switch in _SWITCHES}

    def natural_win(self, bet_cents: int) -> int:
        """What a blackjack wins. Exact, because a bet is whole chips and 100 divides by 2 and 5."""
        wins, for_each = map(int, self.blackjack_pays.split(":"))
        return bet_cents * wins // for_each


def spelt_as(written: Any, names: Collection[str]) -> Any:
    """The name that differs from this only in case, spaces, - and _, or else what was written."""
    if not isinstance(written, str) or written in names:
        return written
    return next((name for name in names if _bare(name) == _bare(written)), written)


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _expected_instead(switch: str, value: Any) -> str | None:
    # Types are compared exactly because True is an int.
    if switch in _RANGES:
        low, high = _RANGES[switch]
        valid = type(value) is int and low <= value <= high
        return None if valid else f"a whole number from {low} to {high}"
    if switch in _CHOICES:
        return None if value in _CHOICES[switch] else f"one of {', '.join(_CHOICES[switch])}"
    if switch == "penetration":
        valid = type(value) in (int, float) and 0 <= value <= _MAX_PENETRATION
        return None if valid else f"a number from 0 to {_MAX_PENETRATION}"
    return None if type(value) is bool else "true or false"


_SWITCHES = tuple(field.name for field in fields(Rules))

PRESETS = {
    "classic": Rules(),
    "casino": Rules(late_surrender=False, split_aces="one_card", face_down=True),
    "vegas": Rules(
        surrender_after_split=False, max_hands=4, split_aces="one_card", penetration=0.75
    ),
    "single-deck": Rules(
        decks=1,
        dealer_hits_soft_17=True,
        blackjack_pays="6:5",
        late_surrender=False,
        double_after_split=False,
        split_aces="one_card",
    ),
}
