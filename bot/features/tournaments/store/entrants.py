"""Reads all that a tournament's table needs about its member, for many tables in one statement."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, Subquery, and_, exists, func, select

from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import entries, stored
from bot.features.tournaments.store.entries import NO_PLACE, Entry
from bot.features.tournaments.store.stored import Status, Tournament
from bot.store.chips import limits
from bot.store.chips.allowances import Allowance
from bot.store.chips.wallets import Wallet
from bot.store.db import batches
from bot.store.db import schema as db
from bot.store.db.schema.tournaments import entries as entry_rows
from bot.store.db.schema.tournaments import tournaments
from bot.store.db.shard_requests import Request

Key = tuple[int, int, int]  # a guild, a tournament's number and a member
_KEY = ("guild_id", "tournament", "user_id")
_MEMBER = ("guild_id", "user_id")


class Progress(NamedTuple):
    """How a member stands in a tournament. Stacks and scores are cents."""

    stack: int
    min_bet: int  # whole chips
    rounds_left: int
    finished: bool  # they have played every round, or cannot cover another
    over: bool  # the tournament is
    ends: int
    entrants: int
    score: int | None  # None while they have no place
    place: int | None
    to_beat: int | None  # the best of the others

    @property
    def no_bets(self) -> Reason | None:
        if self.finished:
            return Reason.NO_ROUNDS_LEFT
        return Reason.TOURNAMENT_OVER if self.over else None


class Entrant(NamedTuple):
    """An entry, with its tournament, its member and how it stands against the others."""

    tournament: Tournament
    entry: Entry
    name: str
    phrase: str
    phrase_after: str | None
    barred: bool
    break_until: int | None
    being_deleted: bool
    ahead: int
    to_beat: int | None

    def wallet(self) -> Wallet:
        """Their tournament chips, as a table takes them. No loss limit applies to those."""
        tournament, entry, placed = self.tournament, self.entry, self.entry.score != NO_PLACE
        progress = Progress(
            stack=entry.stack,
            min_bet=tournament.min_bet,
            rounds_left=tournament.rounds - entry.played,
            finished=entry.finished,
            over=tournament.status != Status.RUNNING,
            ends=tournament.ends,
            entrants=tournament.entrants,
            score=entry.score if placed else None,
            place=self.ahead + 1 if placed else None,
            to_beat=self.to_beat,
        )
        phrase: dict[str, Any] = {"phrase": self.phrase, "phrase_after": self.phrase_after}
        wallet = Wallet(
            entry.user_id, self.name, entry.free, entry.stack, standing=progress, **phrase
        )
        return limits.attached(wallet, self.break_until, Allowance())


def _entrants(given: Subquery) -> Select[Any]:
    own, other = entry_rows.c, entry_rows.alias("other").c
    rivals = (other.guild_id == own.guild_id, other.tournament == own.tournament)
    ahead = select(func.count()).where(*rivals, other.score > own.score, own.score != NO_PLACE)
    best = select(other.score).where(*rivals, other.score > NO_PLACE, other.id != own.id)
    asked = (*batches.matching(db.errands, given, *_MEMBER), db.errands.c.deed == Request.FORGET)
    return (
        select(*stored.COLUMNS, *entries.COLUMNS, *db.wallets.c["name", "phrase", "phrase_after"])
        .add_columns(db.allowances.c.barred, db.breaks.c.until, exists().where(*asked))
        .add_columns(ahead.scalar_subquery())
        .add_columns(best.order_by(other.score.desc()).limit(1).scalar_subquery())
        .select_from(given)
        # Outer joins, or SQLite could start from a whole table and not from the given rows.
        .outerjoin(entry_rows, and_(*batches.matching(entry_rows, given, *_KEY)))
        .outerjoin(tournaments, entries.IN_ITS_TOURNAMENT)
        .outerjoin(db.wallets, and_(*batches.matching(db.wallets, given, *_MEMBER)))
        .outerjoin(db.allowances, and_(*batches.matching(db.allowances, given, *_MEMBER)))
        .outerjoin(db.breaks, db.breaks.c.user_id == given.c.user_id)
    )


_READ = batches.PackedSelect(batches.columns(entry_rows, *_KEY), _entrants)
_ENTRY_AT = len(stored.COLUMNS)
_REST_AT = _ENTRY_AT + len(entries.COLUMNS)


def read(connection: Connection, keys: Collection[Key]) -> dict[Key, Entrant]:
    """Those of these members who have an entry."""
    found = {}
    for row in _READ.fetch(connection, keys):
        if row[0] is not None:
            tournament, entry = Tournament(*row[:_ENTRY_AT]), Entry(*row[_ENTRY_AT:_REST_AT])
            key = (tournament.guild_id, tournament.number, entry.user_id)
            found[key] = Entrant(tournament, entry, *row[_REST_AT:])
    return found
