"""Fees, which wait in the ledger's gifts account until they are won or returned."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, update

from bot.features.tournaments.store import stored
from bot.features.tournaments.store.stored import Tournament
from bot.store.chips import allowances, ledger
from bot.store.chips.ledger import Movement, Reason
from bot.store.db import batches
from bot.store.db.schema import allowances as allowance_rows
from bot.store.guilds.settings import Guild

_UNCOUNT = batches.Batch(
    batches.columns(allowance_rows, "guild_id", "user_id", "net", "day"),
    lambda given, _: (
        update(allowance_rows)
        .where(*batches.matching(allowance_rows, given, "guild_id", "user_id", "day"))
        .values(net=allowance_rows.c.net + given.c.net)
    ),
)


def take(connection: Connection, guild: Guild, tournament: Tournament, user_id: int) -> int:
    """Move a fee to the pool, and count it as a loss. Returns the day that it counts on."""
    fee, used = tournament.fee, allowances.today(connection, guild, user_id)
    ledger.post(connection, guild, [Movement(user_id, Reason.FEE, wallet=-fee, gifts=fee)])
    allowances.save(connection, guild, user_id, replace(used, net=used.net - fee))
    stored.change(connection, tournament, pool=tournament.pool + fee)
    return used.day


def give_back(
    connection: Connection,
    guild: Guild,
    tournament: Tournament,
    paid: Collection[tuple[int, int, int]],
) -> Tournament:
    """Return fees, each given as its member, cents and day. They no longer count as losses."""
    returns = (Movement(user, Reason.FEE_RETURN, wallet=fee, gifts=-fee) for user, fee, _ in paid)
    ledger.post(connection, guild, returns)
    _UNCOUNT(connection, [(guild.id, *each) for each in paid])
    return stored.change(connection, tournament, pool=tournament.pool - sum(p[1] for p in paid))
