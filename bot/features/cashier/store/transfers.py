"""Transfers that are under way or in doubt. Each is stored before its request is sent.

The chips of a sale wait in the ledger's gifts account, and those of a purchase do not exist yet.
"""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from blackjack.money import CHIP
from bot.core.amounts import BadAmount, read_amount
from bot.core.refusals import Refusal, Why
from bot.features.cashier import rates
from bot.features.cashier.refusals import Reason
from bot.store.chips import allowances, ledger, limits, wallets
from bot.store.chips.ledger import Movement
from bot.store.chips.wallets import Member
from bot.store.db import batches, rows, shard_requests
from bot.store.db.schema.cashier import daily_sales, transfers
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import Guild

_CASHIER = ledger.Reason.CASHIER


class Step(StrEnum):
    """The request that a transfer is at. The values are a stored format."""

    BUY = "buy"
    SELL = "sell"
    PUT_BACK = "put_back"  # the cash of a purchase that overdrew it


class Transfer(NamedTuple):
    """``day`` is the one whose cap a sale counts toward."""

    guild_id: int
    id: str
    user_id: int
    step: str
    coins: int
    cents: int
    at: int
    day: int

    @property
    def change(self) -> int:
        """What its request adds to the member's cash."""
        return -self.coins if self.step == Step.BUY else self.coins

    @property
    def reason(self) -> str:
        """For UnbelievaBoat's log."""
        return f"Upcard {self.id} {self.step}"


_EVERY = select(*batches.columns(transfers, *Transfer._fields)).order_by(
    transfers.c.at, transfers.c.id
)


def find(connection: Connection, /, guild_id: int, **which: object) -> list[Transfer]:
    found = connection.execute(_EVERY.filter_by(guild_id=guild_id, **which))
    return list(map(Transfer._make, found))


def check(connection: Connection, guild: Guild, user_id: int, step: Step) -> None:
    """Whatever refuses a transfer of any amount."""
    if not stored.has_cashier(connection, guild.id):
        raise Refusal(Reason.OFF)
    if shard_requests.being_deleted(connection, guild.id, user_id):
        raise Refusal(Why.BEING_DELETED)
    limits.check_bar(connection, guild, user_id)
    if step is Step.BUY:
        limits.check_break(connection, user_id, guild.now)
    elif guild.settings.cashier_suspended is not None:
        raise Refusal(Reason.SUSPENDED)
    for earlier in find(connection, guild.id, user_id=user_id):
        raise Refusal(Reason.WAITING, id=earlier.id)


def begin(
    connection: Connection, guild: Guild, new_id: str, member: Member, asked: tuple[Step, str, int]
) -> Transfer:
    """``asked`` is the step, the amount of chips as it was typed, and the member's cash."""
    (step, typed, cash), user_id = asked, member.user_id
    check(connection, guild, user_id, step)
    wallet, rate = wallets.welcome(connection, guild, member), rates.rate_of(guild.settings)
    day, sold = _sold(connection, guild, user_id)
    if step is Step.BUY:
        have, short = max(0, int(cash * rate)), Reason.TOO_LITTLE_CASH
        left, over = guild.settings.wallet_cap * CHIP - wallet.balance, Reason.OVER_THE_BALANCE_CAP
    else:
        have, short = wallet.free // CHIP, Reason.TOO_FEW_CHIPS
        left, over = guild.settings.cashier_cap * CHIP - sold, Reason.OVER_THE_DAILY_CAP
    room, least = max(0, left // CHIP), rate.numerator
    try:
        # Max is at least the least, so that whatever leaves no room is what refuses it.
        wanted = read_amount(typed, have=have, most=max(least, room), least=least)
    except BadAmount as bad:
        raise Refusal(Reason.NOT_AN_AMOUNT, cause=bad) from None
    if max(wanted, least) > have:
        raise Refusal(short, most=rates.exchanged(have, rate)[0] * CHIP)
    chips, coins = rates.exchanged(wanted, rate)
    if not chips:
        raise Refusal(Reason.TOO_LITTLE, least=least * CHIP)
    if chips > room:
        raise Refusal(over, most=rates.exchanged(room, rate)[0] * CHIP)
    new = Transfer(guild.id, new_id, user_id, step, coins, chips * CHIP, int(guild.now), day)
    pool = new.cents if step is Step.SELL else 0
    connection.execute(insert(transfers).values(**new._asdict(), pool=pool))
    if pool:
        ledger.post(connection, guild, [Movement(user_id, _CASHIER, wallet=-pool, gifts=pool)])
        _note_sold(connection, new, sold + pool)
    return new


def put_back(connection: Connection, transfer: Transfer) -> Transfer:
    key = {"guild_id": transfer.guild_id, "id": transfer.id}
    connection.execute(update(transfers).filter_by(**key).values(step=Step.PUT_BACK))
    return transfer._replace(step=Step.PUT_BACK)


def finish(connection: Connection, guild: Guild, transfer: Transfer, *, happened: bool) -> int:
    """End a transfer, given whether its request took effect. Returns the member's balance."""
    user_id, cents = transfer.user_id, transfer.cents
    if not connection.execute(
        delete(transfers).filter_by(guild_id=guild.id, id=transfer.id)
    ).rowcount:
        raise Refusal(Reason.SETTLED)
    if transfer.step != Step.SELL:
        if happened == (transfer.step == Step.BUY):  # so they have paid
            ledger.post(connection, guild, [ledger.grant(user_id, cents, _CASHIER)])
    elif happened:
        ledger.pay_house(connection, guild, cents, _CASHIER)
    else:
        ledger.post(connection, guild, [Movement(user_id, _CASHIER, wallet=cents, gifts=-cents)])
        day, sold = _sold(connection, guild, user_id)
        if day == transfer.day:
            _note_sold(connection, transfer, sold - cents)
    return wallets.find(connection, guild.id, [user_id])[user_id].balance


def settle(
    connection: Connection, guild: Guild, admin_id: int, transfer: Transfer, *, happened: bool
) -> None:
    finish(connection, guild, transfer, happened=happened)
    facts = {"reason": transfer.reason, "happened": happened}
    admin_log.note(connection, guild, admin_id, "cashier_settled", transfer.user_id, **facts)


def give_up(connection: Connection, guild: Guild, user_id: int) -> None:
    """Before a member's deletion, which forfeits whatever chips this leaves them."""
    for transfer in find(connection, guild.id, user_id=user_id):
        finish(connection, guild, transfer, happened=True)
        admin_log.note(connection, guild, ledger.NOBODY, "cashier_dropped", reason=transfer.reason)


def left_to_sell(connection: Connection, guild: Guild, user_id: int) -> int:
    if guild.settings.cashier_suspended is not None:
        return 0
    return max(0, guild.settings.cashier_cap * CHIP - _sold(connection, guild, user_id)[1])


def _sold(connection: Connection, guild: Guild, user_id: int) -> tuple[int, int]:
    """The day that counts, and the cents sold on it."""
    row = rows.get(connection, daily_sales, {"guild_id": guild.id, "user_id": user_id})
    if row and allowances.is_still_current(row["day"], guild.day):
        return row["day"], row["cents"]
    return guild.day, 0


def _note_sold(connection: Connection, sale: Transfer, cents: int) -> None:
    key = {"guild_id": sale.guild_id, "user_id": sale.user_id}
    rows.put(connection, daily_sales, key, {"day": sale.day, "cents": cents})
