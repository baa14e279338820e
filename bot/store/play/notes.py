"""What the table knew about a round that its record does not say. The keys are a stored format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Notes:
    """Which of a round's decisions had a hint, timed out, or could not be afforded."""

    # Places among the record's actions.
    hinted: tuple[int, ...] = ()
    timed_out: tuple[int, ...] = ()
    short: tuple[int, ...] = ()  # their chips or their limits ruled out another stake
    unasked: tuple[int, ...] = ()  # insurance that they could not pay for was declined for them
    # Seats whose phrase was set after the commitment was shown.
    fresh: tuple[int, ...] = ()
    # Seats, playing together, that have had a hint and not yet moved.
    hint_pending: tuple[int, ...] = ()
    bank: str = ""  # whose chips it was played with, if not the guild's wallets

    def as_json(self) -> dict[str, Any]:
        optional = {
            "unasked": self.unasked,
            "hint_pending": self.hint_pending,
            "bank": self.bank,
        }
        return {key: numbers for key, numbers in optional.items() if numbers} | {
            "hinted": self.hinted,
            "timed_out": self.timed_out,
            "short": self.short,
            "fresh": self.fresh,
        }

    def dump(self) -> str:
        """The JSON stored beside a round's record, without its empty lists."""
        filled = {key: numbers for key, numbers in self.as_json().items() if numbers}
        return json.dumps(filled) if filled else "{}"

    @staticmethod
    def load(stored: Mapping[str, Any]) -> "Notes":
        return Notes(
            hinted=tuple(stored.get("hinted", ())),
            timed_out=tuple(stored.get("timed_out", ())),
            short=tuple(stored.get("short", ())),
            unasked=tuple(stored.get("unasked", ())),
            fresh=tuple(stored.get("fresh", ())),
            hint_pending=tuple(stored.get("hint_pending", ())),
            bank=stored.get("bank", ""),
        )
