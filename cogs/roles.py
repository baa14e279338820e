"""/shop, the timer that gives and takes back roles, and Discord's changes to them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.roles import Unreachable
from bot.features.roles.refusals import RoleRefusal
from bot.features.roles.screens import problems
from bot.features.roles.screens import shop as screens
from bot.features.roles.service import Shop
from bot.features.roles.store import holdings
from bot.store.db.timers import Timer
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.role_maker import RoleMaker
from bot.ui.roles import GuildRoles
from cogs import FeatureCog, answers
from cogs.roles_admin import RolesAdmin

_RETRY_SECONDS = 30


class Roles(FeatureCog):
    slow = True  # a purchase waits for Discord

    def __init__(self, bot: Upcard, shop: Shop, maker: RoleMaker) -> None:
        super().__init__(bot)
        self._shop = shop
        self._maker = maker

    def routes(self) -> dict[str, Route]:
        return {
            "shop": lambda reply, to: _show(partial(self._page, to.number), reply),
            "quote": lambda reply, to: self.confirm(reply, partial(self._ask, int(to.scope))),
            "restore": lambda reply, to: _show(partial(self._restore, int(to.scope)), reply),
        }

    @app_commands.command(description=screens.COMMAND)
    @answers
    async def shop(self, reply: Reply) -> None:
        await _show(partial(self._page, 1), reply)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.timers.handle(holdings.JOB, self._deliver, retry_seconds=_RETRY_SECONDS)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _review(self, guild: discord.Guild) -> None:
        with suppress(Unreachable):  # it is reviewed again when it is next available
            await self._shop.review(guild.id)
            await self._maker.delete_unfinished(guild)

    @commands.Cog.listener("on_guild_role_create")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_guild_channel_create")
    async def _review_around(self, changed: discord.Role | discord.abc.GuildChannel) -> None:
        await self._review(changed.guild)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._review(after.guild)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self._review(after.guild)

    async def _deliver(self, timer: Timer) -> None:
        if await self.bot.timers.clock.has_reached(timer.due):  # or a false date would end roles
            await self._shop.delivery.run(timer)

    async def _page(self, number: int, reply: Reply) -> Screen:
        shown = await self._shop.display(reply.guild_id, reply.member)
        has = {role.id for role in getattr(reply.interaction.user, "roles", ())}
        for_admin = reply.interaction.permissions.manage_guild
        return screens.shop(shown, has, number, for_admin=for_admin)

    async def _ask(self, role_id: int, reply: Reply) -> Proposal | Words:
        try:
            quote = await self._shop.quote(reply.guild_id, reply.member, role_id)
        except RoleRefusal as refusal:
            return screens.refused(refusal)
        except Unreachable:
            return problems.UNREACHABLE

        async def buy(reply: Reply) -> Screen:
            outcome = await self._shop.buy(reply.guild_id, reply.member, quote)
            return screens.bought(quote.offer, outcome)

        return screens.question(quote, now()), partial(_show, buy)

    async def _restore(self, role_id: int, reply: Reply) -> Screen:
        key = holdings.Key(reply.guild_id, reply.member.user_id, role_id)
        return screens.restored(role_id, await self._shop.restore(key))


async def _show(step: Callable[[Reply], Awaitable[Screen]], reply: Reply) -> None:
    try:
        screen = await step(reply)
    except RoleRefusal as refusal:
        screen = screens.result(screens.refused(refusal))
    except Unreachable:
        screen = screens.result(problems.UNREACHABLE)
    await reply.replace(screen)


async def setup(bot: Upcard) -> None:
    shop = Shop(bot.registry, GuildRoles(bot, bot.guild_settings.of))
    maker = RoleMaker(bot, bot.guild_settings.of)
    await bot.add_cog(Roles(bot, shop, maker))
    await bot.add_cog(RolesAdmin(bot, shop, maker))
