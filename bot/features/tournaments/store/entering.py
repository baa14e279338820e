"""Enters a member in a tournament: the fee leaves their wallet as the stack arrives."""

from sqlalchemy import Connection, insert

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import entries, fees, stored
from bot.features.tournaments.store.stored import Tournament
from bot.store.chips import allowances, ledger, limits, stacks, wallets
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests
from bot.store.db.schema.tournaments import entries as entry_rows
from bot.store.guilds.settings import Guild
from bot.tables import keys

TABLE_NAME = "t"


def table_key(guild_id: int, user_id: int) -> keys.Key:
    return keys.of_member(guild_id, user_id, TABLE_NAME)


def look(
    connection: Connection, guild: Guild, member: Member, ages: Ages
) -> tuple[Tournament, entries.Entry | None]:
    """The running tournament, and the member's entry. With none, raises unless they may enter."""
    tournament, user_id = stored.current(connection, guild.id), member.user_id
    if tournament is None:
        raise Refusal(Reason.NO_TOURNAMENT)
    if not tournament.takes_entries(guild.now):
        raise Refusal(Reason.TOURNAMENT_OVER)
    entry = entries.find(connection, tournament, user_id)
    if entry is None:
        _check(connection, guild, tournament, member, ages)
    return tournament, entry


def enter(
    connection: Connection, guild: Guild, number: int, member: Member, ages: Ages
) -> Tournament:
    """Enter the tournament of this number, unless they have already."""
    tournament, entry = look(connection, guild, member, ages)
    if tournament.number != number:  # its fee may not be the one that they agreed to
        raise Refusal(Reason.TOURNAMENT_OVER)
    if entry:
        return tournament
    wallets.welcome(connection, guild, member)
    old_enough = limits.old_enough_from(guild, *ages)
    new = insert(entry_rows).values(
        **dict.fromkeys(("free", "stack", "played", "won"), 0),
        guild_id=guild.id,
        tournament=number,
        user_id=member.user_id,
        table_id=table_key(guild.id, member.user_id).id,
        score=entries.NO_PLACE,
        finished=False,
        rival_from=int(old_enough.timestamp()) if old_enough else 0,
        fee=tournament.fee,
        day=fees.take(connection, guild, tournament, member.user_id) if tournament.fee else 0,
    )
    entry_id = connection.execute(new.returning(entry_rows.c.id)).scalar_one()
    opening = ledger.grant(member.user_id, tournament.stack * CHIP, ledger.Reason.OPENING)
    stacks.post(connection, [stacks.StackMovement(guild, entry_id, opening)])
    return stored.change(connection, tournament, entrants=tournament.entrants + 1)


def _check(
    connection: Connection, guild: Guild, tournament: Tournament, member: Member, ages: Ages
) -> None:
    user_id = member.user_id
    if shard_requests.being_deleted(connection, guild.id, user_id):
        raise Refusal(Why.BEING_DELETED)
    limits.check_bar(connection, guild, user_id)
    limits.check_break(connection, user_id, guild.now)
    if entries.was_erased(connection, tournament, user_id):
        raise Refusal(Reason.ENTERED_BEFORE)
    if tournament.fee:
        if allowed := limits.old_enough_from(guild, *ages):
            raise Refusal(Reason.TOO_NEW_TO_PAY, when=allowed)
        wallet = wallets.peek(connection, guild, member)
        if wallet.free < tournament.fee:
            raise Refusal(Reason.CANNOT_COVER_FEE, fee=tournament.fee, have=wallet.free)
        used = allowances.today(connection, guild, user_id)
        limits.check_stake(guild, wallet, used, tournament.fee)
