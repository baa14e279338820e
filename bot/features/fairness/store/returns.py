"""What a guild's players have won in all, beside what they could expect."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from blackjack.money import CHIP
from bot.store.db import batches
from bot.store.db.schema import returns
from bot.store.play.tallies import HOUSE_SCALE, Grade, bounded

# For a bet of 1, from benchmarks/variance.py. Seats share a dealer, so they win and lose together.
_VARIANCE, _COVARIANCE = 1.29, 0.48
_NINETEEN_IN_TWENTY = 1.96


class Return(NamedTuple):
    """A guild's totals over all its graded rounds.

    Amounts are cents. ``bet`` is first bets only, which is what an edge is a share of.
    """

    rounds: int = 0
    voids: int = 0
    bet: int = 0
    net: int = 0
    house: int = 0
    mistakes: int = 0
    variance: float = 0.0

    @property
    def expected(self) -> float:
        """The net that was to be expected from the moves that were really made."""
        return -self.house / HOUSE_SCALE - self.mistakes

    @property
    def leeway(self) -> float:
        """How far from the expected net chance alone stays, 19 times in 20."""
        return _NINETEEN_IN_TWENTY * sqrt(self.variance)


_WRITE = batches.upserting(returns, "guild_id", *Return._fields)


def find(connection: Connection, guild_id: int) -> Return:
    return _find(connection, {guild_id})[guild_id]


def add(
    connection: Connection, graded: Sequence[tuple[int, Mapping[str, Any], Sequence[Grade]]]
) -> None:
    """Add rounds to their guilds' totals. Each comes as its guild, its record and its grades."""
    totals = _find(connection, {guild_id for guild_id, _, _ in graded})
    for guild_id, record, grades in graded:
        totals[guild_id] = _after(totals[guild_id], record, grades)
    _WRITE(connection, [(guild_id, *total) for guild_id, total in totals.items()])


def _find(connection: Connection, guild_ids: set[int]) -> dict[int, Return]:
    totals = select(*batches.columns(returns, "guild_id", *Return._fields))
    stored = connection.execute(totals.where(returns.c.guild_id.in_(guild_ids)))
    return dict.fromkeys(guild_ids, Return()) | {row[0]: Return(*row[1:]) for row in stored}


def _after(so_far: Return, record: Mapping[str, Any], grades: Sequence[Grade]) -> Return:
    if record.get("void"):
        return so_far._replace(voids=so_far.voids + 1)
    bets = [bet * CHIP for bet in record["bets"]]
    alone = sum(bet * bet for bet in bets)
    return Return(
        rounds=so_far.rounds + 1,
        voids=so_far.voids,
        bet=bounded(so_far.bet + sum(bets)),
        net=bounded(so_far.net + sum(round(net * CHIP) for net in record["net"])),
        house=bounded(so_far.house + sum(grade.house for grade in grades)),
        mistakes=bounded(so_far.mistakes + sum(grade.mistakes for grade in grades)),
        variance=so_far.variance + _VARIANCE * alone + _COVARIANCE * (sum(bets) ** 2 - alone),
    )
