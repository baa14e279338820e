"""Gives and takes roles in Discord, and checks that none of them is a way to power."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord
import structlog

from bot.core.roles import Cause, Origin, Problem, Unreachable
from bot.store.guilds.settings import GuildSettings
from bot.ui import audience
from bot.ui.interactions.discord_errors import (
    DISCORD_ERRORS,
    PLACE_GONE,
    code_of,
    describe,
    may_pass,
)
from bot.ui.language import N_, NP_

log = structlog.get_logger()
_T = TypeVar("_T")

# Each permission under discord.py's name, with the one that Discord shows.
_POWERS = {
    "administrator": NP_("Discord permission", "Administrator"),
    "manage_guild": NP_("Discord permission", "Manage Server"),
    "manage_roles": NP_("Discord permission", "Manage Roles"),
    "manage_channels": NP_("Discord permission", "Manage Channels"),
    "manage_messages": NP_("Discord permission", "Manage Messages"),
    "manage_threads": NP_("Discord permission", "Manage Threads"),
    "manage_webhooks": NP_("Discord permission", "Manage Webhooks"),
    "manage_nicknames": NP_("Discord permission", "Manage Nicknames"),
    "manage_expressions": NP_("Discord permission", "Manage Expressions"),
    "manage_events": NP_("Discord permission", "Manage Events"),
    "kick_members": NP_("Discord permission", "Kick Members"),
    "ban_members": NP_("Discord permission", "Ban Members"),
    "moderate_members": NP_("Discord permission", "Timeout Members"),
    "mute_members": NP_("Discord permission", "Mute Members"),
    "deafen_members": NP_("Discord permission", "Deafen Members"),
    "move_members": NP_("Discord permission", "Move Members"),
    "view_audit_log": NP_("Discord permission", "View Audit Log"),
    "view_guild_insights": NP_("Discord permission", "View Server Insights"),
    "view_creator_monetization_analytics": NP_(
        "Discord permission", "View Server Subscription Insights"
    ),
}
# Some guilds give these to everyone, and a role that has them too adds nothing there.
_PRIVILEGES = {
    "mention_everyone": NP_("Discord permission", "Mention Everyone"),
    "pin_messages": NP_("Discord permission", "Pin Messages"),
    "bypass_slowmode": NP_("Discord permission", "Bypass Slowmode"),
    "priority_speaker": NP_("Discord permission", "Priority Speaker"),
    "create_expressions": NP_("Discord permission", "Create Expressions"),
    "create_events": NP_("Discord permission", "Create Events"),
}
PERMISSION_NAMES = _POWERS | _PRIVILEGES
_MODERATING = discord.Permissions(kick_members=True, ban_members=True, moderate_members=True)
_MEMBER_GONE = (10007, 10013)
_REFUSALS = {
    10011: Cause.DELETED,
    30005: Cause.TOO_MANY_ROLES,
    60003: Cause.TWO_FACTOR,
    **dict.fromkeys(_MEMBER_GONE, Cause.MEMBER_GONE),
}
# Translators: the reason in Discord's audit log for giving a role.
_GIVEN = N_("Bought or won in Upcard")
# Translators: the reason in Discord's audit log for taking a role back.
_TAKEN = N_("Its time in Upcard has ended")


class Reach(NamedTuple):
    """What a role does that is allowed, but that an admin should know before naming it."""

    opens: list[int]  # the channels that it lets its holders see
    outranks: list[int]  # the moderators' roles below it


class _Member:
    def __init__(self, member: discord.Member, settings: GuildSettings) -> None:
        self._member = member
        self._settings = settings
        self.joined_ms = round(member.joined_at.timestamp() * 1000) if member.joined_at else 0

    def has(self, role_id: int) -> bool:
        return self._member.get_role(role_id) is not None

    async def change(self, role_id: int, *, giving: bool) -> Problem | None:
        with audience.posting(self._settings):
            reason = _GIVEN() if giving else _TAKEN()
        request = self._member.add_roles if giving else self._member.remove_roles
        return await answer_to(request(discord.Object(role_id), reason=reason))


class GuildRoles:
    """``bot.core.roles.Roles`` for Discord. The gateway keeps roles and channels current."""

    def __init__(
        self, client: discord.AutoShardedClient, settings_of: Callable[[int], GuildSettings]
    ) -> None:
        self._client = client
        self._settings_of = settings_of

    def problem_giving(self, guild_id: int, role_id: int, origin: Origin) -> Problem | None:
        guild = cached_guild(self._client, guild_id)
        if (role := guild.get_role(role_id)) is None:
            return Problem(Cause.DELETED)
        if problem := _power(role):
            return problem
        if (admins := guild.get_role(origin.below or 0)) and role >= admins:
            return Problem(Cause.MOVED_ABOVE_ADMIN)
        return out_of_reach(role) or (None if origin.made else _hidden_channel(guild))

    def problem_taking(self, guild_id: int, role_id: int) -> Problem | None:
        role = cached_guild(self._client, guild_id).get_role(role_id)
        return out_of_reach(role) if role else Problem(Cause.DELETED)

    def problem_naming(self, admin: discord.Member, role_id: int, *, made: bool) -> Problem | None:
        """Why this admin may not have the bot give a role. They must be able to give it too."""
        problem = self.problem_giving(admin.guild.id, role_id, Origin(rank_of(admin), made))
        if not admin.guild_permissions.manage_roles:
            return Problem(Cause.ADMIN_LACKS_PERMISSION)
        too_high = problem and problem.cause is Cause.MOVED_ABOVE_ADMIN
        return Problem(Cause.ABOVE_ADMIN) if too_high else problem

    def reach(self, guild_id: int, role_id: int) -> Reach:
        guild = cached_guild(self._client, guild_id)
        if (role := guild.get_role(role_id)) is None:
            return Reach([], [])
        opens = [each.id for each in guild.channels if each.overwrites_for(role).view_channel]
        outranks = [
            each.id
            for each in guild.roles
            if each < role and (each.permissions.administrator or each.permissions & _MODERATING)
        ]
        return Reach(opens, outranks)

    async def member(self, guild_id: int, user_id: int) -> _Member | None:
        try:
            member = await cached_guild(self._client, guild_id).fetch_member(user_id)
        except DISCORD_ERRORS as error:
            if code_of(error) in _MEMBER_GONE:
                return None
            log.warning("A member's roles could not be read", error=describe(error))
            raise Unreachable from None
        return _Member(member, self._settings_of(guild_id))


def cached_guild(client: discord.AutoShardedClient, guild_id: int) -> discord.Guild:
    """The guild, unless what is cached of it may be missing or out of date."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable or not guild.me:
        raise Unreachable
    if (shard := client.get_shard(guild.shard_id)) and shard.is_closed():
        raise Unreachable
    return guild


