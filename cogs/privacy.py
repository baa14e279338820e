"""/mydata, and the deletion of a guild's data after it removes the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.caps import Cap
from bot.core.refusals import Why
from bot.features import plugins
from bot.features.privacy import retention, screens, service
from bot.features.privacy.export import Exporter
from bot.store.guilds.retention import mark
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import FeatureCog, answers


class Privacy(FeatureCog):
    slow = True

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._exporter = Exporter(bot.database)
        self._exporting = Cap(1, Why.EXPORT_RUNNING)

    def routes(self) -> dict[str, Route]:
        return {
            "export": self._export,
            "delete": lambda reply, _: self.confirm(reply, self._ask_to_forget),
        }

    @app_commands.command(description=screens.COMMAND)
    @answers
    async def mydata(self, reply: Reply) -> None:
        await reply.show(screens.my_data())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A guild that is only unavailable is in this list too.
        await retention.start(
            self.bot.timers, self.bot.guild_settings, lambda: {g.id for g in self.bot.guilds}
        )

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.database.write(mark, guild.id, None)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.database.write(mark, guild.id, now())

    async def _export(self, reply: Reply, _target: Id) -> None:
        user_id, limit = reply.member.user_id, reply.interaction.filesize_limit
        with self._exporting.hold(user_id):
            async for name, content in self._exporter.files(user_id, limit):
                await reply.hand_over(screens.exported(name), name, content)

    async def _ask_to_forget(self, reply: Reply) -> Proposal:
        whose = (self.bot.database, reply.member.user_id)
        lost = [line for each in plugins.every() for line in await each.lost_to_deletion(*whose)]
        return screens.confirm_deletion(lost), self._forget

    async def _forget(self, reply: Reply) -> None:
        requests = await service.decide(self.bot.registry, reply.member.user_id)
        await reply.replace(screens.deleting())
        await service.complete(self.bot.registry, requests)
        await reply.replace(screens.deleted())


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Privacy(bot))
