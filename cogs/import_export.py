"""/casino export, import and undo, and the buttons that confirm them."""

import asyncio
from collections.abc import Awaitable, Callable
from fractions import Fraction
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.refusals import Refusal
from bot.features.import_export import export
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.limits import ATTACHMENT
from bot.features.import_export.readers.scales import UNSCALED, read_scale
from bot.features.import_export.readers.worker import read_attachment
from bot.features.import_export.screens import command as screens
from bot.features.import_export.service import Importer, Progress
from bot.features.import_export.turns import AlreadyWaiting, Turns
from bot.features.leaderboard import membership
from bot.store.db.timers import Timer
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import DISCORD_ERRORS, Reply, button_ids
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog

_PROGRESS_SECONDS = 2
_DOWNLOAD_SECONDS = 60  # others wait for their turn meanwhile


class ImportExport(AdminCog):
    _resumed = False

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._importer = Importer(bot.registry)
        self._turns = Turns()

    def admin_routes(self) -> dict[str, Route]:
        return {"import": self._decide}

    async def cog_load(self) -> None:
        casino = self.casino_group
        casino.command(name="export", description=screens.COMMANDS["export"])(self.export)
        casino.command(name="import", description=screens.COMMANDS["import"])(self.import_)
        casino.command(name="undo", description=screens.COMMANDS["undo"])(self.undo)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            timers = self.bot.timers
            timers.handle(membership.JOB, self._confirm, retry_seconds=membership.RETRY_SECONDS)
            await self._importer.resume()
            timers.wake()
            await self.bot.membership.start(timers.wake)

    async def export(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, partial(self._one_a_guild, self._export))

    @app_commands.describe(file=screens.FILE_OPTION, scale=screens.SCALE_OPTION)
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, scale: str | None = None
    ) -> None:
        work = partial(self._one_a_guild, partial(self._preview, file, scale))
        await self.answer_admin(interaction, work)

    async def undo(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            latest = await self._importer.latest(reply.guild_id)
            screen = partial(screens.confirm_undo, latest, await self._importer.changes(latest))
            await reply.show(screen(), otherwise=screen(attach=False))

        await self.answer_admin(interaction, partial(self._one_a_guild, work))

    async def _one_a_guild(self, work: Callable[[Reply], Awaitable[None]], reply: Reply) -> None:
        try:
            with self._turns.place(reply.guild_id):
                await work(reply)
        except AlreadyWaiting:
            await reply.tell(screens.ALREADY_WAITING)

    async def _export(self, reply: Reply) -> None:
        guild, admin_id = self.bot.guild_settings.today(reply.guild_id), reply.member.user_id
        most = min(reply.interaction.filesize_limit, export.MOST_BYTES)
        # The turn covers the upload, since the file is in memory until that ends.
        async with self._turns.to_write(await export.likely_bytes(self.bot.database, guild.id)):
            content = await export.export_for_admin(self.bot.database, guild, admin_id, most)
            if content is None:
                await reply.tell(screens.too_large_to_export(most))
            else:
                await reply.hand_over(screens.EXPORTED, "balances.csv", content)

    async def _preview(self, file: discord.Attachment, typed: str | None, reply: Reply) -> None:
        await reply.acknowledge()
        try:
            scale = UNSCALED if typed is None else read_scale(typed)
            if file.size > ATTACHMENT.bytes:
                raise ATTACHMENT.too_large()
            async with self._turns.to_read(file.size):
                screen, without_file = await self._stage(file, scale, reply)
        except BadImport as error:
            await reply.tell(screens.refused(error))
        else:
            if not await reply.replace(screen) and screen.download:
                await reply.replace(without_file)

    async def _stage(
        self, file: discord.Attachment, scale: Fraction, reply: Reply
    ) -> tuple[layout.Screen, layout.Screen]:
        """Store the file's rows. Only its preview outlasts this, with and without its lists."""
        parsed = await read_attachment(await _download(file), reply.guild_id, scale)
        found = await self._importer.preview(reply.guild_id, parsed, _progress(reply))
        return screens.preview_screen(found), screens.preview_screen(found, attach=False)

    async def _decide(self, reply: Reply, target: Id) -> None:
        """Act on a confirmation, and put what happened in its place."""
        try:
            outcome = await self._carry_out(reply, target)
        except Refusal as refusal:
            message = reply.interaction.message
            if message is None or str(target) not in button_ids(message):
                raise  # the message already says what an earlier click did
            outcome = layout.screen(refusals.refusal(refusal))
        await reply.replace(outcome)

    async def _carry_out(self, reply: Reply, target: Id) -> layout.Screen:
        decision = (reply.guild_id, target.number, reply.member.user_id, _progress(reply))
        if target.scope == "apply":
            job = await self._importer.apply(*decision)
            self.bot.timers.wake()  # the import has set one, to confirm its members
            return screens.applied(job)
        if target.scope == "undo":
            return screens.undone(await self._importer.undo(*decision))
        await self._importer.discard(reply.guild_id, target.number)
        return layout.screen(refusals.CANCELLED)

    async def _confirm(self, timer: Timer) -> None:
        if await self.bot.membership.confirm_imported(timer):
            self.bot.timers.wake()


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return await file.read()
    except (TimeoutError, *DISCORD_ERRORS):
        raise BadImport(Fault.NOT_FETCHED) from None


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
