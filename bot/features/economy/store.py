"""The transactions behind the daily bonus, the rescue stake and gifts."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.core.amounts import BadAmount, read_amount
from bot.core.refusals import Refusal, Why
from bot.features import plugins
from bot.store.chips import allowances, ledger, limits, wallets
from bot.store.chips.wallets import Member, Wallet
from bot.store.db import shard_requests, stored_time
from bot.store.db.shards import Shards
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild, instant

_HOUR = 3_600
_SLACK_SECONDS = 60  # for a rescue taken since the time was read


@dataclass(frozen=True, slots=True)
class Granted:
    """Free chips that were given, in cents, and when they can be claimed again."""

    cents: int
    balance: int
    again: datetime
    streak: int = 0


def claim_daily(connection: Connection, guild: Guild, member: Member, shards: Shards) -> Granted:
    """Grant today's daily bonus, with more for a streak of days. Raises if it is not due."""
    settings = guild.settings
    if not settings.free(settings.daily_chips):
        raise Refusal(Why.NO_DAILY)
    limits.check_bar(connection, guild, member.user_id)
    if shard_requests.being_deleted(connection, guild.id, member.user_id):
        raise Refusal(Why.BEING_DELETED)
    wallet = wallets.welcome(connection, guild, member)
    used = allowances.today(connection, guild, member.user_id)
    if used.daily_day >= guild.day:
        raise Refusal(Why.DAILY_CLAIMED, when=guild.start_of(used.daily_day + 1))
    unbroken = used.daily_day >= _last_sure_day(connection, guild, shards) - 1
    streak = used.daily_streak + 1 if unbroken else 1
    chips = settings.daily_chips + settings.streak_bonus * min(streak - 1, settings.streak_days)
    cents = grant(connection, guild, wallet, chips, ledger.Reason.DAILY)
    used = replace(used, daily_day=guild.day, daily_streak=streak)
    allowances.save(connection, guild, member.user_id, used)
    return Granted(cents, wallet.balance + cents, guild.tomorrow, streak)


def next_daily(connection: Connection, guild: Guild, user_id: int) -> datetime | None:
    """When a member can next claim the daily bonus, or None if they can now."""
    claimed = allowances.today(connection, guild, user_id).daily_day
    return guild.start_of(claimed + 1) if claimed >= guild.day else None


def check_rescue(connection: Connection, guild: Guild, member: Member, min_bet: int) -> int:
    """The cents that a rescue would give now. Raises the reason if it would give none."""
    limits.check_break(connection, member.user_id, guild.now)
    limits.check_bar(connection, guild, member.user_id)
    if not guild.settings.free(guild.settings.rescue_chips):
        raise Refusal(Why.NO_RESCUE)
    wallet = wallets.peek(connection, guild, member)
    held = sum(each.holds(connection, guild.id, member.user_id) for each in plugins.every())
    if wallet.balance + held >= min_bet * CHIP:
        raise Refusal(Why.NOT_BROKE, have=wallet.balance + held)
    used = allowances.today(connection, guild, member.user_id)
    limits.check_stake(guild, wallet, used, min_bet * CHIP)
    last, wait = used.rescued_at, guild.settings.rescue_hours * _HOUR
    # One that a wrong clock dated in the future holds nobody back.
    if last is not None and last - _SLACK_SECONDS <= guild.now < last + wait:
        raise Refusal(Why.RESCUE_TAKEN, when=instant(last + wait))
    return guild.settings.rescue_chips * CHIP


def take_rescue(connection: Connection, guild: Guild, member: Member, min_bet: int) -> Granted:
    chips = check_rescue(connection, guild, member, min_bet) // CHIP
    wallet = wallets.welcome(connection, guild, member)
    cents = grant(connection, guild, wallet, chips, ledger.Reason.RESCUE)
    used = allowances.today(connection, guild, member.user_id)
    allowances.save(connection, guild, member.user_id, replace(used, rescued_at=int(guild.now)))
    again = instant(guild.now + guild.settings.rescue_hours * _HOUR)
    return Granted(cents, wallet.balance + cents, again)


