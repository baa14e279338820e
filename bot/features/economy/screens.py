"""What /balance, /daily, /give and the rescue stake say."""

from datetime import datetime

from discord import ButtonStyle

from bot.features.economy.store import Granted
from bot.store.chips.wallets import Member, Wallet
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.text import currency

COMMANDS = {
    "balance": "See how many chips you or another member have.",
    "daily": "Collect today's free chips.",
    "give": "Give some of your chips to another member.",
}
MEMBER_OPTION = "Whose chips to look at. Leave it out for your own."
NOT_A_MEMBER = "You can only give chips to a member of this server."
RECEIVER_OPTION = "Who gets the chips."
AMOUNT_OPTION = "How many chips: 250, 1k, half, all or max."


def balance(wallet: Wallet, *, own: bool) -> str:
    amount, name = currency.amount(wallet.balance, bold=True), text.name(wallet.name)
    words = f"You have {amount}." if own else f"{name} has {amount}."
    if staked := wallet.balance - wallet.free:
        words += f" That counts {currency.figure(staked)} on the table."
    return words


def daily(granted: Granted) -> str:
    streak = f" That is **{granted.streak}** days in a row." if granted.streak > 1 else ""
    return f"{_granted(granted)}{streak} The next come on {text.moment(granted.again)}."


def rescue_offer(refused: str, cents: int) -> layout.Screen:
    offer = layout.button(f"Take {currency.plain_amount(cents)}", Id("rescue"), ButtonStyle.success)
    return layout.screen(f"{refused}\nThe house will stake you.", layout.row(offer))


def no_rescue(refused: str, why_not: str, *, has_daily: bool, next_daily: datetime | None) -> str:
    words = f"{refused} {why_not}"
    if not has_daily:
        return words
    if next_daily:
        return f"{words} Your next daily chips come on {text.moment(next_daily)}."
    return f"{words} `/daily` has today's free chips for you."


def rescued(granted: Granted) -> layout.Screen:
    return layout.screen(f"{_granted(granted)} Good luck!")


def gift(giver: Member, receiver: Member, cents: int) -> layout.Screen:
    names = text.names({who.user_id: who.name for who in (giver, receiver)})
    amount = currency.amount(cents, bold=True)
    return layout.screen(f"{names[giver.user_id]} gave {names[receiver.user_id]} {amount}.")


def _granted(granted: Granted) -> str:
    got, has = (
        currency.amount(granted.cents, bold=True),
        currency.figure(granted.balance, bold=True),
    )
    return f"You get {got}, and now have {has}."
