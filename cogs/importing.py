"""Moves balances in and out for /casino."""

import asyncio

import discord
from discord.ext import commands

from bot.client import Route, Upcard, now
from bot.imports import read_balances
from bot.imports.entries import MOST_BYTES, BadImport, too_large
from bot.tables.importer import Importer, Progress
from bot.ui import importing, layout, refusals
from bot.ui.ids import Id
from bot.ui.reply import DISCORD_ERRORS, Reply
from cogs.admin import AdminTopic

_PROGRESS_SECONDS = 2


async def preview(bot: Upcard, file: discord.Attachment, reply: Reply) -> None:
    await reply.acknowledge()
    try:
        if file.size > MOST_BYTES:
            raise too_large()
        parsed = await asyncio.to_thread(read_balances, await file.read(), reply.guild_id)
    except BadImport as error:
        return await reply.tell(importing.refused(str(error)))
    except DISCORD_ERRORS:
        return await reply.tell(importing.UNREADABLE)
    found = await Importer(bot.casino).preview(reply.guild_id, parsed, _progress(reply))
    lines, download = await asyncio.to_thread(importing.preview_parts, found)
    if not await reply.replace(importing.preview_screen(found, lines, download)) and download:
        await reply.replace(importing.preview_screen(found, lines, None))
    return None


def _progress(reply: Reply) -> Progress:
    shown_at = now()

    async def show(done: int, size: int) -> None:
        nonlocal shown_at
        if now() - shown_at >= _PROGRESS_SECONDS:
            await reply.replace(importing.progress(done, size))
            shown_at = now()

    return show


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
            job = await importer.apply(reply.guild_id, target.number, admin_id, _progress(reply))
            await reply.replace(importing.applied(job))
        elif target.scope == "undo":
            job = await importer.undo(reply.guild_id, target.number, admin_id, _progress(reply))
            await reply.replace(importing.undone(job))
        else:
            await importer.discard(reply.guild_id, target.number)
            await reply.replace(layout.screen(refusals.CANCELLED))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Importing(bot))
