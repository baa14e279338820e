"""Reads the stored tables after a restart, and voids any that cannot be resumed."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from bot.store import books, ledger, tables
from bot.store.database import Connection
from bot.store.server import Server
from bot.store.shards import Shards
from bot.store.wallets import Wallet
from bot.tables import records, snapshot
from bot.tables.state import Table

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Resumed:
    table: Table
    wallets: dict[int, Wallet]
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Voided:
    channel_id: int
    message_id: int | None
    round_id: str | None


def recover(
    connection: Connection, shards: Shards, today: Callable[[int], Server]
) -> tuple[list[Resumed], list[Voided]]:
    held = tables.held(connection, shards)
    loaded = [(stored, _load(stored)) for stored in tables.every(connection, shards)]
    members = {member for _, table in loaded if table for member in _members(table)}
    wallets = tables.wallets_of(connection, members)
    sound, voided = [], []
    for stored, table in loaded:
        stakes = held.get(stored.channel_id, {})
        if table and table.held() == stakes and _members(table) <= wallets.keys():
            sound.append((table, stored.message_id))
            continue
        if table:
            _warn(stored, "it disagrees with the ledger")
        voided.append(_void(connection, stored, stakes, today(stored.guild_id)))
    if voided:  # stakes have gone back, to members who may sit at other tables too
        wallets = tables.wallets_of(connection, members)
    resumed = [Resumed(t, {m[1]: wallets[m] for m in _members(t)}, shown) for t, shown in sound]
    return resumed, voided


def _members(table: Table) -> set[tuple[int, int]]:
    return {(table.guild_id, user_id) for user_id in table.user_ids()}


def _load(stored: tables.StoredTable) -> Table | None:
    try:
        return snapshot.load(stored)
    except snapshot.UnreadableSnapshot as error:
        _warn(stored, str(error))
        return None


def _warn(stored: tables.StoredTable, why: str) -> None:
    log.warning("Voiding a table", channel=stored.channel_id, snapshot=why)


def _void(
    connection: Connection, stored: tables.StoredTable, stakes: dict[int, int], server: Server
) -> Voided:
    ended = records.voided(stored.void_record, server.now) if stored.void_record else None
    refunds = tuple(ledger.stake(user_id, -cents) for user_id, cents in stakes.items())
    closing = books.Change(server, stored.channel_id, snapshot=None, movements=refunds, ended=ended)
    books.commit(connection, closing)
    return Voided(stored.channel_id, stored.message_id, ended.round_id if ended else None)
