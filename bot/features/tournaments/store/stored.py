"""A guild's tournaments, as they are stored. Only its latest can be open."""

from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, update

from blackjack.money import CHIP
from bot.store.db import batches, rows
from bot.store.db.schema.tournaments import tournaments


class Status(StrEnum):
    """The values are a stored format."""

    RUNNING = "running"  # or waiting for its starting time
    ENDING = "ending"  # no move is taken, and its tables are being closed
    CANCELLING = "cancelling"
    ENDED = "ended"
    CANCELLED = "cancelled"


OPEN = (Status.RUNNING, Status.ENDING, Status.CANCELLING)


class Tournament(NamedTuple):
    """One tournament. Its stack and bets are whole chips; its fee, prize and pool are cents."""

    guild_id: int
    number: int
    status: str
    channel_id: int
    ends: int
    rounds: int
    stack: int
    min_bet: int
    max_bet: int
    fee: int
    prize: int
    rules: str  # the switches, as JSON
    entrants: int = 0
    pool: int = 0
    prize_paid: bool = False
    starts: int = 0  # 0 if it started at once
    role_id: int = 0  # the guild's own id is @everyone

    @property
    def open(self) -> bool:
        """Whether it has yet to be paid out."""
        return self.status in OPEN

    def takes_entries(self, now: float) -> bool:
        return self.status == Status.RUNNING and now < self.ends

    def takes_moves(self, now: float) -> bool:
        return self.takes_entries(now) and now >= self.starts

    def yet_to_start(self, now: float) -> bool:
        return self.takes_entries(now) and now < self.starts

    def score(self, stack_cents: int, played: int) -> int:
        """A stack, with each unplayed round as a lost minimum bet. So stopping never pays."""
        return max(0, stack_cents - (self.rounds - played) * self.min_bet * CHIP)


COLUMNS = batches.columns(tournaments, *Tournament._fields)


def latest(connection: Connection, guild_id: int) -> Tournament | None:
    theirs = select(*COLUMNS).where(tournaments.c.guild_id == guild_id)
    row = connection.execute(theirs.order_by(tournaments.c.number.desc()).limit(1)).first()
    return Tournament(*row) if row else None


def current(connection: Connection, guild_id: int) -> Tournament | None:
    """The guild's tournament that has yet to be paid out, if it has one."""
    found = latest(connection, guild_id)
    return found if found and found.open else None


def find(connection: Connection, guild_id: int, number: int) -> Tournament | None:
    row = rows.get(connection, tournaments, {"guild_id": guild_id, "number": number})
    return Tournament(**row) if row else None


def change(connection: Connection, tournament: Tournament, **values: Any) -> Tournament:
    key = {"guild_id": tournament.guild_id, "number": tournament.number}
    connection.execute(update(tournaments).where(*rows.matching(tournaments, key)).values(values))
    return tournament._replace(**values)
