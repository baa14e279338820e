"""/casino, for members with Manage Server."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands
from pydantic import ValidationError

from bot.amounts import parse_figure
from bot.client import Route, Upcard
from bot.store import leaderboard, seasons, tallies
from bot.store.server import Look
from bot.store.tallies import Period
from bot.ui import admin, guide, standings
from bot.ui.ids import Id
from bot.ui.reply import Reply
from cogs import Topic, choices


class Casino(Topic):
    casino = app_commands.Group(
        name="casino",
        description=guide.COMMANDS["casino"],
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def routes(self) -> dict[str, Route]:
        return {
            "season": lambda reply, target: self._if_admin(reply, partial(self._end_season, target))
        }

    @casino.command(description=admin.LOOK)
    @app_commands.describe(look=admin.LOOK_OPTION, four_colours=admin.COLOURS_OPTION)
    async def look(
        self,
        interaction: discord.Interaction,
        look: Look | None = None,
        four_colours: bool | None = None,
    ) -> None:
        async def work(reply: Reply) -> None:
            given = {"look": look, "four_colours": four_colours}
            changes = {name: value for name, value in given.items() if value is not None}
            settings = await self.bot.servers.change(reply.guild_id, **changes)
            self.bot.publishers.prepare(settings)
            self._redraw(reply.guild_id)
            await reply.tell(admin.look(settings))

        await self._as_admin(interaction, work)

    @casino.command(description=admin.HINTS)
    @app_commands.describe(enabled=admin.HINTS_OPTION)
    async def hints(self, interaction: discord.Interaction, enabled: bool) -> None:
        async def work(reply: Reply) -> None:
            await self.bot.servers.change(reply.guild_id, hints=enabled)
            self._redraw(reply.guild_id)
            await reply.tell(admin.HINTS_NOW[enabled])

        await self._as_admin(interaction, work)

    @casino.command(description=admin.ECONOMY)
    @app_commands.describe(setting=admin.SETTING_OPTION, value=admin.VALUE_OPTION)
    @app_commands.choices(setting=choices(admin.SETTINGS.items()))
    async def economy(
        self, interaction: discord.Interaction, setting: str | None = None, value: str | None = None
    ) -> None:
        async def work(reply: Reply) -> None:
            if (setting is None) != (value is None):
                return await reply.tell(admin.NEEDS_BOTH)
            if setting and value:
                typed = value if setting == "time_zone" else parse_figure(value)
                try:
                    await self.bot.servers.change(reply.guild_id, **{setting: typed})
                except ValidationError:
                    return await reply.tell(admin.bad_value(setting))
            return await reply.show(admin.economy(self.bot.servers.of(reply.guild_id)))

        await self._as_admin(interaction, work)

    @casino.command(description=admin.SEASON)
    @app_commands.describe(balances=admin.BALANCES_OPTION)
    @app_commands.choices(balances=choices(admin.BALANCES.items()))
    async def season(self, interaction: discord.Interaction, balances: str) -> None:
        async def work(reply: Reply) -> None:
            number = await self.bot.database.read(tallies.season, reply.guild_id)
            starting = self.bot.servers.of(reply.guild_id).opening_chips
            await reply.show(admin.confirm_season(number, balances, starting))

        await self._as_admin(interaction, work)

    async def _end_season(self, target: Id, reply: Reply) -> None:
        server, reset = self.bot.servers.today(reply.guild_id), target.scope == "reset"
        for board in seasons.HONOURED:  # so that nobody who has left takes a place
            read = partial(
                self.bot.database.read, leaderboard.page, server, board, Period.SEASON, 1
            )
            await self.bot.roll_call.checked(self.bot.get_guild(server.id), read, for_good=True)
        season = await self.bot.cashier.end_season(server.id, target.number, reset=reset)
        starting = server.settings.opening_chips if reset else None
        await reply.show(standings.season_ended(season, starting), private=False)

    def _redraw(self, guild_id: int) -> None:
        for table in self.bot.casino.tables(guild_id):
            self.bot.publishers.of(table).redraw()

    async def _as_admin(
        self, interaction: discord.Interaction, work: Callable[[Reply], Awaitable[None]]
    ) -> None:
        await self.bot.answer(interaction, lambda reply: self._if_admin(reply, work))

    async def _if_admin(self, reply: Reply, work: Callable[[Reply], Awaitable[None]]) -> None:
        """A server can open the command to anyone, so the permission is checked each time."""
        if reply.interaction.permissions.manage_guild:
            await work(reply)
        else:
            await reply.tell(admin.ADMINS_ONLY)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Casino(bot))
