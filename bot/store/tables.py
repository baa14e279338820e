"""Stores a table's state together with the chips that it moved."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from bot.store import ledger, rounds, wallets
from bot.store.schema import tables


@dataclass(frozen=True, slots=True)
class StoredTable:
    channel_id: int
    guild_id: int
    message_id: int | None
    snapshot: str
    void_record: str | None

    def __repr__(self) -> str:
        return f"StoredTable({self.channel_id})"


@dataclass(frozen=True, slots=True, repr=False)
class Change:
    """Everything that one click or timeout changes. No snapshot means that the table closed."""

    guild_id: int
    channel_id: int
    at: float
    snapshot: str | None
    void_record: str | None = None
    member: wallets.Member | None = None
    movements: tuple[ledger.Movement, ...] = ()
    ended: rounds.EndedRound | None = None


def commit(
    connection: Connection, change: Change, watched: Collection[int] = ()
) -> dict[int, wallets.Wallet]:
    """Apply a change, and return the watched members' wallets as it leaves them."""
    if change.member:
        wallets.welcome(connection, change.guild_id, change.member, change.at)
    ledger.post(connection, change.guild_id, change.movements, change.at, change.channel_id)
    if change.ended:
        rounds.file(connection, change.guild_id, change.ended, change.at)
    this = tables.c.channel_id == change.channel_id
    state = {"snapshot": change.snapshot, "void_record": change.void_record}
    if change.snapshot is None:
        connection.execute(delete(tables).where(this))
    elif not connection.execute(update(tables).where(this).values(state)).rowcount:
        keys = {"channel_id": change.channel_id, "guild_id": change.guild_id}
        connection.execute(insert(tables).values(keys | state))
    return wallets.find(connection, change.guild_id, watched)


def set_message(connection: Connection, channel_id: int, message_id: int) -> None:
    this = tables.c.channel_id == channel_id
    connection.execute(update(tables).where(this).values(message_id=message_id))


def every(connection: Connection) -> list[StoredTable]:
    return [StoredTable(*row) for row in connection.execute(select(tables))]
