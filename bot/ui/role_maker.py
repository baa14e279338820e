"""Makes roles in Discord, with no permissions.

A request to make a role can take effect with no answer, or twice when discord.py repeats it. So a
role is made under a temporary name, and renamed once its id is stored. Any that is left with the
temporary name can then be deleted.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from weakref import WeakValueDictionary

import discord

from bot.core.roles import Cause, NewRole, Problem
from bot.store.guilds.settings import GuildSettings
from bot.ui import audience
from bot.ui.language import N_
from bot.ui.roles import answer_to, cached_guild, out_of_reach

_GATEWAY_SECONDS = 10
# Translators: the reason in Discord's audit log for making a role.
_MADE = N_("To be bought or won in Upcard")


class RoleMaker:
    """Its methods raise Unreachable when Discord gives no clear answer."""

    def __init__(
        self, client: discord.AutoShardedClient, settings_of: Callable[[int], GuildSettings]
    ) -> None:
        self._client = client
        self._settings_of = settings_of
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def problem_making(self, admin: discord.Member) -> Problem | None:
        """A new role lies just above @everyone, so giving it takes a role of one's own."""
        guild = cached_guild(self._client, admin.guild.id)
        if admin.id != guild.owner_id and not _can_give_lowest(admin):
            return Problem(Cause.ADMIN_LACKS_PERMISSION)
        return None if _can_give_lowest(guild.me) else Problem(Cause.NO_PERMISSION)

    def named(self, guild_id: int, name: str) -> set[int]:
        roles = cached_guild(self._client, guild_id).roles
        return {role.id for role in roles if role.name.casefold() == name.casefold()}

    async def make(
        self,
        guild_id: int,
        new: NewRole,
        stored: Callable[[], Awaitable[Collection[int]]],
        store: Callable[[int], Awaitable[object]],
    ) -> int | Problem:
        """Give the id of the bot's role with this name, which is made unless it is ``stored``."""
        async with self._lock(guild_id):
            made = await stored()
            guild = cached_guild(self._client, guild_id)
            role = guild.get_role(min(self.named(guild_id, new.name) & set(made), default=0))
            with audience.posting(self._settings_of(guild_id)):
                reason = _MADE()
            if role is None:
                return await answer_to(self._create(guild, new, reason, store))
            if new.colour not in (None, role.colour.value):
                edited = await answer_to(role.edit(colour=new.colour or 0, reason=reason))
                if isinstance(edited, Problem):
                    return edited
            return role.id

    async def delete_unfinished(self, guild: discord.Guild) -> None:
        async with self._lock(guild.id):
            for role in guild.roles:
                if role.name == _temporary_name(guild) and not out_of_reach(role):
                    await answer_to(role.delete())

    async def _create(
        self,
        guild: discord.Guild,
        new: NewRole,
        reason: str,
        store: Callable[[int], Awaitable[object]],
    ) -> int:
        temporary = _temporary_name(guild)
        role = await guild.create_role(
            name=temporary,
            colour=new.colour or 0,
            permissions=discord.Permissions.none(),
            reason=reason,
        )
        await store(role.id)
        await role.edit(name=new.name, reason=reason)
        # The gateway can lag behind the answer, and until then the role would look deleted.
        async with asyncio.timeout(_GATEWAY_SECONDS):
            while (cached := guild.get_role(role.id)) is None or cached.name == temporary:
                await self._client.wait_for("guild_role_update")
        return role.id

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())


def _temporary_name(guild: discord.Guild) -> str:
    return f"unfinished-{guild.me.id}"


def _can_give_lowest(member: discord.Member) -> bool:
    return member.guild_permissions.manage_roles and not member.top_role.is_default()
