"""Chips that do not come from play: the daily bonus, the rescue stake and gifts."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.core.amounts import parse_amount
from bot.core.refusals import Refusal, Why
from bot.store.chips import allowances, ledger, wallets
from bot.store.chips import limits as care
from bot.store.chips.wallets import Member, Wallet
from bot.store.guilds.settings import Server, instant

_HOUR, _DAY = 3_600, 86_400


@dataclass(frozen=True, slots=True)
class Granted:
    cents: int
    balance: int
    again: datetime
    streak: int = 0


def claim_daily(connection: Connection, server: Server, member: Member) -> Granted:
    settings = server.settings
    if not settings.daily_chips:
        raise Refusal(Why.NO_DAILY)
    care.check_bar(connection, server, member.user_id)
    wallet = wallets.welcome(connection, server, member)
    used = allowances.today(connection, server, member.user_id)
    if used.daily_day >= server.day:
        raise Refusal(Why.DAILY_CLAIMED, when=server.start_of(used.daily_day + 1))
    streak = used.daily_streak + 1 if used.daily_day == server.day - 1 else 1
    chips = settings.daily_chips + settings.streak_bonus * min(streak - 1, settings.streak_days)
    cents = _grant(connection, server, wallet, chips, ledger.Reason.DAILY)
    used = replace(used, daily_day=server.day, daily_streak=streak)
    allowances.save(connection, server, member.user_id, used)
    return Granted(cents, wallet.balance + cents, server.tomorrow, streak)


def check_rescue(connection: Connection, server: Server, member: Member, min_bet: int) -> int:
    """The cents that a rescue would give now. Raises the reason if it would give none."""
    care.check_break(connection, member.user_id, server.now)
    care.check_bar(connection, server, member.user_id)
    if not server.settings.rescue_chips:
        raise Refusal(Why.NO_RESCUE)
    wallet = wallets.peek(connection, server, member)
    if wallet.balance >= min_bet * CHIP:
        raise Refusal(Why.NOT_BROKE, have=wallet.balance)
    used = allowances.today(connection, server, member.user_id)
    care.check_stake(server, wallet, used, min_bet * CHIP)
    last = used.rescued_at
    if last is not None and server.now < (due := last + server.settings.rescue_hours * _HOUR):
        raise Refusal(Why.RESCUE_TAKEN, when=instant(due))
    return server.settings.rescue_chips * CHIP


def take_rescue(connection: Connection, server: Server, member: Member, min_bet: int) -> Granted:
    chips = check_rescue(connection, server, member, min_bet) // CHIP
    wallet = wallets.welcome(connection, server, member)
    cents = _grant(connection, server, wallet, chips, ledger.Reason.RESCUE)
    used = allowances.today(connection, server, member.user_id)
    allowances.save(connection, server, member.user_id, replace(used, rescued_at=int(server.now)))
    again = instant(server.now + server.settings.rescue_hours * _HOUR)
    return Granted(cents, wallet.balance + cents, again)


def give(
    connection: Connection,
    server: Server,
    giver: Member,
    receiver: Member,
    amount: str,
    *,
    account_made: float,
    joined: float,
) -> int:
    """Returns the cents given. Only chips that are not on a table can be."""
    settings = server.settings
    care.check_bar(connection, server, giver.user_id)
    if giver.user_id == receiver.user_id:
        raise Refusal(Why.GIFT_TO_SELF)
    if not (settings.gift_cap and settings.gift_receiving_cap):
        raise Refusal(Why.NO_GIFTS)
    allowed = max(
        account_made + settings.gift_account_days * _DAY, joined + settings.gift_member_days * _DAY
    )
    if server.now < allowed:
        raise Refusal(Why.TOO_NEW_TO_GIVE, when=instant(allowed))
    known = allowances.exists(connection, server, receiver.user_id)
    if known and not wallets.find(connection, server.id, [receiver.user_id]):
        raise Refusal(Why.CANNOT_RECEIVE, name=receiver.name)  # it would undo their deletion
    mine, theirs = (wallets.welcome(connection, server, who) for who in (giver, receiver))
    out, into = (allowances.today(connection, server, who.user_id) for who in (giver, receiver))
    left = max(0, settings.gift_cap * CHIP - out.given)
    chips = parse_amount(amount, have=mine.free // CHIP, most=left // CHIP)
    if not left or (chips or 0) * CHIP > left:
        raise Refusal(Why.GIFT_CAP, cap=settings.gift_cap * CHIP, left=left, when=server.tomorrow)
    if not chips:
        raise Refusal(Why.NOT_A_GIFT, left=left, have=mine.free)
    cents = chips * CHIP
    if cents > mine.free:
        raise Refusal(Why.CANNOT_COVER_GIFT, have=mine.free)
    if cents > (room := max(0, settings.gift_receiving_cap * CHIP - into.received)):
        raise Refusal(Why.RECEIVING_CAP, name=receiver.name, left=room)
    if theirs.balance + cents > settings.wallet_cap * CHIP:
        raise Refusal(Why.THEIR_WALLET_FULL, name=receiver.name, cap=settings.wallet_cap * CHIP)
    ledger.post(connection, server, ledger.gift(giver.user_id, receiver.user_id, cents))
    allowances.save(connection, server, giver.user_id, replace(out, given=out.given + cents))
    into = replace(into, received=into.received + cents)
    allowances.save(connection, server, receiver.user_id, into)
    return cents


def _grant(
    connection: Connection, server: Server, wallet: Wallet, chips: int, reason: ledger.Reason
) -> int:
    cap = server.settings.wallet_cap * CHIP
    cents = min(chips * CHIP, cap - wallet.balance)
    if cents <= 0:
        raise Refusal(Why.WALLET_FULL, cap=cap)
    ledger.post(connection, server, [ledger.grant(wallet.user_id, cents, reason)])
    return cents
