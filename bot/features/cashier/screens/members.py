"""What the cashier says to members."""

import zlib
from fractions import Fraction
from typing import Any

from discord import ButtonStyle, ui

from blackjack.money import CHIP
from bot.features.cashier.service import Receipt
from bot.features.cashier.store.transfers import Step
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, NP_, _, number
from bot.ui.text import currency

GROUP = D_("Exchange your UnbelievaBoat cash, to play with it here.")
BUY, SELL = D_("Buy with your UnbelievaBoat cash."), D_("Sell back for UnbelievaBoat cash.")
AMOUNT_OPTION = D_("How much, in this casino's own currency: 500, 1.5k, half, all or max.")
AMOUNT_FIELD = "amount"
LABEL, VERB = NP_("button", "Cashier"), "cashier"
LOST_TO_A_DELETION = N_("**Sell at the cashier first**, and have any waiting transfer settled.")
_IN_CHIPS = {Step.BUY: NP_("button", "Buy chips"), Step.SELL: NP_("button", "Sell chips")}
_NAMED = {
    # Translators: {currency} is the name of the server's currency, such as gold.
    Step.BUY: NP_("button", "Buy {currency}"),
    # Translators: {currency} is the name of the server's currency, such as gold.
    Step.SELL: NP_("button", "Sell {currency}"),
}


def counter(rate: Fraction, balance: int, cash: int | None, left: int) -> layout.Screen:
    cap = _("You can sell {amount} more today.", amount=currency.amount(left))
    return layout.screen(
        layout.box(f"### {LABEL()}", _balances(balance, cash), f"-# {at_rate(rate)} {cap}"),
        layout.row(_button(Step.BUY, ButtonStyle.success), _button(Step.SELL)),
    )


def offer(refused: str) -> layout.Screen:
    words = _("This server plays with UnbelievaBoat's cash.")
    return layout.screen(f"{refused}\n{words}", layout.row(_button(Step.BUY, ButtonStyle.success)))


def form(step: Step, rate: Fraction) -> ui.Modal:
    examples = _("250, 1.5k, 50%, all or max")
    amount = ui.TextInput[Any](custom_id=AMOUNT_FIELD, placeholder=examples, max_length=100)
    price = _price(currency.plain_amount(rate.numerator * CHIP), rate)
    field = ui.Label[Any](text=_("How much?"), description=price, component=amount)
    return layout.form(_label(step), Id("exchange", step, mark_of(rate)), field)


def mark_of(rate: Fraction) -> int:
    """In a form's id, so that it charges only the rate that it showed."""
    return zlib.crc32(str(rate).encode())


def receipt(done: Receipt) -> str:
    facts = {
        "amount": currency.amount(done.transfer.cents, bold=True),
        "cash": f"**{number(done.transfer.coins)}**",
    }
    if done.transfer.step == Step.BUY:
        words = _("You bought {amount} for {cash} in cash.", **facts)
    else:
        words = _("You sold {amount} for {cash} in cash.", **facts)
    return f"{words}\n{_balances(done.balance, done.cash)}"


def at_rate(rate: Fraction) -> str:
    return _price(currency.amount(rate.numerator * CHIP), rate)


def _price(amount: str, rate: Fraction) -> str:
    # Translators: {cash} is a number of UnbelievaBoat's coins.
    return _("{cash} in cash buys {amount}.", cash=number(rate.denominator), amount=amount)


def _balances(balance: int, cash: int | None) -> str:
    theirs = f"**{'∞' if cash is None else number(cash)}**"
    amount = currency.amount(balance, bold=True)
    return _(
        "You have {amount} here, and {cash} in UnbelievaBoat cash.", amount=amount, cash=theirs
    )


def _button(step: Step, style: ButtonStyle = ButtonStyle.secondary) -> layout.Component:
    return layout.button(_label(step), Id("askamount", step), style)


def _label(step: Step) -> str:
    name = currency.plain_name()
    return _NAMED[step](currency=name) if name else _IN_CHIPS[step]()
