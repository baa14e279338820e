"""What the table knew about a round that its record does not say. The names are a stored format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Notes:
    # Places among the record's actions.
    hinted: tuple[int, ...] = ()
    timed_out: tuple[int, ...] = ()
    short: tuple[int, ...] = ()  # the player could not pay for another stake
    # Seats whose phrase was set after the commitment was shown.
    fresh: tuple[int, ...] = ()

    def dump(self) -> str:
        said = {name: numbers for name in self.__slots__ if (numbers := getattr(self, name))}
        return json.dumps(said) if said else "{}"

    @staticmethod
    def load(stored: Mapping[str, Any]) -> "Notes":
        return Notes(**{name: tuple(numbers) for name, numbers in stored.items()})
