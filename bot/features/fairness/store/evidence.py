"""All that is stored about one round, unread and untrusted, for checking."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection, RowMapping, select

from bot.store.backup import pruning
from bot.store.chips import wallets
from bot.store.chips.ledger import NOBODY
from bot.store.db.schema import ledger, plays, rounds
from bot.store.play.notes import Notes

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


def gather(connection: Connection, guild_id: int, start_of_id: str) -> Evidence | None:
    # Ids are hexadecimal, so every one that starts this way sorts before the same start and a g.
    starts = rounds.c.round_id.between(start_of_id, start_of_id + "g")
    query = select(rounds).where(rounds.c.guild_id == guild_id, starts)
    row = connection.execute(query.order_by(rounds.c.round_id).limit(1)).mappings().first()
    if row is None:
        return None
    evidence = Evidence(row["round_id"], row["record"])
    entries = select(ledger).where(
        ledger.c.round_id == row["round_id"], ledger.c.guild_id == guild_id
    )
    for entry in connection.execute(entries):
        staked, won = evidence.settled.get(entry.user_id, (0, 0))
        staked -= entry.stake
        won -= entry.house
        evidence.settled[entry.user_id] = (staked, won)
    # What cannot be read is left out, and the check then reports it.
    with suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError):
        _fill(connection, row, evidence)
    return evidence


def _fill(connection: Connection, row: RowMapping, evidence: Evidence) -> None:
    record, guild_id = json.loads(row["record"]), row["guild_id"]
    players = {user for user in map(int, record["players"]) if NOBODY < user < 2**63}
    # A deletion takes a name off the record and the member's list before it does the ledger.
    for user_id in evidence.settled.keys() - players - {NOBODY}:
        listed = select(plays.c.number).filter_by(guild_id=guild_id, user_id=user_id)
        if connection.scalar(listed.filter_by(round_id=row["round_id"])) is not None:
            continue
        theirs, others = evidence.settled.pop(user_id), evidence.settled.get(NOBODY, (0, 0))
        evidence.settled[NOBODY] = (theirs[0] + others[0], theirs[1] + others[1])
    found = wallets.find(connection, guild_id, players)
    evidence.names = {user_id: wallet.name for user_id, wallet in found.items()}
    if record["number"] > 1:
        same_shoe = rounds.c.record.contains(
            f'"shoe":{json.dumps(record["shoe"])}', autoescape=True
        )
        before = select(rounds.c.record).where(
            rounds.c.guild_id == guild_id, rounds.c.id < row["id"], same_shoe
        )
        evidence.previous = connection.scalar(before.order_by(rounds.c.id.desc()).limit(1))
        if evidence.previous is None and pruning.pruned_to(connection, guild_id) is not None:
            # Pruning takes a round's ledger rows too, so with those left the record was lost.
            first = select(ledger.c.id).where(ledger.c.round_id == str(record["shoe"]))
            evidence.previous_pruned = connection.scalar(first.limit(1)) is None
    evidence.notes = Notes.load(json.loads(row["notes"]))
