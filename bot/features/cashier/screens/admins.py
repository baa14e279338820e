"""What /casino cashier says, and its lines in /casino check and /casino log."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features.cashier.screens.members import at_rate
from bot.features.cashier.store.transfers import Step, Transfer
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _, number
from bot.ui.text import currency

GROUP = D_("Let members play with their UnbelievaBoat cash.")
COMMANDS = {
    "on": D_("Open the cashier."),
    "off": D_("Close the cashier."),
    "cap": D_("Set how much each member may sell in a day."),
    "pending": D_("Settle the transfers that UnbelievaBoat did not confirm."),
}
BALANCES_OPTION = D_("What becomes of the balances that members have now.")
RATE_OPTION = D_("What one UnbelievaBoat coin buys, such as 1, 10 or 1/100. It starts at 1.")
CAP_OPTION = D_("How much, such as 10k. With 0, nobody can sell.")
BALANCES = {
    "reset": D_("Reset: end the season, with everyone at zero"),
    "keep": D_("Keep: members can sell them"),
}
TURNED_OFF = N_("The cashier is closed.")
_SHOWN = 5  # transfers at once
_STEPS = {
    Step.BUY: N_("{member} was buying {amount}, for {cash} in cash."),
    Step.SELL: N_("{member} was selling {amount}, for {cash} in cash."),
    Step.PUT_BACK: N_(
        "{member} could not afford {amount}, and {cash} in cash was being put back. "
        "If it was not, they get what they paid for."
    ),
}


def authorise(link: str) -> str:
    return _(
        "UnbelievaBoat does not let the bot use this server's economy yet. An administrator can "
        "[allow that here]({link}). Then run this command again.",
        link=link,
    )


def confirm_on(
    rate: Fraction, cents: int, settings: GuildSettings, losses: Sequence[str] | None
) -> layout.Question:
    """``losses`` are those of a reset, if it comes with one."""
    worth = _worth(cents, rate)
    if losses is None:
        balances = [worth, _("**Members keep that, and can sell it.**")]
    else:
        balances = [worth, _("**The season ends, and every balance becomes 0.**"), *losses]
    terms = _(
        "While the cashier is open, nothing is free: no starting balance, bonus, rescue, reward "
        "or prize from the house. Imports and resets are refused."
    )
    policy = _(
        "Discord forbids this if the coins can be bought, or cashed for anything of real value."
    )
    title = "### " + _("Open the cashier?")
    parts = (f"{at_rate(rate)} {daily_cap(settings)}", " ".join(balances), terms, f"⚠️ {policy}")
    return layout.Question(layout.screen(layout.box(title, *parts)), _("Open the cashier"))


def confirm_off(rate: Fraction, cents: int) -> layout.Question:
    words = _("Close the cashier? **Nobody can sell after that**, and what is free comes back.")
    return layout.question(f"{words} {_worth(cents, rate)}", _("Close the cashier"))


def turned_on(rate: Fraction) -> str:
    words = _("The cashier is open. Members use `/cashier`, or its button in the lobby.")
    return f"{words} {at_rate(rate)}"


def pending(waiting: Sequence[Transfer], settings: GuildSettings) -> layout.Screen:
    parts: list[layout.Part] = []
    if (since := settings.cashier_suspended) is not None:
        words = _(
            "The bot was restored from a backup, so it has forgotten the transfers since {when}, "
            "and selling is suspended. Find them in UnbelievaBoat's log, correct the balances "
            "with `/casino chips`, and then let members sell again.",
            when=text.timestamp(since, "f"),
        )
        parts += [words, layout.row(layout.button(_("Resume selling"), Id("resume")))]
    parts.append(_how_many(waiting) if waiting else _("No transfer is waiting."))
    for each in waiting[:_SHOWN]:
        what = _STEPS[Step(each.step)](
            member=f"<@{each.user_id}>", amount=currency.amount(each.cents), cash=number(each.coins)
        )
        question = _(
            "Does UnbelievaBoat's log have `{reason}`, near {when}?",
            reason=each.reason,
            when=text.timestamp(each.at, "f"),
        )
        answers = layout.row(
            layout.button(_("It is there"), Id("settle", each.id, 1), ButtonStyle.primary),
            layout.button(_("It is not"), Id("settle", each.id, 0), ButtonStyle.primary),
        )
        parts.append(layout.box(f"{what}\n{question}", answers))
    return layout.screen(*parts)


def checked(waiting: Sequence[Transfer], settings: GuildSettings) -> list[str]:
    found = [_how_many(waiting)] if waiting else []
    if settings.cashier_suspended is not None:
        found.append(_("Selling is suspended after a restore."))
    return [f"⚠️ {words} " + _("See `/casino cashier pending`.") for words in found]


def log_entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    match deed:
        case "cashier_on":
            opened = _("{admin} opened the cashier.", admin=admin)
            return f"{opened} {at_rate(Fraction(details['rate']))}"
        case "cashier_off":
            return _("{admin} closed the cashier.", admin=admin)
        case "cashier_cap":
            cap = currency.amount(details["cap"] * CHIP)
            return _("{admin} let each member sell {amount} a day.", admin=admin, amount=cap)
        case "cashier_dropped":
            return _("`{reason}` was given up, because its member deleted their data.", **details)
        case "cashier_resumed":
            return _("{admin} let members sell again after a restore.", admin=admin)
        case "cashier_settled" if details["happened"]:
            return _("{admin} settled `{reason}` as done.", admin=admin, reason=details["reason"])
        case "cashier_settled":
            return _(
                "{admin} settled `{reason}` as not done.", admin=admin, reason=details["reason"]
            )
    return None


def daily_cap(settings: GuildSettings) -> str:
    cap = currency.amount(settings.cashier_cap * CHIP)
    return _("Each member can sell {amount} a day.", amount=cap)


def _worth(cents: int, rate: Fraction) -> str:
    return _(
        "Members hold {amount} now, which is worth **{cash}** of UnbelievaBoat's coins.",
        amount=currency.amount(cents),
        cash=number(cents // (CHIP * rate)),
    )


def _how_many(waiting: Sequence[Transfer]) -> str:
    return _("Transfers that are waiting: {number}.", number=number(len(waiting)))
