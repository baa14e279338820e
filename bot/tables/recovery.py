"""Reads the stored tables after a restart, and voids any that cannot be resumed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import structlog

from bot.store.backup import voids
from bot.store.backup.voids import Voided
from bot.store.chips import ledger
from bot.store.chips.wallets import Wallet
from bot.store.db.database import Connection
from bot.store.db.shards import Shards
from bot.store.guilds.settings import Guild
from bot.store.play import commit, tables
from bot.tables import records, snapshot
from bot.tables.bank import Bank, Banks
from bot.tables.state import Table

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Resumed:
    """A stored table that can play on."""

    table: Table
    wallets: dict[int, Wallet]
    message: tables.MessageRef


def recover(
    connection: Connection, shards: Shards, today: Callable[[int], Guild], banks: Banks
) -> tuple[list[Resumed], list[Voided]]:
    held, loaded, unsound = tables.held(connection, shards), [], []
    for stored in tables.served(connection, shards):
        if table := _load(stored, held.get((stored.guild_id, stored.id), {})):
            loaded.append((table, tables.MessageRef.of(stored)))
        else:
            unsound.append(stored)
    wallets = _wallets(connection, banks, (table for table, _ in loaded))
    if strays := {t.key.id for t, _ in loaded if t.user_ids() != wallets[t.key.id].keys()}:
        for stored in tables.served(connection, shards):
            if stored.id in strays:
                _warn(stored, "it seats someone who has no wallet")
                unsound.append(stored)
    voided = []
    for stored in unsound:
        stakes, guild = held.get((stored.guild_id, stored.id), {}), today(stored.guild_id)
        voided.append(void(connection, stored, stakes, guild, banks(stored.bank)))
    if voided:  # stakes have gone back, to members who may sit at other tables too
        wallets = _wallets(connection, banks, (table for table, _ in loaded))
    sound = ((table, message) for table, message in loaded if table.key.id not in strays)
    resumed = [Resumed(table, wallets[table.key.id], message) for table, message in sound]
    return resumed, [*voids.notices(connection, shards), *voided]


def _wallets(
    connection: Connection, banks: Banks, found: Iterable[Table]
) -> dict[int, dict[int, Wallet]]:
    """Each table's wallets, under its id, in one read for each bank."""
    by_bank: defaultdict[str, list[Table]] = defaultdict(list)
    for table in found:
        by_bank[table.bank].append(table)
    shown = {}
    for name, theirs in by_bank.items():
        members = {(table.guild_id, user) for table in theirs for user in table.user_ids()}
        read = banks(name).wallets(connection, members)
        for table in theirs:
            known = (read.get((table.guild_id, user)) for user in table.user_ids())
            shown[table.key.id] = {wallet.user_id: wallet for wallet in known if wallet}
    return shown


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
    log.warning("Voiding a table", channel=stored.id, snapshot=why)


def void(
    connection: Connection,
    stored: tables.StoredTable,
    stakes: dict[int, int],
    guild: Guild,
    bank: Bank,
) -> Voided:
    """Close a table, return its stakes, and file any round in play as void."""
    ended = records.voided(stored.void_record, guild.now) if stored.void_record else None
    refunds = tuple(ledger.stake(user_id, -cents) for user_id, cents in stakes.items())
    closing = commit.Change(
        guild,
        stored.id,
        snapshot=None,
        movements=refunds,
        ended=ended,
        dealt=-1 if stored.void_record else 0,
        bank=bank.name,
        batch=bank.batch,
    )
    commit.commit(connection, closing)
    round_id = ended.round_id if ended else None
    return Voided(guild.id, stored.shown_in, stored.message_id, round_id)
