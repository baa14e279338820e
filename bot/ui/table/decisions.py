"""Which decision a move's button is for, as its id carries it. This is a stored format.

In turns, the id's number is the round's count of moves. Together, its scope goes on after the
round's id with each seat's own count, in two hexadecimal digits.
"""

from bot.tables.dealing import Decision
from bot.tables.view import TableView
from bot.ui.interactions.ids import Id


def button_id(verb: str, table: TableView) -> Id:
    counts = f"_{bytes(table.decisions).hex()}" if table.decisions else ""
    return Id(verb, table.round_id + counts, table.decision)


def read(target: Id) -> tuple[str, Decision]:
    """The round that an id names, and the decision."""
    round_id, _, counts = target.scope.partition("_")
    try:
        return round_id, tuple(bytes.fromhex(counts)) or target.number
    except ValueError:
        return target.scope, target.number  # which is no round's id
