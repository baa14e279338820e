"""/casino shop and /casino champion."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from blackjack.money import CHIP
from bot.client import Upcard
from bot.core.amounts import BadAmount, read_figure
from bot.core.roles import Unreachable
from bot.features.roles.refusals import RoleRefusal
from bot.features.roles.screens import admin as screens
from bot.features.roles.screens import problems
from bot.features.roles.store import champions, listings
from bot.store.guilds.settings import MOST_CHIPS, Guild
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.roles import GuildRoles, rank_of
from cogs import AdminCog, choices


class RolesAdmin(AdminCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._roles = GuildRoles(bot, bot.guild_settings.of)

    def admin_routes(self) -> dict[str, Route]:
        return {
            "sell": lambda reply, target: _show(partial(self._list, target), reply),
            "champion": lambda reply, target: _show(partial(self._name, target), reply),
        }

    async def cog_load(self) -> None:
        casino, described = self.casino_group, screens.COMMANDS
        shop = app_commands.Group(name="shop", description=described["shop"], parent=casino)
        shop.command(name="add", description=described["add"])(self.add)
        shop.command(name="remove", description=described["remove"])(self.remove)
        casino.command(name="champion", description=described["champion"])(self.champion)

    @app_commands.describe(**{name: screens.OPTIONS[name] for name in ("role", "price", "days")})
    async def add(
        self,
        interaction: discord.Interaction,
        role: discord.Role,
        price: str,
        days: app_commands.Range[int, 1, listings.MOST_DAYS] | None = None,
    ) -> None:
        async def ask(reply: Reply) -> Screen:
            try:
                chips = read_figure(price)
            except BadAmount as error:
                return layout.screen(screens.bad_price(error))
            if not 1 <= chips <= MOST_CHIPS:
                return layout.screen(screens.bad_price())
            self._check(reply, role.id)
            await self._forget_deleted(reply)
            await self.bot.database.read(listings.check_listable, reply.guild_id, role.id)
            reach = self._roles.reach(reply.guild_id, role.id)
            return screens.ask_to_list(listings.Offer(role.id, chips * CHIP, days), reach)

        await self.answer_admin(interaction, partial(_show, ask))

    @app_commands.describe(role=screens.OPTIONS["listed"])
    async def remove(self, interaction: discord.Interaction, role: discord.Role) -> None:
        async def delist(reply: Reply) -> Screen:
            await self.bot.database.write(listings.remove, *self._by(reply), role.id)
            return layout.screen(screens.delisted(role.id))

        await self.answer_admin(interaction, partial(_show, delist))

    @app_commands.describe(title=screens.OPTIONS["title"], role=screens.OPTIONS["champions"])
    @app_commands.choices(title=choices(screens.TITLES.items()))
    async def champion(
        self, interaction: discord.Interaction, title: str, role: discord.Role | None = None
    ) -> None:
        async def ask(reply: Reply) -> Screen:
            chosen, read = champions.TITLES[title], self.bot.database.read
            if role is None:
                await self._forget_deleted(reply)
                if named := (await read(champions.roles, reply.guild_id)).get(chosen):
                    return screens.ask_to_clear(chosen, named.role_id)
                return screens.named(chosen, 0)
            self._check(reply, role.id)
            await read(champions.check_nameable, reply.guild_id, role.id)
            return screens.ask_to_name(chosen, role.id, self._roles.reach(reply.guild_id, role.id))

        await self.answer_admin(interaction, partial(_show, ask))

    async def _list(self, target: Id, reply: Reply) -> Screen:
        offer = screens.offered(target)
        below = self._check(reply, offer.role_id)
        await self.bot.database.write(listings.add, *self._by(reply), offer, below)
        return screens.listed(offer)

    async def _name(self, target: Id, reply: Reply) -> Screen:
        name, _, number = target.scope.partition("_")
        title, role_id = champions.TITLES[name], int(number)
        if role_id:
            role = champions.ChampionRole(role_id, self._check(reply, role_id))
            await self.bot.database.write(champions.name_role, *self._by(reply), title, role)
        else:
            await self.bot.database.write(champions.clear_role, *self._by(reply), title)
        self.bot.timers.wake()
        return screens.named(title, role_id)

    def _check(self, reply: Reply, role_id: int) -> int | None:
        """Refuse a role that this admin may not name. Gives the role that it must stay below."""
        admin = reply.interaction.user
        assert isinstance(admin, discord.Member)
        if problem := self._roles.problem_naming(admin, role_id):
            raise RoleRefusal(problem, role_id)
        return rank_of(admin)

    async def _forget_deleted(self, reply: Reply) -> None:
        """Catch up on the roles that were deleted while the bot was away."""
        named = await self.bot.database.read(listings.named, reply.guild_id)
        if deleted := named.keys() - self._roles.existing(reply.guild_id):
            guild = self.bot.guild_settings.today(reply.guild_id)
            await self.bot.database.write(listings.forget_deleted, guild, deleted)
            self.bot.timers.wake()

    def _by(self, reply: Reply) -> tuple[Guild, int]:
        return self.bot.guild_settings.today(reply.guild_id), reply.member.user_id


async def _show(step: Callable[[Reply], Awaitable[Screen]], reply: Reply) -> None:
    try:
        screen = await step(reply)
    except RoleRefusal as refusal:
        screen = layout.screen(problems.refusal(refusal, for_admin=True))
    except Unreachable:
        screen = layout.screen(problems.UNREACHABLE)
    await reply.replace(screen)
