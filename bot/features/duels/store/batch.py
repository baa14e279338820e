"""The part of a group commit that is about duels' tables, and the wallets that those show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import Connection

from bot.core.refusals import Refusal
from bot.features.duels import terms
from bot.features.duels.refusals import Reason
from bot.features.duels.store import records, stored
from bot.features.duels.store.stored import END_JOB, Duel, Status
from bot.store.chips import allowances, ledger, limits, stacks, wallets
from bot.store.chips.wallets import Wallet
from bot.store.db import shard_requests
from bot.store.db.schema.duels import duel_sides
from bot.store.guilds.settings import Guild
from bot.store.play.change import Change


@dataclass(frozen=True, slots=True)
class Standing:
    """How one side of a duel stands, for its table to show."""

    user_id: int
    name: str
    stack: int
    wins: int  # against the other side, once this duel is over and counting it
    pool: int
    rounds: int
    played: int
    over: bool

    @property
    def no_bets(self) -> Enum | None:
        return Reason.OVER if self.over else None


def wallets_in(connection: Connection, duel: Duel) -> dict[int, Wallet]:
    """Each side's duel chips, under its member's own name and phrase."""
    own, found = wallets.find(connection, duel.guild_id, duel.user_ids), {}
    over = duel.status != Status.PLAYING
    for side, other in zip(duel.sides, reversed(duel.sides), strict=True):
        if wallet := own.get(side.user_id):
            wins = records.wins_before(connection, duel, side, other) if over else 0
            wins += over and side.score > other.score
            facts = (wins, 2 * duel.stake, duel.rounds, duel.played, over)
            standing = Standing(side.user_id, wallet.name, side.score, *facts)
            free = side.score if over else side.free
            found[side.user_id] = wallet._replace(free=free, balance=side.score, standing=standing)
    return found


class DuelBatch:
    """A table makes one change at a time, so each duel is in a commit once at most."""

    def __init__(self, connection: Connection, changes: Sequence[Change]) -> None:
        self._connection = connection

    def check(self, change: Change) -> None:
        """Raise if a change is refused. A timeout or a closing never is."""
        connection, guild, duel = self._connection, change.guild, self._duel(change)
        if member := change.member:
            if duel.status != Status.PLAYING:
                raise Refusal(Reason.OVER)
            until = limits.break_until(connection, member.user_id, guild.now)
            limits.admit(
                guild,
                betting=change.betting,
                staking=any(m.stake > 0 and m.user_id == member.user_id for m in change.movements),
                being_deleted=shard_requests.being_deleted(connection, guild.id, member.user_id),
                barred=allowances.today(connection, guild, member.user_id).barred,
                until=int(until.timestamp()) if until else None,
            )
        ledger.check_cover({side.user_id: side.free for side in duel.sides}, change.movements)

    def apply(self, change: Change) -> None:
        connection, guild, duel = self._connection, change.guild, self._duel(change)
        if duel.status != Status.PLAYING:
            return
        ids = {side.user_id: side.id for side in duel.sides}
        moved = (stacks.StackMovement(guild, ids[m.user_id], m) for m in change.movements)
        stacks.post(connection, moved, duel_sides)
        sides = self._duel(change).sides if change.results else duel.sides
        for side in sides if change.results else ():
            stored.change_side(connection, side, score=side.stack)
        status = Status.CUT_SHORT if change.snapshot is None else Status.PLAYING
        if change.ended and change.dealt >= 0:  # and not voided
            duel = stored.change(connection, duel, played=duel.played + 1)
            if terms.is_decided(duel.rounds, duel.played, [side.stack for side in sides]):
                status = Status.DECIDED
        if status != Status.PLAYING:
            stored.change(connection, duel, status=status)
            # The stakes are the guild's own chips, which a table's commit does not move.
            stored.set_timer(connection, END_JOB, duel, guild.now)

    def write(self) -> None:
        """Each change has been written already."""

    def season(self, guild: Guild) -> None:
        return None

    def wallets(self, change: Change) -> dict[int, Wallet]:
        found = wallets_in(self._connection, self._duel(change))
        return {user_id: found[user_id] for user_id in change.shown}

    def _duel(self, change: Change) -> Duel:
        duel = stored.find(self._connection, change.guild.id, int(change.bank.partition(":")[2]))
        if duel is None:
            raise LookupError("a table belongs to a duel that is not stored")
        return duel
