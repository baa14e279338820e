"""Members' entries, and what a break, a bar or a deletion does to one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, select, update

from bot.features.tournaments.store import fees, stored
from bot.features.tournaments.store.stored import Status, Tournament
from bot.store.chips import ledger, stacks
from bot.store.db import batches, rows
from bot.store.db.schema import allowances
from bot.store.db.schema.tournaments import entries, tournaments
from bot.store.guilds.settings import Guild

NO_PLACE = -1  # the score of someone who has played no round, is barred or has been deleted


class Entry(NamedTuple):
    """One member's entry. Amounts are cents."""

    id: int
    user_id: int
    free: int
    stack: int  # with the chips on their table
    played: int  # rounds dealt
    score: int
    finished: bool
    fee: int
    day: int
    won: int


COLUMNS = batches.columns(entries, *Entry._fields)
IN_ITS_TOURNAMENT = (tournaments.c.guild_id == entries.c.guild_id) & (
    tournaments.c.number == entries.c.tournament
)


def of(tournament: Tournament) -> ColumnElement[bool]:
    key = {"guild_id": tournament.guild_id, "tournament": tournament.number}
    return and_(*rows.matching(entries, key))


def find(connection: Connection, tournament: Tournament, user_id: int) -> Entry | None:
    theirs = select(*COLUMNS).where(of(tournament), entries.c.user_id == user_id)
    row = connection.execute(theirs).first()
    return Entry(*row) if row else None


def empty_stacks(connection: Connection, guild: Guild, closed: Iterable[Entry]) -> None:
    """Take these entries' tournament chips back. Raises StakesHeld if any are on a table."""
    movements = []
    for entry in closed:
        if entry.stack != entry.free:
            raise ledger.StakesHeld
        taken = ledger.grant(entry.user_id, -entry.free, ledger.Reason.CLOSING)
        movements.append(stacks.StackMovement(guild, entry.id, taken))
    stacks.post(connection, movements)


def in_play(connection: Connection, user_id: int) -> list[tuple[Tournament, Entry]]:
    """A member's entries in every guild's open tournament, the soonest to end first."""
    theirs = select(*stored.COLUMNS, *COLUMNS).where(
        entries.c.user_id == user_id, IN_ITS_TOURNAMENT, tournaments.c.status.in_(stored.OPEN)
    )
    found = connection.execute(theirs.order_by(tournaments.c.ends, tournaments.c.guild_id))
    return [(Tournament(*row[: -len(COLUMNS)]), Entry(*row[-len(COLUMNS) :])) for row in found]


def withdraw(connection: Connection, guild: Guild, user_id: int) -> None:
    """For a member who may not bet: withdraw their entry and return its fee, if they saw no card.

    Otherwise it waits for them. Their undealt bet must be back already.
    """
    tournament, entry = _current(connection, guild, user_id)
    if tournament is None or entry is None or entry.played:
        return
    empty_stacks(connection, guild, [entry])
    tournament = fees.give_back(connection, guild, tournament, [(user_id, entry.fee, entry.day)])
    connection.execute(delete(entries).where(entries.c.id == entry.id))
    stored.change(connection, tournament, entrants=tournament.entrants - 1)


def note_bar(connection: Connection, guild: Guild, user_id: int, barred: bool) -> None:
    """A barred member has no place until they are let back."""
    if barred:
        withdraw(connection, guild, user_id)
    tournament, entry = _current(connection, guild, user_id)
    if tournament and entry and barred:
        _change(connection, entry, score=NO_PLACE)
    elif tournament and entry and entry.played and tournament.status == Status.RUNNING:
        _change(connection, entry, score=tournament.score(entry.stack, entry.played))


def erase(connection: Connection, guild: Guild, user_id: int) -> None:
    """Before a member's deletion: they lose their place, and cannot enter this one again."""
    withdraw(connection, guild, user_id)
    tournament, entry = _current(connection, guild, user_id)
    if tournament and entry:
        empty_stacks(connection, guild, [entry])
        _change(connection, entry, score=NO_PLACE)
        key = {"guild_id": guild.id, "user_id": user_id}
        rows.put(connection, allowances, key, {"tournament": tournament.number})


def was_erased(connection: Connection, tournament: Tournament, user_id: int) -> bool:
    used = rows.get(connection, allowances, {"guild_id": tournament.guild_id, "user_id": user_id})
    return used is not None and used["tournament"] == tournament.number


def _current(
    connection: Connection, guild: Guild, user_id: int
) -> tuple[Tournament | None, Entry | None]:
    tournament = stored.current(connection, guild.id)
    return tournament, find(connection, tournament, user_id) if tournament else None


def _change(connection: Connection, entry: Entry, **values: Any) -> None:
    connection.execute(update(entries).where(entries.c.id == entry.id).values(values))
