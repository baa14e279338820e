"""What /casino shop and /casino champion say."""

from typing import NamedTuple

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.core.amounts import BadAmount
from bot.core.roles import Cause, NewRole, Problem
from bot.features.roles.refusals import RoleRefusal
from bot.features.roles.screens import problems
from bot.features.roles.screens.problems import mention, some
from bot.features.roles.screens.shop import terms
from bot.features.roles.store.listings import Offer
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.layout import Question
from bot.ui.language import D_, N_, _, pgettext
from bot.ui.roles import Reach
from bot.ui.text import currency, refusals

COMMANDS = {
    "shop": D_("Choose the roles that /shop sells."),
    "add": D_("Sell a role for chips, or change its price or length."),
    "remove": D_("Stop selling a role. Those who bought it keep it."),
    "champion": D_(
        "Name the role that moves to each new winner. With no role or name, stop giving one."
    ),
}
OPTIONS = {
    "role": D_("An existing role. Give a name instead, and Upcard makes the role."),
    "name": D_("The name of a role for Upcard to make, with no permissions."),
    "colour": D_("The new role's colour: an English name such as gold, or a code such as #ffd700."),
    "price": D_("In chips, such as 5000 or 2.5k."),
    "days": D_("How long it lasts. Leave this out to sell it for good."),
    "listed": D_("The role to stop selling."),
    "title": D_("Whose role it is."),
}
TITLES = {"tournament": D_("The tournament's winner"), "season": D_("The season's winner")}
NO_ROLE = {
    "tournament": N_("The tournament's winner gets no role."),
    "season": N_("The season's winner gets no role."),
}
_WARNING = N_(
    "**Roles are for show.** Discord's policy forbids tying this game to anything of real value. "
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


class Choice(NamedTuple):
    """The role that a question is about."""

    role_id: int  # 0 if it is still to be made
    new: NewRole | None  # what was typed in place of a role
    reach: Reach
    namesakes: list[int]  # other roles with the name that was typed

    @property
    def shown(self) -> str:
        return mention(self.role_id or self.new or 0)


def bad_price(error: BadAmount | None = None) -> str:
    limits = _("A price runs from 1 to {amount}.", amount=currency.amount(MOST_CHIPS * CHIP))
    return f"{refusals.bad_amount(error)} {limits}" if error else limits


def refused(refusal: RoleRefusal) -> str:
    if isinstance(why := refusal.why, Problem) and why.cause is Cause.HIDDEN_CHANNEL:
        return _(
            "Upcard cannot see what {role} allows in private channels such as {channel}, so it "
            "will not give it. Run the command with a `name` and a `colour` in place of `role`, "
            "and Upcard will make a role with no permissions.",
            role=mention(refusal.role),
            channel=text.channel(why.channel_id),
        )
    return problems.refusal(refusal, for_admin=True)


def ask_to_list(choice: Choice, offer: Offer) -> Question:
    question = _("Sell {role} in `/shop`?", role=choice.shown)
    return _ask(f"{question}\n{terms(offer)}", choice, pgettext("button", "Sell"))


def listed(offer: Offer) -> str:
    words = _("{role} is now in `/shop`.", role=mention(offer.role_id))
    return f"{words}\n{terms(offer)}"


def delisted(role_id: int) -> str:
    return _(
        "{role} is no longer sold. Its holders keep it for the time that they bought.",
        role=mention(role_id),
    )


def ask_to_name(title: str, choice: Choice, current: int) -> Question:
    """``current`` is the title's role now, or 0."""
    words = f"{_ASK_TO_NAME[title](role=choice.shown)}\n{_HOW_IT_MOVES()}"
    if current not in (0, choice.role_id):
        words += " " + _("It replaces {role}, which is taken back.", role=mention(current))
    return _ask(words, choice, pgettext("button, about a role", "Give it"))


def ask_to_clear(title: str, role_id: int) -> Question:
    words = _ASK_TO_CLEAR[title](role=mention(role_id))
    return layout.question(words, pgettext("button, about a role", "Take it back"))


def named(title: str, role_id: int) -> str:
    return _NAMED[title](role=mention(role_id)) if role_id else NO_ROLE[title]()


def _ask(words: str, choice: Choice, label: str) -> Question:
    notes, reach = [_WARNING()], choice.reach
    if reach.opens:
        channels = some([text.channel(each) for each in reach.opens])
        notes.append(_("It lets its holders see these channels: {channels}", channels=channels))
    if reach.outranks:
        roles = some([mention(each) for each in reach.outranks])
        notes.append(
            _("These roles are below it, so they cannot moderate its holders: {roles}", roles=roles)
        )
    warnings = layout.box(*notes, f"-# {_OTHER_BOTS()}", colour=layout.GOLD)
    return Question(layout.screen(words, *_changes(choice), warnings), label, ButtonStyle.primary)


def _changes(choice: Choice) -> list[layout.Component]:
    """What agreeing does to the server's roles, in a box of the role's colour."""
    colour, said = choice.new and choice.new.colour, []
    if not choice.role_id:
        said.append(_("Upcard will make this role, with no permissions."))
        if choice.namesakes:
            role = mention(choice.namesakes[0])
            said.append(_("{role} has the same name, and stays as it is.", role=role))
    if colour:
        code = f"`#{colour:06x}`"
        said.append(_("Its colour will be {code}.", code=code))
    return [layout.box(" ".join(said), colour=colour or layout.GREY)] if said else []
