"""Pays a duel, once. And what a reset or a deletion does to one."""

from sqlalchemy import Connection

from bot.features.duels import terms
from bot.features.duels.store import records, stakes, stored
from bot.features.duels.store.stored import UNPAID, Duel, Status
from bot.store.chips import ledger, stacks
from bot.store.db import rows, shard_requests, timers
from bot.store.db.schema import tables
from bot.store.db.schema.duels import duel_sides
from bot.store.guilds.settings import Guild


def end(connection: Connection, guild: Guild, timer: timers.Timer) -> Duel | None:
    """Run a duel's timer, and give the duel if it is over. One with a table to play at is not."""
    duel = stored.find(connection, guild.id, int(timer.key))
    if duel and duel.status == Status.PLAYING:
        table_id = terms.table_key(duel.channel_id, duel.id).id
        if rows.get(connection, tables, {"channel_id": table_id}):
            duel = None
    if duel is None:
        timers.finish(connection, timer, None)
        return None
    if duel.status in UNPAID:
        quitters = (
            u for u in duel.user_ids if shard_requests.being_deleted(connection, guild.id, u)
        )
        _pay(connection, guild, duel, set(quitters))
    return stored.find(connection, guild.id, duel.id)


def note_reset(connection: Connection, guild: Guild) -> None:
    """A reset takes the stakes too, or they would carry chips into the new season."""
    for duel in stored.with_status(connection, guild.id, *UNPAID):
        ledger.pay_house(connection, guild, duel.pool, ledger.Reason.SEASON)
        stored.change(connection, duel, stake=0, pool=0)


def erase(connection: Connection, guild: Guild, user_id: int) -> None:
    """Before a member's deletion: they lose a duel that is not decided, and their challenges go."""
    for duel in stored.of_member(connection, guild.id, user_id, *UNPAID):
        _pay(connection, guild, duel, {user_id})
    for duel in stored.of_member(connection, guild.id, user_id, Status.OFFERED, Status.DECLINED):
        stored.drop(connection, duel)


def _pay(connection: Connection, guild: Guild, duel: Duel, quitters: set[int]) -> None:
    """The larger stack wins, also in a duel that was cut short, so that is never a way out."""
    decided = duel.status == Status.DECIDED
    scores = [-1 if s.user_id in quitters and not decided else s.stack for s in duel.sides]
    for side, own, other in zip(duel.sides, scores, reversed(scores), strict=True):
        if side.stack != side.free:
            raise ledger.StakesHeld
        result = (own > other) - (own < other)
        closing = ledger.grant(side.user_id, -side.free, ledger.Reason.CLOSING)
        stacks.post(connection, [stacks.StackMovement(guild, side.id, closing)], duel_sides)
        stakes.settle(connection, guild, duel, side, result)
        # One that never began is not a tie.
        stored.change_side(connection, side, result=result if result or duel.played else None)
    status = Status.PAID if decided else Status.PAID_SHORT
    stored.change(connection, duel, status=status, pool=0)
    for user_id in duel.user_ids if duel.played or quitters else ():
        records.update(connection, guild.id, user_id)
