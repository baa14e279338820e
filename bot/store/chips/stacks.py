"""Moves the chips of tournaments and duels: the same ledger, in accounts of their own.

A movement's wallet is the member's stack. Its running totals are the ``free`` and ``stack`` of a
row in one of the HOLDERS.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from bot.store.chips.ledger import ACCOUNTS, STACK_ACCOUNTS, Movement
from bot.store.db import batches
from bot.store.db.schema import ledger
from bot.store.db.schema.duels import duel_sides
from bot.store.db.schema.tournaments import entries
from bot.store.guilds.settings import Guild

_APPEND = batches.inserting(
    ledger, "guild_id", "user_id", *ACCOUNTS, *STACK_ACCOUNTS, "reason", "round_id", "at"
)
HOLDERS = (entries, duel_sides)
_MOVE = {table: batches.updating(table, "free", "stack", adding=True) for table in HOLDERS}
STAKED = [
    select(*table.c["guild_id", "table_id", "user_id"], table.c.stack - table.c.free).where(
        table.c.stack != table.c.free
    )
    for table in HOLDERS
]
_NO_CHIPS = (0,) * len(ACCOUNTS)


class StackMovement(NamedTuple):
    """A movement of one row's chips."""

    guild: Guild
    entry_id: int
    movement: Movement


def post(
    connection: Connection, movements: Iterable[StackMovement], holder: Table = entries
) -> None:
    """Write movements, in two statements however many there are."""
    rows = []
    gains: defaultdict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for guild, entry_id, m in movements:
        if any(amounts := (m.wallet, m.stake, m.house + m.grants)):
            member, when = (guild.id, m.user_id), int(guild.now)
            rows.append((*member, *_NO_CHIPS, *amounts, m.reason, m.round_id, when))
            free, stack = gains[entry_id]
            gains[entry_id] = (free + m.wallet, stack + m.wallet + m.stake)
    if _MOVE[holder](connection, [(entry_id, *gain) for entry_id, gain in gains.items()]) != len(
        gains
    ):
        raise LookupError("a stack was moved for a member who has none")
    _APPEND(connection, rows)
