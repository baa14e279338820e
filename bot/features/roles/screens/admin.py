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
from bot.ui.roles import Reach
from bot.ui.text import currency, refusals

COMMANDS = {
    "shop": "Choose the roles that /shop sells.",
    "add": "Sell a role for chips, or change its price or length.",
    "remove": "Stop selling a role. Those who bought it keep it.",
    "champion": "Name the role that moves to each new winner.",
}
OPTIONS = {
    "role": "A role with no moderation or management permissions.",
    "price": "In chips, such as 5000 or 2.5k.",
    "days": "How long it lasts. Leave this out to sell it for good.",
    "listed": "The role to stop selling.",
    "title": "Whose role it is.",
    "champions": "A role with no moderation or management permissions. Leave it out to have none.",
}
TITLES = {"tournament": "The tournament's winner", "season": "The season's winner"}
NO_ROLE = {
    "tournament": "The tournament's winner gets no role.",
    "season": "The season's winner gets no role.",
}
_MOST_NAMED = 5
_WARNING = (
    "**Roles are for show.** Discord's policy forbids tying chips to anything of real value. "
    "This role must not bring money, Nitro, paid access, a prize or a chance of one."
)
_OTHER_BOTS = "-# Upcard cannot see what other bots let this role do, so check that yourself."
_ASK_TO_NAME = {
    "tournament": "Give {role} to each tournament's winner?",
    "season": "Give {role} to each season's winner?",
}
_HOW_IT_MOVES = (
    "The latest winner gets it now, and keeps it until the next. Those who tie share it."
)
_NAMED = {
    "tournament": "{role} now goes to each tournament's winner.",
    "season": "{role} now goes to each season's winner.",
}
_ASK_TO_CLEAR = {
    "tournament": "The tournament's winner gets {role}. Stop giving it, and take it back?",
    "season": "The season's winner gets {role}. Stop giving it, and take it back?",
}


def bad_price(error: BadAmount | None = None) -> str:
    limits = f"A price runs from 1 to {currency.amount(MOST_CHIPS * CHIP)}."
    return f"{refusals.bad_amount(error)} {limits}" if error else limits


def ask_to_list(offer: Offer, reach: Reach) -> Screen:
    target = Id("sell", f"{offer.role_id}_{offer.days or 0}", offer.price)
    return _ask(f"Sell {mention(offer.role_id)} in `/shop`?\n{terms(offer)}", reach, "Sell", target)


def offered(target: Id) -> Offer:
    """The terms that a question showed, from its button."""
    role_id, days = map(int, target.scope.split("_"))
    return Offer(role_id, target.number, days or None)


def listed(offer: Offer) -> Screen:
    return layout.screen(f"{mention(offer.role_id)} is now in `/shop`.\n{terms(offer)}")


def delisted(role_id: int) -> str:
    return (
        f"{mention(role_id)} is no longer sold. Its holders keep it for the time that they bought."
    )


def ask_to_name(title: Title, role_id: int, reach: Reach) -> Screen:
    words = f"{_ASK_TO_NAME[title].format(role=mention(role_id))}\n{_HOW_IT_MOVES}"
    return _ask(words, reach, "Give it", Id("champion", f"{title}_{role_id}"))


def ask_to_clear(title: Title, role_id: int) -> Screen:
    words = _ASK_TO_CLEAR[title].format(role=mention(role_id))
    return layout.confirm(words, "Take it back", Id("champion", f"{title}_0"))


def named(title: Title, role_id: int) -> Screen:
    return layout.screen(_NAMED[title].format(role=mention(role_id)) if role_id else NO_ROLE[title])


def _ask(words: str, reach: Reach, label: str, target: Id) -> Screen:
    notes = [_WARNING]
    if reach.opens:
        channels = _some([f"<#{each}>" for each in reach.opens])
        notes.append(f"It lets its holders see these channels: {channels}")
    if reach.outranks:
        roles = _some([mention(each) for each in reach.outranks])
        notes.append(f"These roles are below it, so they cannot moderate its holders: {roles}")
    return layout.screen(
        words,
        layout.box(*notes, _OTHER_BOTS, colour=layout.GOLD),
        row(button("Cancel", Id("cancel")), button(label, target, ButtonStyle.primary)),
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
