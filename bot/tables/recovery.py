"""Reads the stored tables after a restart, and voids any that cannot be resumed."""

from collections.abc import Callable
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
from bot.store.tournaments import entrants
from bot.tables import records, snapshot
from bot.tables.state import Table

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Resumed:
    """A stored table that can play on."""

    table: Table
    wallets: dict[int, Wallet]
    message: tables.MessageRef


def recover(
    connection: Connection, shards: Shards, today: Callable[[int], Guild]
) -> tuple[list[Resumed], list[Voided]]:
    held, loaded, unsound = tables.held(connection, shards), [], []
    seats = entrants.by_table(connection, shards)
    held |= {table_id: {s.user_id: s.staked} for table_id, s in seats.items() if s.staked}
    for stored in tables.served(connection, shards):
        if table := _load(stored, held.get(stored.channel_id, {})):
            loaded.append((table, tables.MessageRef.of(stored)))
        else:
            unsound.append(stored)
    members = {member for table, _ in loaded for member in _members(table)}
    wallets = _wallets(connection, members)
    if strays := {t.id for t, _ in loaded if not _members(t) <= wallets.keys()}:
        for stored in tables.served(connection, shards):
            if stored.channel_id in strays:
                _warn(stored, "it seats someone who has no wallet")
                unsound.append(stored)
    voided = []
    for stored in unsound:
        stakes, seat = held.get(stored.channel_id, {}), seats.get(stored.channel_id)
        tournament = seat.tournament if seat else 0
        voided.append(void(connection, stored, stakes, today(stored.guild_id), tournament))
    if voided:  # stakes have gone back, to members who may sit at other tables too
        wallets = _wallets(connection, members)
    resumed = [
        Resumed(table, {member[2]: wallets[member] for member in _members(table)}, message)
        for table, message in loaded
        if table.id not in strays
    ]
    return resumed, [*voids.notices(connection, shards), *voided]


def _members(table: Table) -> set[entrants.Key]:
    return {(table.guild_id, table.tournament, user_id) for user_id in table.user_ids()}


def _wallets(connection: Connection, members: set[entrants.Key]) -> dict[entrants.Key, Wallet]:
    own = tables.wallets_of(connection, [(g, user) for g, number, user in members if not number])
    stacks = entrants.read(connection, [member for member in members if member[1]])
    return {(guild_id, 0, user_id): wallet for (guild_id, user_id), wallet in own.items()} | {
        member: entrant.wallet() for member, entrant in stacks.items()
    }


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


def void(
    connection: Connection,
    stored: tables.StoredTable,
    stakes: dict[int, int],
    guild: Guild,
    tournament: int,
) -> Voided:
    """Close a table, return its stakes, and file any round in play as void."""
    if tournament and stored.void_record:
        voids.uncount_round(connection, stored.channel_id, tournament)
    ended = records.voided(stored.void_record, guild.now) if stored.void_record else None
    refunds = tuple(ledger.stake(user_id, -cents) for user_id, cents in stakes.items())
    closing = commit.Change(
        guild,
        stored.channel_id,
        snapshot=None,
        movements=refunds,
        ended=ended,
        tournament=tournament,
    )
    commit.commit(connection, closing)
    round_id = ended.round_id if ended else None
    return Voided(guild.id, stored.channel_id, stored.message_id, round_id)