def give(
    connection: Connection,
    guild: Guild,
    giver: Member,
    receiver: Member,
    amount: str,
    *,
    account_made: float,
    joined: float,
) -> int:
    """Move chips that are not on a table to another member. Returns the cents given."""
    settings = guild.settings
    limits.check_bar(connection, guild, giver.user_id)
    if giver.user_id == receiver.user_id:
        raise Refusal(Why.GIFT_TO_SELF)
    if not (settings.gift_cap and settings.gift_receiving_cap):
        raise Refusal(Why.NO_GIFTS)
    if allowed := limits.old_enough_from(guild, account_made, joined):
        raise Refusal(Why.TOO_NEW_TO_GIVE, when=allowed)
    known = allowances.exists(connection, guild, receiver.user_id)
    deleted = known and not wallets.find(connection, guild.id, [receiver.user_id])
    if deleted or shard_requests.being_deleted(connection, guild.id, receiver.user_id):
        raise Refusal(Why.CANNOT_RECEIVE, name=receiver.name)  # it would undo their deletion
    mine, theirs = (wallets.welcome(connection, guild, who) for who in (giver, receiver))
    out, into = (allowances.today(connection, guild, who.user_id) for who in (giver, receiver))
    left = max(0, settings.gift_cap * CHIP - out.given)
    room = max(0, settings.gift_receiving_cap * CHIP - into.received)
    fits = min(room, settings.wallet_cap * CHIP - theirs.balance)
    try:
        # Max is at least 1, so that whichever limit leaves no room is the one that is named.
        chips = read_amount(amount, have=mine.free // CHIP, most=max(1, min(left, fits) // CHIP))
    except BadAmount as bad:
        raise Refusal(Why.NOT_A_GIFT, cause=bad, left=left, have=mine.free) from None
    if not left or chips * CHIP > left:
        raise Refusal(Why.GIFT_CAP, cap=settings.gift_cap * CHIP, left=left, when=guild.tomorrow)
    if not chips:
        raise Refusal(Why.EMPTY_GIFT, left=left, have=mine.free)
    cents = chips * CHIP
    if cents > mine.free:
        raise Refusal(Why.CANNOT_COVER_GIFT, have=mine.free)
    if cents > room:
        raise Refusal(Why.RECEIVING_CAP, name=receiver.name, left=room)
    if theirs.balance + cents > settings.wallet_cap * CHIP:
        raise Refusal(Why.THEIR_WALLET_FULL, name=receiver.name, cap=settings.wallet_cap * CHIP)
    ledger.post(connection, guild, ledger.gift(giver.user_id, receiver.user_id, cents))
    allowances.save(connection, guild, giver.user_id, replace(out, given=out.given + cents))
    into = replace(into, received=into.received + cents)
    allowances.save(connection, guild, receiver.user_id, into)
    return cents


def _last_sure_day(connection: Connection, guild: Guild, shards: Shards) -> int:
    """Today or, while the clock is in doubt, the day before its gap, which then ends no streak."""
    time = stored_time.load(connection, shards)
    sure = min(time.doubted_from, guild.now) if time and time.wait else guild.now
    return Guild(guild.id, guild.settings, sure).day


def grant(
    connection: Connection, guild: Guild, wallet: Wallet, chips: int, reason: ledger.Reason
) -> int:
    """Give free chips, as far as the cap on balances lets it. Returns the cents given."""
    stored.refuse_with_cashier(connection, guild.id)
    cap = guild.settings.wallet_cap * CHIP
    cents = min(chips * CHIP, cap - wallet.balance)
    if cents <= 0:
        raise Refusal(Why.WALLET_FULL, cap=cap)
    ledger.post(connection, guild, [ledger.grant(wallet.user_id, cents, reason)])
    return cents
