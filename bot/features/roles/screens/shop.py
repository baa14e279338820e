"""What /shop says."""

from collections.abc import Collection, Mapping

from discord import ButtonStyle

from bot.core.roles import Cause, Problem
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.screens import problems
from bot.features.roles.screens.problems import mention
from bot.features.roles.store.holdings import DAY, Outcome
from bot.features.roles.store.listings import Offer
from bot.features.roles.store.sales import Quote, Stock
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, Question, Screen, button, row
from bot.ui.language import D_, N_, NP_, Words, _, ngettext, pgettext
from bot.ui.text import currency

COMMAND = D_("Buy this server's roles.")
_PAGE_SIZE = 6
_SECTION, _TEXT = 9, 10
_FOR_SHOW = N_("Roles are for show, with no real value.")
_CLOSED = N_(
    "No role can be given until Upcard has the **Manage Roles** permission. "
    "An admin can add it to Upcard's role, under Server Settings, Roles."
)
_NOT_CHARGED = N_("Nothing was charged.")
_BUY = NP_("button, about a role", "Buy")
_TITLES = {
    "tournament": N_("For the tournament's winner"),
    "season": N_("For the season's winner"),
}


def shop(
    stock: Stock, found: Mapping[int, Problem], has: Collection[int], page: int, *, for_admin: bool
) -> Screen:
    """One page of the roles to buy, and then those to win. ``has`` is the member's roles."""
    causes = {role_id: problem.cause for role_id, problem in found.items()}
    about = [(offer.role_id, terms(offer)) for offer in stock.offers.values()]
    about += [(role_id, _TITLES[title]()) for title, role_id in stock.titles.items()]
    listed = [(role_id, words) for role_id, words in about if causes.get(role_id) != Cause.DELETED]
    listed += [
        (role_id, pgettext("role", "No longer sold"))
        for role_id, held in stock.held.items()
        if role_id not in stock.named
        and (held.charge is not None or (role_id in has and held.paid_up(stock.now)))
    ]
    heading = "### " + pgettext("heading", "Shop")
    if not listed:
        empty = _("This server sells no roles yet. An admin can list one with `/casino shop add`.")
        return layout.screen(layout.box(heading, empty, colour=layout.GOLD))
    last = -(-len(listed) // _PAGE_SIZE)
    page = min(max(page, 1), last)
    on_page = listed[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
    seen: set[int] = set()  # both titles can have one role, and an id must not repeat
    items: list[layout.Part] = []
    for role_id, words in on_page:
        status, action = _state(stock, role_id, found.get(role_id), role_id in has, for_admin)
        words = f"{mention(role_id)}\n{words}" + (f"\n-# {status}" if status else "")
        items.append(_beside(words, action) if action and role_id not in seen else words)
        items.append(dict(layout.DIVIDER))  # a copy, because SimCord gives each object one id
        seen.add(role_id)
    heading += "\n" + _(
        "You have {amount} to spend.", amount=currency.amount(stock.free, bold=True)
    )
    if Cause.NO_PERMISSION in causes.values():
        heading += f"\n{_CLOSED()}"
    if for_admin and Cause.HIDDEN_CHANNEL in causes.values():
        heading += f"\n{problems.HOW_TO_REPLACE()}"
    return layout.screen(
        layout.box(heading, dict(layout.DIVIDER), *items, f"-# {_FOR_SHOW()}", colour=layout.GOLD),
        *layout.pager("shop", "", page, last),
    )


def terms(offer: Offer) -> str:
    price = currency.amount(offer.price, bold=True)
    if offer.days is None:
        # Translators: a role's price, and that it never ends.
        return _("{price}, for good", price=price)
    return ngettext("{price} for {count} day", "{price} for {count} days", offer.days, price=price)


def question(quote: Quote, now: float) -> Question:
    role_id, _price, days = quote.offer
    role = mention(role_id)
    extends = days is not None and quote.until > now
    lines = [
        _("Extend {role}?", role=role) if extends else _("Buy {role}?", role=role),
        terms(quote.offer),
    ]
    if days is not None:
        end = text.timestamp(max(quote.until, now) + days * DAY, "f")
        lines.append("-# " + _("It will be yours until {date}.", date=end))
    return Question(layout.screen("\n".join(lines)), _BUY, ButtonStyle.success)


def bought(offer: Offer, outcome: Outcome) -> str:
    role, price = mention(offer.role_id), currency.amount(offer.price)
    if not outcome.done:
        return _(
            "You have paid {price}, but Discord has not yet confirmed {role}. "
            "Upcard will keep trying: you will get the role, or a full refund.",
            price=price,
            role=role,
        )
    if outcome.refunded is None:
        if not outcome.theirs:  # they deleted their data meanwhile
            return problems.refusal(RoleRefusal(Reason.NOT_THEIRS, offer.role_id))
        if outcome.until is None:
            return _("{role} is yours for good. You paid {price}.", role=role, price=price)
        end = text.timestamp(outcome.until, "f")
        return _(
            "{role} is yours until {date}. You paid {price}.", role=role, date=end, price=price
        )
    why = problems.refusal(RoleRefusal(outcome.problem or Reason.GIVEN_BY_ANOTHER, offer.role_id))
    if outcome.refunded == 0:
        return f"{why} " + _("A new season has reset your balance, so there is nothing to refund.")
    return f"{why} " + _("You have been refunded {price}.", price=price)


def restored(role_id: int, outcome: Outcome) -> str:
    if outcome.problem:
        return problems.problem(outcome.problem, role_id)
    if outcome.done:
        return _("You have {role} again, at no charge.", role=mention(role_id))
    return _(
        "Discord has not yet confirmed {role}. Upcard will keep trying.", role=mention(role_id)
    )


def refused(refusal: RoleRefusal) -> str:
    words = problems.refusal(refusal)
    return words if refusal.why is Reason.PENDING else f"{words} {_NOT_CHARGED()}"


def result(words: Words) -> Screen:
    return layout.screen(words, row(button(_("Back to the shop"), Id("shop"))))


def _state(
    stock: Stock, role_id: int, found: Problem | None, has: bool, for_admin: bool
) -> tuple[str, Component | None]:
    """How a role stands for this member, and the button for what they can do about it."""
    held, offer = stock.held.get(role_id), stock.offers.get(role_id)
    if held and held.charge is not None:
        return _("You have paid. You will get the role, or a full refund."), None
    theirs = held is not None and held.wanted(stock.now)
    status = ""
    if held and held.paid_up(stock.now):
        end = held.until and text.timestamp(held.until, "f")
        status = _("It is yours until {date}.", date=end) if end else _("It is yours for good.")
    elif theirs:
        status = _("You are the champion.")
    if found:
        if found.cause is Cause.NO_PERMISSION:  # this is in the heading, once
            return status, None
        detailed = for_admin and found.cause is not Cause.HIDDEN_CHANNEL  # the heading has it
        return f"{status} {problems.problem(found, role_id, for_admin=detailed)}".strip(), None
    if theirs and not has:
        return status, button(
            pgettext("button, about a role", "Restore"),
            Id("restore", str(role_id)),
            ButtonStyle.primary,
        )
    if offer is None or (held and held.for_good):
        return status, None
    if has and (held is None or held.joined_ms is None):
        return _("You already have this role."), None
    label = pgettext("button, about a role", "Extend") if theirs else _BUY()
    return status, button(label, Id("quote", str(role_id)))


def _beside(words: str, action: Component) -> Component:
    inside = [{"type": _TEXT, "content": words}]
    return {"type": _SECTION, "components": inside, "accessory": action}
