"""/shop, and the timer that gives and takes back roles."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.roles import Unreachable
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.screens import problems
from bot.features.roles.screens import shop as screens
from bot.features.roles.service import Shop
from bot.features.roles.store import holdings, listings
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.roles import GuildRoles
from cogs import FeatureCog
from cogs.roles_admin import RolesAdmin

_RETRY_SECONDS = 30
_Step = Callable[[Reply, Id], Awaitable[Screen]]


class Roles(FeatureCog):
    slow = True  # a purchase waits for Discord

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._shop = Shop(bot.registry, GuildRoles(bot, bot.guild_settings.of), bot.timers.wake)

    def routes(self) -> dict[str, Route]:
        steps = {"shop": self._page, "quote": self._ask, "buy": self._buy, "restore": self._restore}
        return {verb: partial(_show, step) for verb, step in steps.items()}

    @app_commands.command(description=screens.COMMAND)
    async def shop(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, lambda reply: _show(self._page, reply, Id("shop")))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.timers.handle(holdings.JOB, self._shop.delivery.run, retry_seconds=_RETRY_SECONDS)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        guild = self.bot.guild_settings.today(role.guild.id)
        await self.bot.database.write(listings.forget_deleted, guild, [role.id])
        self.bot.timers.wake()

    async def _page(self, reply: Reply, target: Id) -> Screen:
        shown = await self._shop.display(reply.guild_id, reply.member)
        has = {role.id for role in getattr(reply.interaction.user, "roles", ())}
        for_admin = reply.interaction.permissions.manage_guild
        return screens.shop(shown, has, target.number, for_admin=for_admin)

    async def _ask(self, reply: Reply, target: Id) -> Screen:
        quote = await self._shop.quote(reply.guild_id, reply.member, int(target.scope))
        return screens.question(quote, now())

    async def _buy(self, reply: Reply, target: Id) -> Screen:
        agreed = screens.agreed(target)
        try:
            outcome = await self._shop.buy(reply.guild_id, reply.member, agreed)
        except RoleRefusal as refusal:
            if refusal.why is not Reason.OFFER_CHANGED:
                raise
            quote = await self._shop.quote(reply.guild_id, reply.member, refusal.role_id)
            return screens.question(quote, now(), refusal)
        return screens.bought(agreed.offer, outcome)

    async def _restore(self, reply: Reply, target: Id) -> Screen:
        key = holdings.Key(reply.guild_id, reply.member.user_id, int(target.scope))
        return screens.restored(key.role_id, await self._shop.restore(key))


async def _show(step: _Step, reply: Reply, target: Id) -> None:
    try:
        screen = await step(reply, target)
    except RoleRefusal as refusal:
        screen = screens.refused(refusal)
    except Unreachable:
        screen = screens.result(problems.UNREACHABLE)
    await reply.replace(screen)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Roles(bot))
    await bot.add_cog(RolesAdmin(bot))
