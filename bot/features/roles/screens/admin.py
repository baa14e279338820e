"""What /casino shop and /casino champion say."""

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.core.amounts import BadAmount
from bot.features.roles.screens.problems import mention
from bot.features.roles.screens.shop import terms
from bot.features.roles.store.champions import Title
from bot.features.roles.store.listings import Offer
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen, button, row
from bot.ui.language import D_, N_, _, pgettext
from bot.ui.roles import Reach
from bot.ui.text import currency, refusals

COMMANDS = {
    "shop": D_("Choose the roles that /shop sells."),
    "add": D_("Sell a role for chips, or change its price or length."),
    "remove": D_("Stop selling a role. Those who bought it keep it."),
    "champion": D_("Name the role that moves to each new winner."),
}
OPTIONS = {
    "role": D_("A role with no moderation or management permissions."),
    "price": D_("In chips, such as 5000 or 2.5k."),
    "days": D_("How long it lasts. Leave this out to sell it for good."),
    "listed": D_("The role to stop selling."),
    "title": D_("Whose role it is."),
    "champions": D_(
        "A role with no moderation or management permissions. Leave it out to have none."
    ),
}
TITLES = {"tournament": D_("The tournament's winner"), "season": D_("The season's winner")}
NO_ROLE = {
    "tournament": N_("The tournament's winner gets no role."),
    "season": N_("The season's winner gets no role."),
}
_MOST_NAMED = 5
_WARNING = N_(
    "**Roles are for show.** Discord's policy forbids tying chips to anything of real value. "
    "This role must not bring money, Nitro, paid access, a prize or a chance of one."
)
_OTHER_BOTS = N_("Upcard cannot see what other bots let this role do, so check that yourself.")
_ASK_TO_NAME = {
    "tournament": N_("Give {role} to each tournament's winner?"),
    "season": N_("Give {role} to each season's winner?"),
}
_HOW_IT_MOVES = N_(
    "The latest winner gets it now, and keeps it until the next. Those who tie share it."
)
_NAMED = {
    "tournament": N_("{role} now goes to each tournament's winner."),
    "season": N_("{role} now goes to each season's winner."),
}
_ASK_TO_CLEAR = {
    "tournament": N_("The tournament's winner gets {role}. Stop giving it, and take it back?"),
    "season": N_("The season's winner gets {role}. Stop giving it, and take it back?"),
}


def bad_price(error: BadAmount | None = None) -> str:
    limits = _("A price runs from 1 to {amount}.", amount=currency.amount(MOST_CHIPS * CHIP))
    return f"{refusals.bad_amount(error)} {limits}" if error else limits


def ask_to_list(offer: Offer, reach: Reach) -> Screen:
    target = Id("sell", f"{offer.role_id}_{offer.days or 0}", offer.price)
    question = _("Sell {role} in `/shop`?", role=mention(offer.role_id))
    return _ask(f"{question}\n{terms(offer)}", reach, pgettext("button", "Sell"), target)


def offered(target: Id) -> Offer:
    """The terms that a question showed, from its button."""
    role_id, days = map(int, target.scope.split("_"))
    return Offer(role_id, target.number, days or None)


def listed(offer: Offer) -> Screen:
    words = _("{role} is now in `/shop`.", role=mention(offer.role_id))
    return layout.screen(f"{words}\n{terms(offer)}")


def delisted(role_id: int) -> str:
    return _(
        "{role} is no longer sold. Its holders keep it for the time that they bought.",
        role=mention(role_id),
    )


def ask_to_name(title: Title, role_id: int, reach: Reach) -> Screen:
    words = f"{_ASK_TO_NAME[title](role=mention(role_id))}\n{_HOW_IT_MOVES()}"
    return _ask(
        words,
        reach,
        pgettext("button, about a role", "Give it"),
        Id("champion", f"{title}_{role_id}"),
    )


def ask_to_clear(title: Title, role_id: int) -> Screen:
    words = _ASK_TO_CLEAR[title](role=mention(role_id))
    return layout.confirm(
        words, pgettext("button, about a role", "Take it back"), Id("champion", f"{title}_0")
    )


def named(title: Title, role_id: int) -> Screen:
    return layout.screen(_NAMED[title](role=mention(role_id)) if role_id else NO_ROLE[title])


def _ask(words: str, reach: Reach, label: str, target: Id) -> Screen:
    notes = [_WARNING()]
    if reach.opens:
        channels = _some([f"<#{each}>" for each in reach.opens])
        notes.append(_("It lets its holders see these channels: {channels}", channels=channels))
    if reach.outranks:
        roles = _some([mention(each) for each in reach.outranks])
        notes.append(
            _("These roles are below it, so they cannot moderate its holders: {roles}", roles=roles)
        )
    return layout.screen(
        words,
        layout.box(*notes, f"-# {_OTHER_BOTS()}", colour=layout.GOLD),
        row(layout.cancel(), button(label, target, ButtonStyle.primary)),
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
