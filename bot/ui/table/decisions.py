"""Which decision a move's button is for, as its id carries it. This is a stored format.

In turns, the id's number is the round's count of moves. Together, its scope goes on after the
round's id with each seat's own count, in two hexadecimal digits.
At a tournament's table, every scope starts with a "t".
"""

import re

from bot.tables.dealing import Decision
from bot.tables.state import ID_DIGITS
from bot.tables.view import TableView
from bot.ui.interactions.ids import Id

_TOURNAMENT = "t"  # which is no hexadecimal digit
_TOURNAMENT_SCOPE = re.compile(f"{_TOURNAMENT}[0-9a-f]{{{ID_DIGITS}}}")


def scope(table: TableView) -> str:
    return _TOURNAMENT + table.round_id if table.tournament else table.round_id


def in_tournament(target: Id) -> bool:
    return _TOURNAMENT_SCOPE.match(target.scope) is not None


def button_id(verb: str, table: TableView) -> Id:
    counts = f"_{bytes(table.decisions).hex()}" if table.decisions else ""
    return Id(verb, scope(table) + counts, table.decision)


def read(target: Id) -> tuple[str, Decision]:
    """The round that an id names, and the decision."""
    round_id, _, counts = target.scope.removeprefix(_TOURNAMENT).partition("_")
    try:
        return round_id, tuple(bytes.fromhex(counts)) or target.number
    except ValueError:
        return target.scope, target.number  # which is no round's id
