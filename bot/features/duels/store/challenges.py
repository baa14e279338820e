"""Makes a challenge, and accepts or declines one."""

from typing import NamedTuple

from sqlalchemy import Connection, insert

from blackjack.money import CHIP
from bot.core.amounts import BadAmount, read_amount, says_none
from bot.core.refusals import Refusal, Why
from bot.features.duels import terms
from bot.features.duels.refusals import Reason
from bot.features.duels.store import stakes, stored
from bot.features.duels.store.stored import END_JOB, LAPSE_JOB, UNPAID, Duel, Status
from bot.store.chips import ledger, limits, stacks, wallets
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests, timers
from bot.store.db.schema.duels import duel_sides, duels
from bot.store.guilds.settings import Guild, instant

_OPENING_SECONDS = 60  # a duel that has no table by then is over
_MOST_ASKS = 2  # of one member, until those lapse. Or they could be pinged for ever


class Challenge(NamedTuple):
    """What a member asks for."""

    target: Member | None  # with none, anyone may accept
    stake: str  # as it was typed
    rounds: int


def offer(
    connection: Connection, guild: Guild, channel_id: int, by: Member, ages: Ages, asked: Challenge
) -> Duel:
    target = asked.target
    if not 1 <= asked.rounds <= terms.MOST_ROUNDS:
        raise Refusal(Reason.ROUNDS)
    if target and target.user_id == by.user_id:
        raise Refusal(Reason.YOURSELF)
    stake = _read_stake(connection, guild, by, asked.stake)
    _check(connection, guild, by, stake, ages)
    theirs = stored.of_member(connection, guild.id, by.user_id, Status.OFFERED, Status.DECLINED)
    lately = [each for each in theirs if each.user_ids[0] == by.user_id and _has_time(each, guild)]
    for earlier in (each for each in lately if each.status == Status.OFFERED):
        raise Refusal(Reason.ONE_CHALLENGE, when=instant(earlier.lapses))
    if target and sum(target.user_id in each.user_ids for each in lately) >= _MOST_ASKS:
        raise Refusal(Reason.ASKED_LATELY, name=target.name)
    if target:
        _check_other(connection, guild, target, 0, Reason.NOT_TAKING_CHALLENGES)
    wallets.welcome(connection, guild, by)
    new = insert(duels).values(
        guild_id=guild.id,
        channel_id=channel_id,
        status=Status.OFFERED,
        lapses=int(guild.now) + terms.LAPSE_SECONDS,
        stake=stake,
        rounds=asked.rounds,
        played=0,
        pool=0,
        rated=not limits.old_enough_from(guild, *ages),
    )
    duel_id = connection.execute(new.returning(duels.c.id)).scalar_one()
    for member in filter(None, (by, target)):
        _add_side(connection, guild, duel_id, channel_id, member.user_id)
    duel = _open(connection, guild, duel_id)
    stored.set_timer(connection, LAPSE_JOB, duel, duel.lapses)
    return duel


def accept(
    connection: Connection, guild: Guild, duel_id: int, member: Member, ages: Ages
) -> tuple[Duel, Member]:
    """Hold both stakes and give both stacks. Returns the duel, and its challenger."""
    duel = _open(connection, guild, duel_id)
    if duel.user_ids[0] == member.user_id:
        raise Refusal(Reason.OWN_CHALLENGE)
    if duel.user_ids[1:] not in ([], [member.user_id]):
        raise Refusal(Reason.NOT_FOR_YOU)
    _check(connection, guild, member, duel.stake, ages)
    (theirs,) = wallets.find(connection, guild.id, duel.user_ids[:1]).values()
    challenger = Member(theirs.user_id, theirs.name)
    _check_other(connection, guild, challenger, duel.stake, Reason.CHALLENGER_CANNOT)
    wallets.welcome(connection, guild, member)
    if len(duel.sides) == 1:
        _add_side(connection, guild, duel.id, duel.channel_id, member.user_id)
        duel = _open(connection, guild, duel_id)
    for side in duel.sides:
        day = stakes.hold(connection, guild, side.user_id, duel.stake)
        opening = ledger.grant(side.user_id, terms.STACK * CHIP, ledger.Reason.OPENING)
        stacks.post(connection, [stacks.StackMovement(guild, side.id, opening)], duel_sides)
        stored.change_side(connection, side, day=day, score=opening.wallet)
    timers.cancel(connection, LAPSE_JOB, guild.id, str(duel.id))
    stored.set_timer(connection, END_JOB, duel, guild.now + _OPENING_SECONDS)
    rated = duel.rated and not limits.old_enough_from(guild, *ages)  # neither is a second account
    begun = {"status": Status.PLAYING, "pool": 2 * duel.stake, "rated": rated}
    return stored.change(connection, duel, **begun), challenger


