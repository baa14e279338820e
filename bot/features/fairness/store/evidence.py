"""All that is stored about one round, unread and untrusted, for checking."""

import json
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Connection, RowMapping, select

from bot.store.backup import pruning
from bot.store.chips import wallets
from bot.store.chips.ledger import NOBODY
from bot.store.db.schema import ledger, plays, rounds
from bot.store.play.notes import Notes
from bot.store.play.rounds import latest

FEWEST_DIGITS = 6  # of a commitment, that may name a round


@dataclass(slots=True)
class Evidence:
    """A round's stored record, and whatever else is stored that it must agree with."""

    round_id: str
    record: str
    notes: Notes = field(default_factory=Notes)
    previous: str | None = None  # the record before it in its shoe
    previous_pruned: bool = False
    settled: dict[int, tuple[int, int]] = field(default_factory=dict)  # cents staked, and won
    names: dict[int, str] = field(default_factory=dict)


def latest_round(connection: Connection, guild_id: int, user_id: int) -> str | None:
    query = select(plays.c.round_id).where(plays.c.guild_id == guild_id, plays.c.user_id == user_id)
    found: str | None = connection.scalar(query.order_by(plays.c.number.desc()).limit(1))
    return found


def is_ambiguous(connection: Connection, guild_id: int, start_of_id: str) -> bool:
    query = select(rounds.c.round_id).where(_starting(guild_id, start_of_id))
    return len(connection.scalars(query.order_by(rounds.c.round_id).limit(2)).all()) > 1


def gather(connection: Connection, guild_id: int, start_of_id: str) -> Evidence | None:
    query = select(rounds).where(_starting(guild_id, start_of_id))
    row = connection.execute(query.order_by(rounds.c.round_id).limit(1)).mappings().first()
    if row is None:
        return None
    evidence = Evidence(row["round_id"], row["record"])
    entries = select(ledger).where(
        ledger.c.round_id == row["round_id"], ledger.c.guild_id == guild_id
    )
    for entry in connection.execute(entries):
        staked, won = evidence.settled.get(entry.user_id, (0, 0))
        staked -= entry.stake + entry.stack_stake
        won -= entry.house + entry.stack_house
        evidence.settled[entry.user_id] = (staked, won)
    # What cannot be read is left out, and the check then reports it.
    with suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError):
        _fill(connection, row, evidence)
    return evidence


def _starting(guild_id: int, start_of_id: str) -> ColumnElement[bool]:
    # Ids are hexadecimal, so every one that starts this way sorts before the same start and a g.
    starts = rounds.c.round_id.between(start_of_id, start_of_id + "g")
    return (rounds.c.guild_id == guild_id) & starts


def _previous(connection: Connection, row: RowMapping, shoe: str) -> str | None:
    """The record of the latest round of this shoe before this one."""
    ours = select(rounds.c.record).where(rounds.c.guild_id == row["guild_id"])
    later = ours.where(rounds.c.shoe == shoe, rounds.c.id < row["id"])
    found: str | None = connection.scalar(later.order_by(rounds.c.id.desc()).limit(1))
    return found or connection.scalar(ours.where(rounds.c.round_id == shoe))


def _is_listed(connection: Connection, row: RowMapping, user_id: int) -> bool:
    """Whether a round is in a member's own list. It is in order, so halving finds it."""
    filed = select(rounds.c.id).filter_by(guild_id=plays.c.guild_id, round_id=plays.c.round_id)
    theirs = select(filed.scalar_subquery()).where(
        plays.c.guild_id == row["guild_id"], plays.c.user_id == user_id
    )

    def filed_as(number: int) -> int:
        query = theirs.where(plays.c.number >= number).order_by(plays.c.number).limit(1)
        return connection.scalar(query) or 0  # the oldest may have been pruned

    count, _ = latest(connection, row["guild_id"], user_id)
    return bool(filed_as(bisect_left(range(count), row["id"], key=filed_as)) == row["id"])


def _fill(connection: Connection, row: RowMapping, evidence: Evidence) -> None:
    record, guild_id = json.loads(row["record"]), row["guild_id"]
    players = {user for user in map(int, record["players"]) if NOBODY < user < 2**63}
    # A deletion takes a name off the record and the member's list before it does the ledger.
    for user_id in evidence.settled.keys() - players - {NOBODY}:
        if _is_listed(connection, row, user_id):
            continue
        theirs, others = evidence.settled.pop(user_id), evidence.settled.get(NOBODY, (0, 0))
        evidence.settled[NOBODY] = (theirs[0] + others[0], theirs[1] + others[1])
    found = wallets.find(connection, guild_id, players)
    evidence.names = {user_id: wallet.name for user_id, wallet in found.items()}
    if record["number"] > 1:
        evidence.previous = _previous(connection, row, str(record["shoe"]))
        if evidence.previous is None and pruning.pruned_to(connection, guild_id) is not None:
            # Pruning takes a round's ledger rows too, so with those left the record was lost.
            first = select(ledger.c.id).where(ledger.c.round_id == str(record["shoe"]))
            evidence.previous_pruned = connection.scalar(first.limit(1)) is None
    evidence.notes = Notes.load(json.loads(row["notes"]))
