"""A duel's stakes, which wait in the ledger's gifts account until they are won or returned.

A duel can be thrown, so a stake is held to all that a gift is. Until it is settled it counts as
given, as received and as lost.
"""

from dataclasses import replace

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.core.refusals import Refusal
from bot.features.duels.refusals import Reason
from bot.features.duels.store.stored import Duel, Side
from bot.store.chips import allowances, ledger, limits, wallets
from bot.store.chips.ledger import Movement
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import Guild


def most(connection: Connection, guild: Guild, member: Member) -> int:
    """The cents that the caps let a member give, or win, for the rest of the day."""
    settings, used = guild.settings, allowances.today(connection, guild, member.user_id)
    balance = wallets.peek(connection, guild, member).balance
    giving, receiving = settings.gift_cap * CHIP, settings.gift_receiving_cap * CHIP
    room = (giving - used.given, receiving - used.received, settings.wallet_cap * CHIP - balance)
    return max(0, min(room))


def check(connection: Connection, guild: Guild, member: Member, cents: int) -> None:
    if not (guild.settings.gift_cap and guild.settings.gift_receiving_cap):
        raise Refusal(Reason.NO_STAKES)
    wallet = wallets.peek(connection, guild, member)
    if cents > wallet.free:
        raise Refusal(Reason.CANNOT_COVER_STAKE, stake=cents, have=wallet.free)
    if cents > (left := most(connection, guild, member)):
        raise Refusal(Reason.OVER_THE_CAPS, left=left)
    limits.check_stake(guild, wallet, allowances.today(connection, guild, member.user_id), cents)


def hold(connection: Connection, guild: Guild, user_id: int, cents: int) -> int:
    """Returns the day that it counts on."""
    ledger.post(connection, guild, [Movement(user_id, ledger.Reason.DUEL, -cents, gifts=cents)])
    used = allowances.today(connection, guild, user_id)
    counted = replace(
        used, given=used.given + cents, received=used.received + cents, net=used.net - cents
    )
    allowances.save(connection, guild, user_id, counted)
    return used.day


def settle(connection: Connection, guild: Guild, duel: Duel, side: Side, result: int) -> None:
    """Pay a side both stakes, its own, or neither."""
    stake, paid = duel.stake, duel.stake * (1 + result)
    won = Movement(side.user_id, ledger.Reason.DUEL, wallet=paid, gifts=-paid)
    ledger.post(connection, guild, [won])
    if (used := allowances.today(connection, guild, side.user_id)).day == side.day:
        given, received = used.given - stake * (result >= 0), used.received - stake * (result <= 0)
        counted = replace(used, given=given, received=received, net=used.net + paid)
        allowances.save(connection, guild, side.user_id, counted)