def decline(connection: Connection, guild: Guild, duel_id: int, user_id: int) -> Duel:
    """Its target declines it, or its challenger withdraws it."""
    if user_id not in (duel := _open(connection, guild, duel_id)).user_ids:
        raise Refusal(Reason.NOT_FOR_YOU)
    return stored.change(connection, duel, status=Status.DECLINED)


def lapse(connection: Connection, guild_id: int, duel_id: int) -> Duel | None:
    """Delete a challenge that was not accepted. Gives it if it was still open."""
    duel = stored.find(connection, guild_id, duel_id)
    if duel and duel.status in (Status.OFFERED, Status.DECLINED):
        stored.drop(connection, duel)
    return duel if duel and duel.status == Status.OFFERED else None


def rematch(connection: Connection, guild: Guild, duel_id: int, user_id: int) -> Challenge | Duel:
    """The same terms again, or else the challenge to them that the other side has just made."""
    duel = stored.find(connection, guild.id, duel_id)
    if duel is None or user_id not in duel.user_ids:
        raise Refusal(Reason.NOT_IN_IT)
    (other_id,) = (each for each in duel.user_ids if each != user_id)
    for theirs in stored.of_member(connection, guild.id, other_id, Status.OFFERED):
        same = (theirs.stake, theirs.rounds, theirs.channel_id) == (
            duel.stake,
            duel.rounds,
            duel.channel_id,
        )
        if same and theirs.user_ids == [other_id, user_id] and _has_time(theirs, guild):
            return theirs
    if (other := wallets.find(connection, guild.id, [other_id]).get(other_id)) is None:
        raise Refusal(Reason.CHALLENGE_GONE)
    return Challenge(Member(other_id, other.name), str(duel.stake // CHIP), duel.rounds)


def _open(connection: Connection, guild: Guild, duel_id: int) -> Duel:
    duel = stored.find(connection, guild.id, duel_id)
    if duel is None or duel.status != Status.OFFERED or not _has_time(duel, guild):
        raise Refusal(Reason.CHALLENGE_GONE)
    return duel


def _has_time(challenge: Duel, guild: Guild) -> bool:
    """One that a wrong clock dated in the future holds nobody back."""
    return 0 < challenge.lapses - guild.now <= 2 * terms.LAPSE_SECONDS


def _read_stake(connection: Connection, guild: Guild, member: Member, typed: str) -> int:
    if not typed.strip() or says_none(typed):
        return 0
    have = wallets.peek(connection, guild, member).free // CHIP
    try:
        # Max is at least 1, so that whatever leaves no room for a stake is what refuses it.
        most = max(1, stakes.most(connection, guild, member) // CHIP)
        return read_amount(typed, have=have, most=most) * CHIP
    except BadAmount as bad:
        raise Refusal(Reason.NOT_A_STAKE, cause=bad) from None


def _check(
    connection: Connection, guild: Guild, member: Member, stake: int, ages: Ages | None = None
) -> None:
    if not guild.settings.duels:
        raise Refusal(Reason.OFF)
    if shard_requests.being_deleted(connection, guild.id, member.user_id):
        raise Refusal(Why.BEING_DELETED)
    limits.check_bar(connection, guild, member.user_id)
    limits.check_break(connection, member.user_id, guild.now)
    if stored.of_member(connection, guild.id, member.user_id, *UNPAID):
        raise Refusal(Reason.IN_A_DUEL)
    if stake:
        if ages and (allowed := limits.old_enough_from(guild, *ages)):
            raise Refusal(Reason.TOO_NEW_TO_STAKE, when=allowed)
        stakes.check(connection, guild, member, stake)


def _check_other(
    connection: Connection, guild: Guild, other: Member, stake: int, why: Reason
) -> None:
    """The refusal keeps their break, bar or limit to themselves."""
    try:
        _check(connection, guild, other, stake)
    except Refusal as refusal:
        busy = refusal.why is Reason.IN_A_DUEL
        raise Refusal(Reason.THEY_ARE_IN_A_DUEL if busy else why, name=other.name) from None


def _add_side(
    connection: Connection, guild: Guild, duel_id: int, channel_id: int, user_id: int
) -> None:
    whose = {"duel_id": duel_id, "guild_id": guild.id, "user_id": user_id}
    table_id, empty = terms.table_key(channel_id, duel_id).id, ("free", "stack", "score", "day")
    connection.execute(
        insert(duel_sides).values(**whose, table_id=table_id, **dict.fromkeys(empty, 0))
    )
