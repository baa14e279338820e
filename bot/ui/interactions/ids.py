"""The ids of buttons and modals. Messages outlive releases, so this is a stored format."""

import re
from typing import NamedTuple

_ID = re.compile(r"u1:([a-z]+):([0-9a-z_]*):([0-9]{1,15})")


class Id(NamedTuple):
    """A button's or a modal's id.

    On a table, ``scope`` is the round, and ``number`` the decision or the chip.
    """

    verb: str
    scope: str = ""
    number: int = 0

    def __str__(self) -> str:
        return f"u1:{self.verb}:{self.scope}:{self.number}"


def parse(custom_id: str) -> Id | None:
    match = _ID.fullmatch(custom_id)
    return Id(match[1], match[2], int(match[3])) if match else None
