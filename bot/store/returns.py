"""What a server's players have won in all, beside what they could expect."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from math import sqrt
from typing import Any

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.store import rows
from bot.store.schema import returns
from bot.store.tallies import HOUSE_SCALE, Grade, bounded

# For a bet of 1, from benchmarks/variance.py. Seats share a dealer, so they win and lose together.
_VARIANCE, _COVARIANCE = 1.29, 0.48
_NINETEEN_IN_TWENTY = 1.96


@dataclass(frozen=True, slots=True)
class Return:
    """Amounts are cents. ``bet`` is first bets only, which is what an edge is a share of."""

    rounds: int = 0
    voids: int = 0
    bet: int = 0
    net: int = 0
    house: int = 0
    mistakes: int = 0
    variance: float = 0.0

    @property
    def expected(self) -> float:
        """With the moves that were really made."""
        return -self.house / HOUSE_SCALE - self.mistakes

    @property
    def leeway(self) -> float:
        return _NINETEEN_IN_TWENTY * sqrt(self.variance)


def find(connection: Connection, guild_id: int) -> Return:
    row = rows.get(connection, returns, {"guild_id": guild_id})
    return Return(*(row[field.name] for field in fields(Return))) if row else Return()


def add(
    connection: Connection, guild_id: int, record: Mapping[str, Any], grades: Sequence[Grade]
) -> None:
    so_far = find(connection, guild_id)
    if record.get("void"):
        total = replace(so_far, voids=so_far.voids + 1)
    else:
        bets = [bet * CHIP for bet in record["bets"]]
        alone = sum(bet * bet for bet in bets)
        total = Return(
            rounds=so_far.rounds + 1,
            voids=so_far.voids,
            bet=bounded(so_far.bet + sum(bets)),
            net=bounded(so_far.net + sum(round(net * CHIP) for net in record["net"])),
            house=bounded(so_far.house + sum(grade.house for grade in grades)),
            mistakes=bounded(so_far.mistakes + sum(grade.mistakes for grade in grades)),
            variance=so_far.variance + _VARIANCE * alone + _COVARIANCE * (sum(bets) ** 2 - alone),
        )
    rows.put(connection, returns, {"guild_id": guild_id}, asdict(total))