def rank_of(admin: discord.Member) -> int | None:
    """The role that an admin can give only those below. The guild's owner has no such limit."""
    return None if admin.id == admin.guild.owner_id else admin.top_role.id


def _power(role: discord.Role) -> Problem | None:
    if role.is_default():
        return Problem(Cause.EVERYONE)
    if role.managed:
        return Problem(Cause.MANAGED)
    common = _held(role.guild.default_role.permissions)
    if held := [name for name in _held(role.permissions) if name in _POWERS or name not in common]:
        return Problem(Cause.POWERFUL, tuple(held))
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        if allowed.value and (held := _held(allowed)):
            return Problem(Cause.POWERFUL_IN_CHANNEL, tuple(held), channel.id)
    return None


def _hidden_channel(guild: discord.Guild) -> Problem | None:
    """Discord hides the overwrites of a channel that the bot cannot view, so any may give power."""
    for channel in guild.channels:
        # The name covers the moment between gaining access and being sent the real channel.
        if channel.name == "___hidden___" or not channel.permissions_for(guild.me).view_channel:
            return Problem(Cause.HIDDEN_CHANNEL, channel_id=channel.id)
    return None


def _held(permissions: discord.Permissions) -> list[str]:
    return [name for name in PERMISSION_NAMES if getattr(permissions, name)]


def out_of_reach(role: discord.Role) -> Problem | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return Problem(Cause.NO_PERMISSION)
    if role.managed:
        return Problem(Cause.MANAGED)
    return None if role.is_assignable() else Problem(Cause.ABOVE_BOT)


async def answer_to(request: Awaitable[_T]) -> _T | Problem:
    """A request's result, or why Discord said no. Raises Unreachable if it said neither."""
    try:
        return await request
    except DISCORD_ERRORS as error:
        log.warning("A role was not changed", error=describe(error))
        if may_pass(error) or code_of(error) in PLACE_GONE:
            raise Unreachable from None
        return Problem(_REFUSALS.get(code_of(error) or 0, Cause.REFUSED))
