"""Moves tournament chips: the same ledger and movements, in accounts of their own.

A movement's wallet is the member's stack. An entry's ``free`` and ``stack`` are its running totals.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.store.chips.ledger import ACCOUNTS, STACK_ACCOUNTS, Movement
from bot.store.db import batches
from bot.store.db.schema import ledger
from bot.store.db.schema.tournaments import entries
from bot.store.guilds.settings import Guild

_APPEND = batches.inserting(
    ledger, "guild_id", "user_id", *ACCOUNTS, *STACK_ACCOUNTS, "reason", "round_id", "at"
)
_MOVE = batches.updating(entries, "free", "stack", adding=True)
_staked = entries.c.stack - entries.c.free
STAKED = select(*entries.c["guild_id", "table_id", "user_id"], _staked).where(_staked != 0)
_NO_CHIPS = (0,) * len(ACCOUNTS)


class StackMovement(NamedTuple):
    """A movement of one entry's chips."""

    guild: Guild
    entry_id: int
    movement: Movement


def post(connection: Connection, movements: Iterable[StackMovement]) -> None:
    """Write movements, in two statements however many there are."""
    rows = []
    gains: defaultdict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for guild, entry_id, m in movements:
        if any(amounts := (m.wallet, m.stake, m.house + m.grants)):
            member, when = (guild.id, m.user_id), int(guild.now)
            rows.append((*member, *_NO_CHIPS, *amounts, m.reason, m.round_id, when))
            free, stack = gains[entry_id]
            gains[entry_id] = (free + m.wallet, stack + m.wallet + m.stake)
    if _MOVE(connection, [(entry_id, *gain) for entry_id, gain in gains.items()]) != len(gains):
        raise LookupError("tournament chips were moved for a member who has no entry")
    _APPEND(connection, rows)
