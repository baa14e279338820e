"""Ends or cancels a tournament, in steps that a restart can take up again.

It first stops taking moves. Once its tables are closed, the stacks are emptied in batches, and
then one transaction pays everything out.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, select, update

from bot.core.refusals import Refusal
from bot.features import plugins
from bot.features.tournaments import prizes
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import entries, fees, jobs, stored
from bot.features.tournaments.store.entries import NO_PLACE, Entry
from bot.features.tournaments.store.stored import Status, Tournament
from bot.store.chips import ledger
from bot.store.chips.ledger import NOBODY, Movement
from bot.store.db import batches, timers
from bot.store.db.schema.tournaments import entries as entry_rows
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild

_AT_ONCE = 500
_own = entry_rows.c
_PLACE = batches.updating(entry_rows, "place", "won")


def stop_play(connection: Connection, guild: Guild, number: int, status: Status) -> Tournament:
    """Take no more moves, and have the tournament's timer finish the job. Raises if it is over."""
    tournament = stored.find(connection, guild.id, number)
    if tournament is None or tournament.status != Status.RUNNING:
        raise Refusal(Reason.TOURNAMENT_OVER)
    if (now := int(guild.now)) < tournament.ends:
        timers.schedule(connection, Timer(jobs.END, guild.id, now, key=str(number)))
    return stored.change(connection, tournament, status=status, ends=min(now, tournament.ends))


def empty_stacks(connection: Connection, guild: Guild, tournament: Tournament) -> bool:
    """Take back one batch of stacks. Their scores stay. True if there may be more."""
    full = select(*entries.COLUMNS).where(entries.of(tournament), _own.stack > 0)
    found = [Entry(*row) for row in connection.execute(full.limit(_AT_ONCE))]
    entries.empty_stacks(connection, guild, found)
    return len(found) == _AT_ONCE


def return_fees(connection: Connection, guild: Guild, tournament: Tournament) -> bool:
    """Return one batch of the fees that nobody is to win. True if there may be more."""
    owed = [entries.of(tournament), _own.fee > 0, _own.user_id != NOBODY]
    if _winners(connection, tournament):
        owed.append(_own.played == 0)  # or second accounts could hand theirs over by staying away
    elif tournament.status != Status.CANCELLING:
        # Someone who has played and has no place is barred, and gets nothing.
        owed.append((_own.played == 0) | (_own.score != NO_PLACE))
    batch = select(*_own["id", "user_id", "fee", "day"]).where(*owed).limit(_AT_ONCE)
    found = connection.execute(batch).all()
    fees.give_back(connection, guild, tournament, [tuple(row[1:]) for row in found])
    returned = _own.id.in_([row.id for row in found])
    connection.execute(update(entry_rows).where(returned).values(fee=0))
    return len(found) == _AT_ONCE


def drop_earlier(connection: Connection, tournament: Tournament) -> bool:
    """Delete one batch of earlier tournaments' entries, but not podiums. True if there is more."""
    earlier = select(_own.id).where(_own.guild_id == tournament.guild_id, _own.place.is_(None))
    earlier = earlier.where(_own.tournament < tournament.number).limit(_AT_ONCE)
    return bool(connection.execute(delete(entry_rows).where(_own.id.in_(earlier))).rowcount)


def note_reset(connection: Connection, guild: Guild) -> None:
    """In an admin's reset: the fees paid so far go too, or they would shelter chips from it.

    Entry is then free, so that the old season's chips have bought no share of the new one's.
    """
    tournament = stored.current(connection, guild.id)
    if tournament and tournament.pool:
        ledger.pay_house(connection, guild, tournament.pool, ledger.Reason.SEASON)
        connection.execute(update(entry_rows).where(entries.of(tournament)).values(fee=0))
        stored.change(connection, tournament, pool=0, fee=0)
        key = f"{tournament.number}:{tournament.pool}"
        timers.schedule(connection, Timer(jobs.FEES_TAKEN, guild.id, int(guild.now), key=key))


def pay_out(connection: Connection, guild: Guild, number: int) -> bool:
    """Return the fees or pay the winners, and close. True if more fees must go back first.

    One transaction decides between the two, since a bar or a break can leave it with no winner.
    """
    tournament = stored.find(connection, guild.id, number)
    if tournament is None or not tournament.open:
        return False
    if return_fees(connection, guild, tournament):
        return True
    _close(connection, guild, stored.find(connection, guild.id, number) or tournament)
    return False


def _close(connection: Connection, guild: Guild, tournament: Tournament) -> None:
    """Empty the pool, and set the timer that posts the result."""
    number = tournament.number
    cancelled, prize = tournament.status == Status.CANCELLING, 0
    if winners := _winners(connection, tournament):
        prize = _pay(connection, guild, tournament, winners)
    else:  # what is left is the fees of barred or deleted members
        ledger.pay_house(connection, guild, tournament.pool, ledger.Reason.FORFEIT)
    status = Status.CANCELLED if cancelled else Status.ENDED
    stored.change(connection, tournament, status=status, pool=0, prize_paid=prize > 0)
    for job in (jobs.ANNOUNCE, jobs.LAST_CALL, jobs.END):
        timers.cancel(connection, job, guild.id, str(number))
    timers.schedule(connection, Timer(jobs.RESULT, guild.id, tournament.ends, key=str(number)))


def _winners(connection: Connection, tournament: Tournament) -> Sequence[Any]:
    """The entries in the places that are paid, best first. It takes two who have played."""
    two = select(_own.id).where(entries.of(tournament), _own.played > 0).limit(2)
    if tournament.status == Status.CANCELLING or len(connection.execute(two).all()) < 2:
        return []
    placed = select(*_own["id", "user_id", "score"]).order_by(_own.score.desc(), _own.id)
    placed = placed.where(entries.of(tournament), _own.score > NO_PLACE)
    top = connection.execute(placed.limit(prizes.PAID_PLACES)).all()
    return connection.execute(placed.where(_own.score >= top[-1].score)).all() if top else []


def _pay(
    connection: Connection, guild: Guild, tournament: Tournament, winners: Sequence[Any]
) -> int:
    """Returns the cents that the house added to the fees."""
    placed = select(_own.user_id).where(entries.of(tournament), _own.score > NO_PLACE)
    rivals = placed.where(_own.rival_from <= tournament.ends)
    finished = connection.scalars(rivals.where(_own.finished).limit(prizes.FINISHERS_FOR_PRIZE))
    prize = tournament.prize if len(finished.all()) == prizes.FINISHERS_FOR_PRIZE else 0
    scores = [row.score for row in winners]
    shares = prizes.shares(tournament.pool + prize, scores)
    movements, places, pool = [], [], tournament.pool
    for (entry_id, user_id, score), won in zip(winners, shares, strict=True):
        fees_won = min(won, pool)
        pool -= fees_won
        movements.append(
            Movement(
                user_id, ledger.Reason.PRIZE, wallet=won, gifts=-fees_won, grants=fees_won - won
            )
        )
        places.append((entry_id, scores.index(score) + 1, won))
    ledger.post(connection, guild, movements)
    _PLACE(connection, places)
    two_rivals = set(connection.scalars(rivals.limit(2)))
    # A champion has had someone to beat, other than a new account.
    if firsts := [w.user_id for w in winners if w.score == scores[0] and two_rivals - {w.user_id}]:
        for plugin in plugins.every():
            plugin.on_champions(connection, guild, "tournament", firsts)
    return prize
