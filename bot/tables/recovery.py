"""Reads the stored tables after a restart, and voids any that cannot be resumed."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from bot.store.chips import ledger
from bot.store.chips.wallets import Wallet
from bot.store.db.database import Connection
from bot.store.db.shards import Shards
from bot.store.guilds.settings import Guild
from bot.store.play import commit, tables
from bot.tables import records, snapshot
from bot.tables.state import Table

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Resumed:
    """A stored table that can play on."""

    table: Table
    wallets: dict[int, Wallet]
    message: tables.MessageRef


@dataclass(frozen=True, slots=True)
class Voided:
    """A stored table that could not be read. Its stakes have gone back."""

    channel_id: int
    message_id: int | None
    round_id: str | None


def recover(
    connection: Connection, shards: Shards, today: Callable[[int], Guild]
) -> tuple[list[Resumed], list[Voided]]:
    held, loaded, unsound = tables.held(connection, shards), [], []
    for stored in tables.served(connection, shards):
        if table := _load(stored, held.get(stored.channel_id, {})):
            loaded.append((table, tables.MessageRef.of(stored)))
        else:
            unsound.append(stored)
    members = {member for table, _ in loaded for member in _members(table)}
    wallets = tables.wallets_of(connection, members)
    if strays := {t.id for t, _ in loaded if not _members(t) <= wallets.keys()}:
        for stored in tables.served(connection, shards):
            if stored.channel_id in strays:
                _warn(stored, "it seats someone who has no wallet")
                unsound.append(stored)
    voided = [_void(connection, s, held.get(s.channel_id, {}), today(s.guild_id)) for s in unsound]
    if voided:  # stakes have gone back, to members who may sit at other tables too
        wallets = tables.wallets_of(connection, members)
    resumed = [
        Resumed(table, {member[1]: wallets[member] for member in _members(table)}, message)
        for table, message in loaded
        if table.id not in strays
    ]
    return resumed, voided


def _members(table: Table) -> set[tuple[int, int]]:
    return {(table.guild_id, user_id) for user_id in table.user_ids()}


def _load(stored: tables.StoredTable, stakes: dict[int, int]) -> Table | None:
    try:
        table = snapshot.load(stored)
        if table.held() != stakes:
            raise snapshot.UnreadableSnapshot("it disagrees with the ledger")
    except snapshot.UnreadableSnapshot as error:
        _warn(stored, str(error))
        return None
    return table


def _warn(stored: tables.StoredTable, why: str) -> None:
    log.warning("Voiding a table", channel=stored.channel_id, snapshot=why)


def _void(
    connection: Connection, stored: tables.StoredTable, stakes: dict[int, int], guild: Guild
) -> Voided:
    ended = records.voided(stored.void_record, guild.now) if stored.void_record else None
    refunds = tuple(ledger.stake(user_id, -cents) for user_id, cents in stakes.items())
    closing = commit.Change(guild, stored.channel_id, snapshot=None, movements=refunds, ended=ended)
    commit.commit(connection, closing)
    return Voided(stored.channel_id, stored.message_id, ended.round_id if ended else None)
