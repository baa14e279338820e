"""/shop, the timer that gives and takes back roles, and Discord's changes to them."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.roles import Unreachable
from bot.features.roles.screens import shop as screens
from bot.features.roles.service import Shop
from bot.features.roles.store import holdings, sales
from bot.store.db.timers import Timer
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.role_maker import RoleMaker
from bot.ui.roles import GuildRoles
from cogs import answers
from cogs.roles_admin import RolesAdmin, RolesCog

_RETRY_SECONDS = 30


class Roles(RolesCog):
    slow = True  # a purchase waits for Discord
    refused = staticmethod(screens.refused)

    def routes(self) -> dict[str, Route]:
        return {
            "shop": lambda reply, to: self._page(reply, to.number),
            "quote": lambda reply, to: self.confirm(reply, partial(self._ask, int(to.scope))),
            "restore": self._restore,
        }

    @app_commands.command(description=screens.COMMAND)
    @answers
    async def shop(self, reply: Reply) -> None:
        await self._page(reply, 1)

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

    async def _page(self, reply: Reply, number: int) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        stock = await self.bot.database.read(sales.stock, guild, reply.member)
        problems = self._shop.problems(guild.id, stock.named)
        has = {role.id for role in getattr(reply.interaction.user, "roles", ())}
        for_admin = reply.interaction.permissions.manage_guild
        await reply.replace(screens.shop(stock, problems, has, number, for_admin=for_admin))

    async def _ask(self, role_id: int, reply: Reply) -> Proposal:
        quote = await self._shop.quote(reply.guild_id, reply.member, role_id)

        async def buy(reply: Reply) -> None:
            outcome = await self._shop.buy(reply.guild_id, reply.member, quote)
            await reply.replace(screens.result(screens.bought(quote.offer, outcome)))

        return screens.question(quote, now()), buy

    async def _restore(self, reply: Reply, target: Id) -> None:
        key = holdings.Key(reply.guild_id, reply.member.user_id, int(target.scope))
        outcome = await self._shop.restore(key)
        await reply.replace(screens.result(screens.restored(key.role_id, outcome)))


async def setup(bot: Upcard) -> None:
    roles, maker = GuildRoles(bot, bot.guild_settings.of), RoleMaker(bot, bot.guild_settings.of)
    shop = Shop(bot.registry, roles)
    for cog in (Roles, RolesAdmin):
        await bot.add_cog(cog(bot, shop, roles, maker))
