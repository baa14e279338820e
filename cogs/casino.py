"""/casino, for members with Manage Server."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.client import Upcard
from bot.servers import Look
from bot.ui import admin, guide
from bot.ui.reply import Reply
from cogs import Topic


class Casino(Topic):
    casino = app_commands.Group(
        name="casino",
        description=guide.COMMANDS["casino"],
        default_permissions=discord.Permissions(manage_guild=True),
    )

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
            for table in self.bot.casino.tables(reply.guild_id):
                self.bot.publishers.of(table).redraw()
            await reply.tell(admin.look(settings))

        await self._as_admin(interaction, work)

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
