"""The buttons that apply, cancel and undo an import."""

from discord.ext import commands

from bot.client import Route, Upcard
from bot.features.import_export import screens
from bot.features.import_export.service import Importer
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.text import refusals
from cogs._admin_only import AdminCog
from cogs.uploads import progress_in


class ImportExport(AdminCog):
    _resumed = False

    def admin_routes(self) -> dict[str, Route]:
        return {"import": self._decide}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            await Importer(self.bot.registry).resume()

    async def _decide(self, reply: Reply, target: Id) -> None:
        importer, admin_id = Importer(self.bot.registry), reply.member.user_id
        if target.scope == "apply":
            job = await importer.apply(reply.guild_id, target.number, admin_id, progress_in(reply))
            await reply.replace(screens.applied(job))
        elif target.scope == "undo":
            job = await importer.undo(reply.guild_id, target.number, admin_id, progress_in(reply))
            await reply.replace(screens.undone(job))
        else:
            await importer.discard(reply.guild_id, target.number)
            await reply.replace(layout.screen(refusals.CANCELLED))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(ImportExport(bot))
