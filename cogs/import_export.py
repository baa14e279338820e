"""/casino export, import and undo, and the buttons that confirm them."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.features.import_export import screens
from bot.features.import_export.export import export_for_admin
from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.entries import MOST_BYTES, BadImport, too_large
from bot.features.import_export.service import Importer, Progress
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import DISCORD_ERRORS, Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog

_PROGRESS_SECONDS = 2


class ImportExport(AdminCog):
    _resumed = False

    def admin_routes(self) -> dict[str, Route]:
        return {"import": self._decide}

    async def cog_load(self) -> None:
        """Add these commands to /casino, which the admin cog has made."""
        casino = self.bot.tree.get_command("casino")
        assert isinstance(casino, app_commands.Group)
        casino.command(name="export", description=screens.COMMANDS["export"])(self.export)
        casino.command(name="import", description=screens.COMMANDS["import"])(self.import_)
        casino.command(name="undo", description=screens.COMMANDS["undo"])(self.undo)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            await Importer(self.bot.registry).resume()

    async def export(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            guild = self.bot.guild_settings.today(reply.guild_id)
            content = await export_for_admin(self.bot.database, guild, reply.member.user_id)
            await reply.hand_over(screens.EXPORTED, "balances.csv", content)

        await self.answer_admin(interaction, work)

    @app_commands.describe(file=screens.FILE_OPTION)
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await self.answer_admin(interaction, partial(self._preview, file))

    async def undo(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            latest = await Importer(self.bot.registry).latest(reply.guild_id)
            await reply.show(screens.confirm_undo(latest))

        await self.answer_admin(interaction, work)

    async def _preview(self, file: discord.Attachment, reply: Reply) -> None:
        await reply.acknowledge()
        try:
            if file.size > MOST_BYTES:
                raise too_large()
            parsed = await asyncio.to_thread(read_balances, await file.read(), reply.guild_id)
        except BadImport as error:
            return await reply.tell(screens.refused(str(error)))
        except DISCORD_ERRORS:
            return await reply.tell(screens.UNREADABLE)
        found = await Importer(self.bot.registry).preview(reply.guild_id, parsed, _progress(reply))
        lines, download = await asyncio.to_thread(screens.preview_parts, found)
        if not await reply.replace(screens.preview_screen(found, lines, download)) and download:
            await reply.replace(screens.preview_screen(found, lines, None))
        return None

    async def _decide(self, reply: Reply, target: Id) -> None:
        importer, admin_id = Importer(self.bot.registry), reply.member.user_id
        if target.scope == "apply":
            job = await importer.apply(reply.guild_id, target.number, admin_id, _progress(reply))
            await reply.replace(screens.applied(job))
        elif target.scope == "undo":
            job = await importer.undo(reply.guild_id, target.number, admin_id, _progress(reply))
            await reply.replace(screens.undone(job))
        else:
            await importer.discard(reply.guild_id, target.number)
            await reply.replace(layout.screen(refusals.CANCELLED))


def _progress(reply: Reply) -> Progress:
    shown_at = now()

    async def show(done: int, size: int) -> None:
        nonlocal shown_at
        if now() - shown_at >= _PROGRESS_SECONDS:
            await reply.replace(screens.progress(done, size))
            shown_at = now()

    return show


async def setup(bot: Upcard) -> None:
    await bot.add_cog(ImportExport(bot))
