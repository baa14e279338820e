"""The buttons that apply, cancel and undo an import."""

from discord.ext import commands

from bot.client import Route, Upcard
from bot.tables.importer import Importer
from bot.ui import importing, layout, refusals
from bot.ui.ids import Id
from bot.ui.reply import Reply
from cogs.admin import AdminTopic
from cogs.uploads import progress_in


class Importing(AdminTopic):
    _resumed = False

    def admin_routes(self) -> dict[str, Route]:
        return {"import": self._decide}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            await Importer(self.bot.casino).resume()

    async def _decide(self, reply: Reply, target: Id) -> None:
        importer, admin_id = Importer(self.bot.casino), reply.member.user_id
        if target.scope == "apply":
            job = await importer.apply(reply.guild_id, target.number, admin_id, progress_in(reply))
            await reply.replace(importing.applied(job))
        elif target.scope == "undo":
            job = await importer.undo(reply.guild_id, target.number, admin_id, progress_in(reply))
            await reply.replace(importing.undone(job))
        else:
            await importer.discard(reply.guild_id, target.number)
            await reply.replace(layout.screen(refusals.CANCELLED))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Importing(bot))
