"""Turns an attachment into an import's preview. Not an extension, so any topic may use it."""

import asyncio

import discord

from bot.client import Upcard, now
from bot.features.import_export import screens as importing
from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.entries import MOST_BYTES, BadImport, too_large
from bot.features.import_export.service import Importer, Progress
from bot.ui.interactions.reply import DISCORD_ERRORS, Reply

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
    found = await Importer(bot.registry).preview(reply.guild_id, parsed, progress_in(reply))
    lines, download = await asyncio.to_thread(importing.preview_parts, found)
    if not await reply.replace(importing.preview_screen(found, lines, download)) and download:
        await reply.replace(importing.preview_screen(found, lines, None))
    return None


def progress_in(reply: Reply) -> Progress:
    shown_at = now()

    async def show(done: int, size: int) -> None:
        nonlocal shown_at
        if now() - shown_at >= _PROGRESS_SECONDS:
            await reply.replace(importing.progress(done, size))
            shown_at = now()

    return show
