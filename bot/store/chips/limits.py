"""Checks of breaks, bars and loss limits, made inside the transaction that would take a bet."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.store.chips import allowances, wallets
from bot.store.db import rows
from bot.store.db.schema import breaks
from bot.store.guilds.settings import Guild, instant

# Past this no bet is taken, so that winnings need never be clipped to fit 64 bits.
_RICHEST_BETTOR = 10**18
_DAY = 86_400


class Ages(NamedTuple):
    """When a member's account was made, and when they joined the guild."""

    account_made: float
    joined: float


def check_break(connection: Connection, user_id: int, now: float) -> None:
    if until := break_until(connection, user_id, now):
        raise Refusal(Why.ON_BREAK, when=until)


def check_bar(connection: Connection, guild: Guild, user_id: int) -> None:
    if allowances.today(connection, guild, user_id).barred:
        raise Refusal(Why.BARRED)


def admit(
    guild: Guild,
    *,
    betting: bool,
    staking: bool,
    being_deleted: bool,
    barred: bool,
    until: int | None,
) -> None:
    """Refuse a seat, or more chips, to a member whom no bank may take them from."""
    if betting and being_deleted:
        raise Refusal(Why.BEING_DELETED)
    if betting and barred:
        raise Refusal(Why.BARRED)
    if (betting or staking) and until is not None and until > guild.now:
        raise Refusal(Why.ON_BREAK, when=instant(until))


def old_enough_from(guild: Guild, account_made: float, joined: float) -> datetime | None:
    """When a member may first pass chips to others, if not yet. It holds back second accounts."""
    settings = guild.settings
    allowed = max(
        account_made + settings.gift_account_days * _DAY, joined + settings.gift_member_days * _DAY
    )
    return instant(allowed) if guild.now < allowed else None


def check_stake(
    guild: Guild, wallet: wallets.Wallet, used: allowances.Allowance, cents: int
) -> None:
    """Refuse a stake past the loss limit. Chips on tables could be lost, so they count."""
    if wallet.balance >= _RICHEST_BETTOR:
        raise Refusal(Why.BROKE_THE_BANK)
    if used.loss_limit is not None and cents > (room := _room(wallet, used.loss_limit, used.net)):
        raise Refusal(Why.LOSS_LIMIT, cap=used.loss_limit, left=max(0, room), when=guild.tomorrow)


def attached(
    wallet: wallets.Wallet, until: int | None, used: allowances.Allowance
) -> wallets.Wallet:
    """The wallet with its owner's break, loss limit and expected gain, if they have any."""
    if until is None and used.loss_limit is None and not used.expected_gain:
        return wallet
    return wallet._replace(limits=wallets.Limits(until, used))


def room_to_stake(guild: Guild, wallet: wallets.Wallet) -> int | None:
    """The cents that a wallet's attached limits let it add to its stakes, or None for any."""
    if wallet.limits is None:
        return None
    until, used = wallet.limits.break_until, wallet.limits.used.on(guild.day)
    if until is not None and until > guild.now:
        return 0
    return None if used.loss_limit is None else _room(wallet, used.loss_limit, used.net)


def may_stake(guild: Guild, wallet: wallets.Wallet) -> int:
    """The cents of a wallet that its attached limits let it stake."""
    room = room_to_stake(guild, wallet)
    return wallet.free if room is None else max(0, min(wallet.free, room))


def room_to_gain(guild: Guild, used: allowances.Allowance | None) -> int:
    """The cents that a member may still expect to gain today from shoes that can be counted.

    The cap is half the daily bonus, so that an hour across midnight cannot beat the whole of it.
    """
    gained = used.on(guild.day).expected_gain if used else 0
    return guild.settings.free(guild.settings.daily_chips) * CHIP // 2 - gained


def break_until(connection: Connection, user_id: int, now: float) -> datetime | None:
    row = rows.get(connection, breaks, {"user_id": user_id})
    return instant(row["until"]) if row and row["until"] > now else None


def _room(wallet: wallets.Wallet, loss_limit: int, net: int) -> int:
    return loss_limit + net - (wallet.balance - wallet.free)
