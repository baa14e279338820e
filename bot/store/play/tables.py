"""The open tables, as they are stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from bot.store.chips import wallets
from bot.store.db import batches
from bot.store.db.schema import stakes, tables
from bot.store.db.schema import wallets as wallet_rows
from bot.store.db.shards import EVERY_SHARD, Shards

_MEMBER = ("guild_id", "user_id")
_WALLETS = batches.selecting(
    batches.columns(wallet_rows, *_MEMBER),
    lambda given: select(wallet_rows.c.guild_id, *wallets.COLUMNS).where(
        *batches.matching(wallet_rows, given, *_MEMBER)
    ),
)


@dataclass(frozen=True, slots=True)
class StoredTable:
    """An open table's row."""

    channel_id: int
    guild_id: int
    message_id: int | None
    snapshot: str
    void_record: str | None

    def __repr__(self) -> str:
        return f"StoredTable({self.channel_id})"


def set_message(connection: Connection, channel_id: int, message_id: int) -> None:
    this = tables.c.channel_id == channel_id
    connection.execute(update(tables).where(this).values(message_id=message_id))


def every(connection: Connection) -> list[StoredTable]:
    return list(served(connection, EVERY_SHARD))


def served(connection: Connection, shards: Shards) -> Iterator[StoredTable]:
    """The tables of these shards.

    One at a time, because memory that thousands of snapshots took at once is not given back.
    """
    ours = select(tables).where(shards.own(tables.c.guild_id)).order_by(tables.c.channel_id)
    return (StoredTable(*row) for row in connection.execute(ours))


def held(connection: Connection, shards: Shards) -> dict[int, dict[int, int]]:
    """For each channel, the cents that each member has on its table."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for row in connection.execute(select(stakes).where(shards.own(stakes.c.guild_id))):
        found[row.channel_id][row.user_id] = row.amount
    return found


def wallets_of(
    connection: Connection, members: Collection[tuple[int, int]]
) -> dict[tuple[int, int], wallets.Wallet]:
    """These members' wallets, across guilds, in one statement."""
    return {row[:2]: wallets.Wallet._make(row[1:]) for row in _WALLETS.fetch(connection, members)}
