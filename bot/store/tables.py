"""Stores a table's state together with the chips that it moved."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from bot.store import adjustments, care, ledger, rounds, rows, tallies, wallets
from bot.store.schema import tables
from bot.store.server import Server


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

    server: Server
    channel_id: int
    snapshot: str | None
    void_record: str | None = None
    member: wallets.Member | None = None
    betting: bool = False  # that member is taking a seat or keeping one
    movements: tuple[ledger.Movement, ...] = ()
    results: tuple[tallies.Result, ...] = ()
    ended: rounds.EndedRound | None = None


def commit(
    connection: Connection, change: Change, watched: Collection[int] = ()
) -> dict[int, wallets.Wallet]:
    """Apply a change, and return the watched members' wallets as it leaves them."""
    server = change.server
    if change.member:
        _admit(connection, change, wallets.welcome(connection, server, change.member))
    ledger.post(connection, server, change.movements, change.channel_id)
    if returned := {movement.user_id for movement in change.movements if movement.stake < 0}:
        adjustments.collect(connection, server, returned)
    for result in change.results:
        tallies.add(connection, server, result)
    if change.ended:
        rounds.file(connection, server, change.ended)
    if change.snapshot is None:
        connection.execute(delete(tables).where(tables.c.channel_id == change.channel_id))
    else:
        key = {"channel_id": change.channel_id, "guild_id": server.id}
        state = {"snapshot": change.snapshot, "void_record": change.void_record}
        rows.put(connection, tables, key, state)
    return wallets.find(connection, server.id, watched)


def _admit(connection: Connection, change: Change, wallet: wallets.Wallet) -> None:
    """Every way to bet comes through here."""
    theirs = [m for m in change.movements if m.user_id == wallet.user_id]
    staking = sum(m.stake for m in theirs if m.reason is not ledger.Reason.SETTLEMENT)
    if change.betting:
        care.check_bar(connection, change.server, wallet.user_id)
    if change.betting or staking > 0:
        care.check_break(connection, wallet.user_id, change.server.now)
        # Even with no new chips: those already down may have been placed under yesterday's limit.
        care.check_stake(connection, change.server, wallet, staking)


def set_message(connection: Connection, channel_id: int, message_id: int) -> None:
    this = tables.c.channel_id == channel_id
    connection.execute(update(tables).where(this).values(message_id=message_id))


def every(connection: Connection) -> list[StoredTable]:
    return [StoredTable(*row) for row in connection.execute(select(tables))]
