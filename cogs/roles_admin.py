"""/casino shop and /casino champion."""

from collections.abc import Callable

import discord
from discord import app_commands

from blackjack.money import CHIP
from bot.client import Upcard
from bot.core.amounts import BadAmount, read_figure
from bot.core.roles import NewRole, Problem, Unreachable
from bot.features.roles import typed
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.screens import admin as screens
from bot.features.roles.screens import problems
from bot.features.roles.screens.admin import Choice
from bot.features.roles.service import Shop
from bot.features.roles.store import champions, listings
from bot.store.guilds.settings import MOST_CHIPS, Guild
from bot.ui.interactions.confirmations import Ask, Proposal, Work
from bot.ui.interactions.reply import Reply
from bot.ui.language import Words
from bot.ui.role_maker import RoleMaker
from bot.ui.roles import GuildRoles, rank_of
from cogs import AdminCog, FeatureCog, answers, choices

_Name = app_commands.Range[str, 1, typed.LONGEST_NAME]
_Colour = app_commands.Range[str, 1, typed.LONGEST_COLOUR]


def _described(*names: str) -> dict[str, str]:
    return {name: screens.OPTIONS[name] for name in ("role", "name", "colour", *names)}


class RolesCog(FeatureCog):
    """A cog about roles. Each of its commands and clicks says why it was refused."""

    refused: Callable[[RoleRefusal], str]

    def __init__(self, bot: Upcard, shop: Shop, roles: GuildRoles, maker: RoleMaker) -> None:
        super().__init__(bot)
        self._shop = shop
        self._roles = roles
        self._maker = maker

    async def _run(self, work: Work, reply: Reply) -> None:
        try:
            await super()._run(work, reply)
        except RoleRefusal as refusal:
            await reply.tell(self.refused(refusal))
        except Unreachable:
            await reply.tell(problems.UNREACHABLE)


class RolesAdmin(RolesCog, AdminCog):
    refused = staticmethod(screens.refused)

    async def cog_load(self) -> None:
        self.bot.casino_checks.append(self._checked)
        casino, described = self.casino_group, screens.COMMANDS
        shop = app_commands.Group(name="shop", description=described["shop"], parent=casino)
        shop.command(name="add", description=described["add"])(self.add)
        shop.command(name="remove", description=described["remove"])(self.remove)
        casino.command(name="champion", description=described["champion"])(self.champion)

    @app_commands.describe(**_described("price", "days"))
    @answers
    async def add(
        self,
        reply: Reply,
        price: str,
        name: _Name | None = None,
        colour: _Colour | None = None,
        days: app_commands.Range[int, 1, listings.MOST_DAYS] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        async def ask(reply: Reply) -> Proposal | Words:
            choice = await self._choose(reply, role, name, colour)
            try:
                chips = read_figure(price)
            except BadAmount as error:
                return screens.bad_price(error)
            if not 1 <= chips <= MOST_CHIPS:
                return screens.bad_price()
            await self.bot.database.read(listings.check_listable, reply.guild_id, choice.role_id)
            offer = listings.Offer(choice.role_id, chips * CHIP, days)

            async def sell(reply: Reply) -> None:
                sold = offer._replace(role_id=await self._obtain(reply, choice))
                below = rank_of(_admin(reply))
                await self.bot.database.write(listings.add, *self._by(reply), sold, below)
                await reply.tell(screens.listed(sold))

            return screens.ask_to_list(choice, offer), sell

        await self._confirm(reply, ask)

    @app_commands.describe(role=screens.OPTIONS["listed"])
    @answers
    async def remove(self, reply: Reply, role: discord.Role) -> None:
        await self.bot.database.write(listings.remove, *self._by(reply), role.id)
        await reply.tell(screens.delisted(role.id))

    @app_commands.describe(**_described("title"))
    @app_commands.choices(title=choices(screens.TITLES.items()))
    @answers
    async def champion(
        self,
        reply: Reply,
        title: str,
        name: _Name | None = None,
        colour: _Colour | None = None,
        role: discord.Role | None = None,
    ) -> None:
        database = self.bot.database

        async def clear(reply: Reply) -> None:
            await database.write(champions.clear_role, *self._by(reply), title)
            await reply.tell(screens.named(title, 0))

        async def ask(reply: Reply) -> Proposal | Words:
            current = (await database.read(champions.roles, reply.guild_id)).get(title, 0)
            if (role, name, colour) == (None, None, None):
                if not current:
                    return screens.named(title, 0)
                return screens.ask_to_clear(title, current), clear
            choice = await self._choose(reply, role, name, colour)
            await database.read(champions.check_nameable, reply.guild_id, choice.role_id)

            async def give(reply: Reply) -> None:
                role_id, below = await self._obtain(reply, choice), rank_of(_admin(reply))
                await database.write(champions.name_role, *self._by(reply), title, role_id, below)
                await reply.tell(screens.named(title, role_id))

            return screens.ask_to_name(title, choice, current), give

        await self._confirm(reply, ask)

    async def _confirm(self, reply: Reply, ask: Ask) -> None:
        await self._shop.review(reply.guild_id)  # a deleted role must not take up a place
        await self.confirm(reply, ask)

    async def _choose(
        self, reply: Reply, role: discord.Role | None, name: str | None, colour: str | None
    ) -> Choice:
        """Refuse a role that this admin may not name. A name can mean one that the bot has made."""
        meant = typed.read_role(role.id if role else None, name, colour)
        made = await self.bot.database.read(listings.made, reply.guild_id)
        new, namesakes = None, set[int]()
        if isinstance(meant, NewRole):
            new, namesakes = meant, self._maker.named(reply.guild_id, meant.name)
            meant = min(namesakes & made, default=0)
        if meant:
            problem = self._roles.problem_naming(_admin(reply), meant, made=meant in made)
        else:
            problem = self._maker.problem_making(_admin(reply))
        if problem:
            raise RoleRefusal(problem, meant or new or 0)
        return Choice(meant, new, self._roles.reach(reply.guild_id, meant), sorted(namesakes))

    async def _obtain(self, reply: Reply, choice: Choice) -> int:
        if choice.new is None:
            return choice.role_id
        database, guild_id = self.bot.database, reply.guild_id
        try:
            made = await self._maker.make(
                guild_id,
                choice.new,
                stored=lambda: database.read(listings.made, guild_id),
                store=lambda role_id: database.write(listings.note_made, guild_id, role_id),
            )
        except Unreachable:
            raise RoleRefusal(Reason.NOT_MADE) from None
        if isinstance(made, Problem):
            raise RoleRefusal(made, choice.new)
        return made

    def _by(self, reply: Reply) -> tuple[Guild, int]:
        return self.bot.guild_settings.today(reply.guild_id), reply.member.user_id

    async def _checked(self, guild_id: int) -> list[str]:
        if not (named := await self.bot.database.read(listings.named, guild_id)):
            return []
        try:
            return [problems.checked(self._shop.problems(guild_id, named))]
        except Unreachable:
            return [f"⚠️ {problems.UNREACHABLE()}"]


def _admin(reply: Reply) -> discord.Member:
    assert isinstance(reply.interaction.user, discord.Member)
    return reply.interaction.user
