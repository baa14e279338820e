"""Why a role cannot be named, bought or given."""

from collections.abc import Mapping

from bot.core.roles import Cause, NewRole, Problem
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store.listings import MOST_LISTED
from bot.ui import text
from bot.ui.language import N_, _, ngettext
from bot.ui.roles import PERMISSION_NAMES
from bot.ui.text import currency

UNREACHABLE = N_("Discord did not answer about roles, so nothing was changed. Try again shortly.")
_CAUSES = {
    Cause.DELETED: N_("That role has been deleted."),
    Cause.EVERYONE: N_("Everyone has that role already."),
    Cause.MANAGED: N_("{role} is managed by Discord or by an app, so nobody else can give it."),
    Cause.POWERFUL: N_(
        "{role} has moderation or management permissions, so Upcard will not give it."
    ),
    Cause.POWERFUL_IN_CHANNEL: N_(
        "{role} has moderation or management permissions in a channel, so Upcard will not give it."
    ),
    Cause.HIDDEN_CHANNEL: N_(
        "{role} is paused, because Upcard cannot see what it allows in private channels."
    ),
    Cause.ADMIN_LACKS_PERMISSION: N_(
        "You could not give {role} yourself, because you lack the **Manage Roles** permission."
    ),
    Cause.ABOVE_ADMIN: N_(
        "You could not give {role} yourself, because it is not below your highest role."
    ),
    Cause.MOVED_ABOVE_ADMIN: N_(
        "{role} has been moved above the admin who named it. "
        "An admin who can give it must name it again."
    ),
    Cause.NO_PERMISSION: N_(
        "Upcard needs the **Manage Roles** permission to give or take {role}. "
        "An admin can add it to Upcard's role, under Server Settings, Roles."
    ),
    Cause.ABOVE_BOT: N_(
        "{role} is not below Upcard's highest role. "
        "An admin can drag it lower, under Server Settings, Roles."
    ),
    Cause.TWO_FACTOR: N_(
        "This server requires two-factor authentication to manage roles, "
        "and the bot's owner has not turned it on."
    ),
    Cause.TOO_MANY_ROLES: N_(
        "This server has as many roles as Discord allows, so {role} was not made. Delete one first."
    ),
    Cause.MEMBER_GONE: N_("You are no longer in this server."),
    Cause.REFUSED: N_(
        "Discord would not let Upcard give or take {role}. "
        "Upcard needs the **Manage Roles** permission, and a role of its own above that one."
    ),
    Cause.NO_ANSWER: N_("Discord kept failing to give {role}."),
}
_REASONS = {
    Reason.NOT_LISTED: N_("{role} is not in the shop."),
    Reason.OFFER_CHANGED: N_("An admin has just changed the price or the length of {role}."),
    Reason.BOUGHT_SINCE: N_("You have already bought {role} since you were asked."),
    Reason.OWNED: N_("{role} is already yours for good."),
    Reason.LONGEST_HELD: N_("{role} is yours for over ten years, which is as far as it extends."),
    Reason.GIVEN_BY_ANOTHER: N_("Someone else gave you {role}, so Upcard will not sell it to you."),
    Reason.PENDING: N_("You have already paid for {role}. You will get it, or a full refund."),
    Reason.TOO_FEW_CHIPS: N_("{role} costs {price}, and you have {free} to spend."),
    Reason.NOT_THEIRS: N_("{role} is no longer yours."),
    Reason.IS_CHAMPIONS: N_("{role} is a champion's role, so it cannot also be sold."),
    Reason.IS_SOLD: N_(
        "{role} is in the shop, so it cannot also be a champion's. "
        "Take it out with `/casino shop remove` first."
    ),
    Reason.ROLE_OR_NAME: N_(
        "Give either a `name` and any `colour`, for Upcard to make the role, "
        "or an existing `role` alone."
    ),
    Reason.BAD_COLOUR: N_(
        "That colour was not understood. Type its English name, such as `gold` or `dark red`, "
        "or a code such as `#ffd700`."
    ),
    Reason.NOT_MADE: N_(
        "Discord did not answer, so the role is not in use yet. "
        "Run the command again: it will not be made twice."
    ),
}
HOW_TO_REPLACE = N_(
    "To replace a paused role, have Upcard make one: run `/casino shop add` or `/casino champion` "
    "with a `name` and a `colour`. Then take the old one off sale with `/casino shop remove`. "
    "Those who bought it keep it."
)


def mention(role: int | NewRole) -> str:
    """A role in its own name and colour, or a new one's name. None of our messages pings."""
    return f"**{text.inline(role.name)}**" if isinstance(role, NewRole) else f"<@&{role}>"


def some(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


def problem(found: Problem, role: int | NewRole, *, for_admin: bool = False) -> str:
    """Only an admin is told which permissions, and in which channel: it may be a private one."""
    words = _CAUSES[found.cause](role=mention(role))
    if for_admin and found.cause is Cause.HIDDEN_CHANNEL:
        return f"{words} {HOW_TO_REPLACE()}"
    if not (for_admin and found.permissions):
        return words
    names = some([f"**{PERMISSION_NAMES[name]()}**" for name in found.permissions], 3)
    if found.channel_id:
        where = text.channel(found.channel_id)
        # Translators: "it" is a role.
        return f"{words} " + _(
            "In {channel} it has: {permissions}", channel=where, permissions=names
        )
    # Translators: "it" is a role.
    return words + " " + _("It has: {permissions}", permissions=names)


def checked(found: Mapping[int, Problem]) -> str:
    """The line in /casino check. It gives one cause, to fit in the message with the rest."""
    if not found:
        return "✅ " + _("Can give every role that is sold or awarded.")
    first = min(found, key=lambda role_id: found[role_id].cause is not Cause.NO_PERMISSION)
    words = "❌ " + problem(found[first], first, for_admin=True)
    if others := [mention(role_id) for role_id in found if role_id != first]:
        more = _("These cannot be given either, as `/shop` explains: {roles}", roles=some(others))
        return f"{words}\n{more}"
    return words


def refusal(refused: RoleRefusal, *, for_admin: bool = False) -> str:
    if isinstance(refused.why, Problem):
        return problem(refused.why, refused.role, for_admin=for_admin)
    if refused.why is Reason.SHOP_FULL:
        return ngettext(
            "The shop has room for {count} role. Take one out with `/casino shop remove` first.",
            "The shop has room for {count} roles. Take one out with `/casino shop remove` first.",
            MOST_LISTED,
        )
    amounts = {name: currency.amount(cents) for name, cents in refused.amounts.items()}
    return _REASONS[refused.why](role=mention(refused.role), **amounts)
