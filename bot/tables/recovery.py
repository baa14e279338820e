"""Reads the stored tables after a restart, and voids any that cannot be resumed."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from bot.store import ledger, tables, wallets
from bot.store.database import Connection
from bot.store.server import Server
from bot.tables import records, snapshot
from bot.tables.state import Table

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Resumed:
    table: Table
    wallets: dict[int, wallets.Wallet]
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Voided:
    channel_id: int
    message_id: int | None
    round_id: str | None


def recover(connection: Connection, today: Callable[[int], Server]) -> list[Resumed | Voided]:
    return [
        _recover(connection, stored, today(stored.guild_id)) for stored in tables.every(connection)
    ]


def _recover(
    connection: Connection, stored: tables.StoredTable, server: Server
) -> Resumed | Voided:
    held = ledger.stakes_at(connection, stored.channel_id)
    try:
        table = snapshot.load(stored)
        purses = wallets.find(connection, stored.guild_id, table.user_ids())
        if table.held() != held or purses.keys() != table.user_ids():
            raise snapshot.UnreadableSnapshot("it disagrees with the ledger")
    except snapshot.UnreadableSnapshot as error:
        log.warning("Voiding a table", channel=stored.channel_id, snapshot=str(error))
    else:
        return Resumed(table, purses, stored.message_id)
    ended = records.voided(stored.void_record, server.now) if stored.void_record else None
    refunds = tuple(ledger.stake(user_id, -cents) for user_id, cents in held.items())
    closing = tables.Change(
        server, stored.channel_id, snapshot=None, movements=refunds, ended=ended
    )
    tables.commit(connection, closing)
    return Voided(stored.channel_id, stored.message_id, ended.round_id if ended else None)
