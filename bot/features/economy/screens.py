"""What /balance, /daily, /give and the rescue stake say."""

from datetime import datetime

from discord import ButtonStyle

from bot.features.economy.store import Granted
from bot.store.chips.wallets import Member, Wallet
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _, ngettext, pgettext
from bot.ui.text import currency

COMMANDS = {
    "balance": D_("See your balance, or another member's."),
    "daily": D_("Collect your daily bonus."),
    "give": D_("Give some of your balance to another member."),
}
MEMBER_OPTION = D_("Whose balance to look at. Leave it out for your own.")
NOT_A_MEMBER = N_("You can only give to a member of this server.")
RECEIVER_OPTION = D_("Who gets the gift.")
AMOUNT_OPTION = D_("How much: 250, 1.5k, half, all or max.")
_NEXT_DAILY = N_("Your next daily bonus comes on {date}.")


def balance(wallet: Wallet, *, own: bool) -> str:
    amount = currency.amount(wallet.balance, bold=True)
    if own:
        words = _("You have {amount}.", amount=amount)
    else:
        words = _("{name} has {amount}.", name=text.name(wallet.name), amount=amount)
    if staked := wallet.balance - wallet.free:
        # Translators: the balance just given includes this much that is bet.
        words += " " + _("That counts {amount} on the table.", amount=currency.figure(staked))
    return words


def daily(grant: Granted) -> str:
    said = [granted(grant)]
    if grant.streak > 1:
        said.append(
            ngettext(
                "That is **{count}** day in a row.",
                "That is **{count}** days in a row.",
                grant.streak,
            )
        )
    said.append(_NEXT_DAILY(date=text.moment(grant.again)))
    return " ".join(said)


def rescue_offer(refused: str, cents: int) -> layout.Screen:
    label = pgettext("button", "Take {amount}", amount=currency.plain_amount(cents))
    offer = layout.button(label, Id("rescue"), ButtonStyle.success)
    # Translators: a player who is out of chips is offered some for nothing.
    return layout.screen(refused + "\n" + _("The house will stake you."), layout.row(offer))


def daily_offer(refused: str) -> layout.Screen:
    offer = layout.button(_("Collect daily bonus"), Id("daily"), ButtonStyle.success)
    return layout.screen(refused + "\n" + _("Today's bonus is waiting for you."), layout.row(offer))


def no_rescue(refused: str, why_not: str, next_daily: datetime | None) -> str:
    comes = [_NEXT_DAILY(date=text.moment(next_daily))] if next_daily else []
    return " ".join(filter(None, [refused, why_not, *comes]))


def rescued(grant: Granted) -> layout.Screen:
    return layout.screen(granted(grant) + " " + _("Good luck!"))


def gift(giver: Member, receiver: Member, cents: int) -> layout.Screen:
    names = text.names({who.user_id: who.name for who in (giver, receiver)})
    return layout.screen(
        _(
            "{giver} gave {receiver} {amount}.",
            giver=names[giver.user_id],
            receiver=names[receiver.user_id],
            amount=currency.amount(cents, bold=True),
        )
    )


def granted(grant: Granted) -> str:
    return _(
        "You get {amount}, and now have {balance}.",
        amount=currency.amount(grant.cents, bold=True),
        balance=currency.figure(grant.balance, bold=True),
    )
