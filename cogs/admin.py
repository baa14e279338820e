"""/casino, for members with Manage Server."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from blackjack.money import CHIP
from bot.client import Route, Upcard
from bot.core.amounts import parse_figure
from bot.features.admin.screens import commands
from bot.features.economy import screens as wallet
from bot.features.help import screens as guide
from bot.features.import_export import screens as importing
from bot.features.import_export.export import balances_file
from bot.features.import_export.service import Importer
from bot.features.leaderboard import screens as standings
from bot.features.leaderboard.store import boards, seasons
from bot.store.chips.adjustments import How
from bot.store.chips.wallets import Member
from bot.store.guilds import admin_log
from bot.store.guilds.settings import MOST_CHIPS
from bot.store.play import tallies
from bot.store.play.tallies import Period
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from cogs import choices
from cogs._admin_only import AdminCog, if_admin
from cogs.uploads import preview


def _described(*names: str) -> dict[str, str]:
    return {name: commands.OPTIONS[name] for name in names}


class Admin(AdminCog):
    casino = app_commands.Group(
        name="casino",
        description=guide.COMMANDS["casino"],
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def admin_routes(self) -> dict[str, Route]:
        return {"season": self._end_season, "log": self._log}

    @casino.command(description=commands.COMMANDS["settings"])
    async def settings(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, lambda reply: self.bot.routes["panel"](reply, Id("panel")))

    @casino.command(description=commands.COMMANDS["rules"])
    async def rules(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, lambda reply: self.bot.routes["rules"](reply, Id("rules")))

    @casino.command(description=commands.COMMANDS["chips"])
    @app_commands.describe(**_described("action", "member", "amount"))
    @app_commands.choices(action=choices(commands.ACTIONS.items()))
    async def chips(
        self, interaction: discord.Interaction, action: str, member: discord.User, amount: str
    ) -> None:
        async def work(reply: Reply) -> None:
            chips, whose = parse_figure(amount), Member(member.id, member.display_name)
            if member.bot:
                return await reply.tell(wallet.BOTS_HAVE_NO_CHIPS)
            if chips is None or chips > MOST_CHIPS:
                return await reply.tell(commands.NOT_AN_AMOUNT)
            result = await self.actions(reply).adjust(whose, How(action), chips * CHIP)
            return await reply.tell(commands.adjusted(whose.name, result))

        await self._run(interaction, work)

    @casino.command(description=commands.COMMANDS["bar"])
    @app_commands.describe(**_described("member", "barred"))
    async def bar(
        self, interaction: discord.Interaction, member: discord.User, barred: bool = True
    ) -> None:
        async def work(reply: Reply) -> None:
            if member.bot:
                return await reply.tell(wallet.BOTS_HAVE_NO_CHIPS)
            await self.actions(reply).bar(Member(member.id, member.display_name), barred)
            return await reply.tell(commands.barred(member.display_name, barred))

        await self._run(interaction, work)

    @casino.command(description=commands.COMMANDS["close"])
    async def close(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await self.actions(reply).close_table(reply.channel_id)
            await reply.tell(commands.CLOSED)

        await self._run(interaction, work)

    @casino.command(description=commands.COMMANDS["season"])
    @app_commands.describe(**_described("balances"))
    @app_commands.choices(balances=choices(commands.BALANCES.items()))
    async def season(self, interaction: discord.Interaction, balances: str) -> None:
        async def work(reply: Reply) -> None:
            number = await self.bot.database.read(tallies.season, reply.guild_id)
            starting = self.bot.guild_settings.of(reply.guild_id).opening_chips
            await reply.show(commands.confirm_season(number, balances, starting))

        await self._run(interaction, work)

    @casino.command(description=commands.COMMANDS["check"])
    async def check(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            allowed = self.bot.guild_settings.of(reply.guild_id).allows(reply.places)
            await reply.tell(commands.permissions(interaction.app_permissions, allowed))

        await self._run(interaction, work)

    @casino.command(description=commands.COMMANDS["log"])
    async def log(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, lambda reply: self._log(reply, Id("log")))

    @casino.command(description=commands.COMMANDS["export"])
    async def export(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            content = await balances_file(self.bot.database, reply.guild_id)
            await self.actions(reply).note("export")
            await reply.hand_over(commands.EXPORTED, "balances.csv", content)

        await self._run(interaction, work)

    @casino.command(name="import", description=commands.COMMANDS["import"])
    @app_commands.describe(**_described("file"))
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await self._run(interaction, partial(preview, self.bot, file))

    @casino.command(description=commands.COMMANDS["undo"])
    async def undo(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await reply.show(
                importing.confirm_undo(await Importer(self.bot.registry).latest(reply.guild_id))
            )

        await self._run(interaction, work)

    async def _log(self, reply: Reply, target: Id) -> None:
        found = await self.bot.database.read(admin_log.page, reply.guild_id, target.number)
        await reply.replace(commands.log(found))

    async def _end_season(self, reply: Reply, target: Id) -> None:
        guild, reset = self.bot.guild_settings.today(reply.guild_id), target.scope == "reset"
        for board in seasons.HONOURED:  # so that nobody who has left takes a place
            read = partial(self.bot.database.read, boards.page, guild, board, Period.SEASON, 1)
            await self.bot.membership.checked(self.bot.get_guild(guild.id), read, for_good=True)
        season = await self.actions(reply).end_season(target.number, reset=reset)
        starting = guild.settings.opening_chips if reset else None
        await reply.show(standings.season_ended(season, starting), private=False)

    async def _run(
        self, interaction: discord.Interaction, work: Callable[[Reply], Awaitable[None]]
    ) -> None:
        await self.bot.answer(interaction, partial(if_admin, work))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Admin(bot))
