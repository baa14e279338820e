"""Why a role cannot be named, bought or given."""

from bot.core.roles import Cause, Problem
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store.listings import MOST_LISTED
from bot.ui.language import N_, _, ngettext
from bot.ui.roles import PERMISSION_NAMES
from bot.ui.text import currency

UNREACHABLE = N_("Discord did not answer about roles, so nothing was changed. Try again shortly.")
_MOST_NAMED = 3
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
}


def mention(role_id: int) -> str:
    """A role in its own name and colour. None of our messages pings."""
    return f"<@&{role_id}>"


def problem(found: Problem, role_id: int, *, for_admin: bool = False) -> str:
    """Only an admin is told which permissions, and in which channel: it may be a private one."""
    words = _CAUSES[found.cause](role=mention(role_id))
    if not (for_admin and found.permissions):
        return words
    names = ", ".join(f"**{PERMISSION_NAMES[name]()}**" for name in found.permissions[:_MOST_NAMED])
    if len(found.permissions) > _MOST_NAMED:
        names += ", …"
    if found.channel_id:
        channel = f"<#{found.channel_id}>"
        # Translators: "it" is a role.
        return (
            words
            + " "
            + _("In {channel} it has: {permissions}", channel=channel, permissions=names)
        )
    # Translators: "it" is a role.
    return words + " " + _("It has: {permissions}", permissions=names)


def refusal(refused: RoleRefusal, *, for_admin: bool = False) -> str:
    if isinstance(refused.why, Problem):
        return problem(refused.why, refused.role_id, for_admin=for_admin)
    if refused.why is Reason.SHOP_FULL:
        return ngettext(
            "The shop has room for {count} role. Take one out with `/casino shop remove` first.",
            "The shop has room for {count} roles. Take one out with `/casino shop remove` first.",
            MOST_LISTED,
        )
    amounts = {name: currency.amount(cents) for name, cents in refused.amounts.items()}
    return _REASONS[refused.why](role=mention(refused.role_id), **amounts)
