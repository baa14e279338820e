"""/casino export, import and undo, and the menus of an import's preview."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.caps import Cap
from bot.core.refusals import Refusal, Why
from bot.features.import_export import export
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.limits import ATTACHMENT
from bot.features.import_export.readers.scales import read_scale
from bot.features.import_export.readers.sheets import sheet_of
from bot.features.import_export.readers.tables import Pick
from bot.features.import_export.readers.worker import read_apart
from bot.features.import_export.screens import choices
from bot.features.import_export.screens import command as screens
from bot.features.import_export.service import Importer, Progress
from bot.features.leaderboard import membership
from bot.store.guilds import stored
from bot.ui.interactions import layout
from bot.ui.interactions.confirmations import OPEN_SECONDS, Proposal, Tidy, Work
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog, answers
from cogs.cashier import authorising

_PROGRESS_SECONDS = 2
_DOWNLOAD_SECONDS = 60  # others wait for their turn meanwhile
_SMALL_BYTES = 2**18


@dataclass(slots=True)
class _Upload:
    """A guild's latest attachment, which is read again each time that its admin chooses."""

    number: int  # in its menus' ids
    file: discord.Attachment | None  # with none, the balances are UnbelievaBoat's
    scale: str | None
    choice: dict[Pick, list[str]] = field(default_factory=dict)
    job_id: int = 0  # of its preview
    expiry: asyncio.TimerHandle | None = None


class ImportExport(AdminCog):
    _resumed = False

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._importer = Importer(bot.registry)
        # Files take turns, to bound the memory. Small ones never wait behind large ones.
        self._small, self._large = asyncio.Lock(), asyncio.Lock()
        self._exporting = asyncio.Semaphore(2)
        self._guilds = Cap(1, Why.FILE_WAITING)  # so that no guild can fill those queues
        self._uploads: dict[int, _Upload] = {}  # by guild

    def routes(self) -> dict[str, Route]:
        return {choices.VERB: self._choose}

    async def cog_load(self) -> None:
        casino = self.casino_group
        casino.command(name="export", description=screens.COMMANDS["export"])(self.export)
        importing = self.import_either if self.bot.unbelievaboat.has_token else self.import_
        casino.command(name="import", description=screens.COMMANDS["import"])(importing)
        casino.command(name="undo", description=screens.COMMANDS["undo"])(self.undo)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            confirm = self.bot.membership.confirm_imported
            self.bot.timers.handle(membership.JOB, confirm, retry_seconds=membership.RETRY_SECONDS)
            await self._importer.resume()

    @answers
    async def export(self, reply: Reply) -> None:
        guild, admin_id = self.bot.guild_settings.today(reply.guild_id), reply.member.user_id
        most = min(reply.interaction.filesize_limit, export.MOST_BYTES)
        with self._guilds.hold(guild.id):
            async with self._exporting:  # the file is in memory until its upload ends
                content = await export.export_for_admin(self.bot.database, guild, admin_id, most)
                if content is None:
                    await reply.tell(screens.too_large_to_export(most))
                else:
                    await reply.hand_over(screens.EXPORTED, "balances.csv", content)

    @app_commands.describe(file=screens.FILE_OPTION, scale=screens.SCALE_OPTION)
    @answers
    async def import_(
        self, reply: Reply, file: discord.Attachment, scale: str | None = None
    ) -> None:
        await self._begin(reply, file, scale)

    @app_commands.describe(file=screens.OPTIONAL_FILE_OPTION, scale=screens.SCALE_OPTION)
    @answers
    async def import_either(
        self, reply: Reply, file: discord.Attachment | None = None, scale: str | None = None
    ) -> None:
        if file is None and (how := await authorising(self.bot.unbelievaboat, reply.guild_id)):
            return await reply.tell(how)
        return await self._begin(reply, file, scale)

    @answers
    async def undo(self, reply: Reply) -> None:
        with self._guilds.hold(reply.guild_id):
            job = await self._importer.latest(reply.guild_id)
            shown = await self._importer.changes(job)

        async def undo(reply: Reply) -> None:
            # Play goes on, so other figures may move. Nobody may be left with nothing unannounced.
            changes = await self._importer.changes(job)
            if changes.emptied - shown.emptied:
                current = screens.undo_question(job, changes)
                await reply.replace(current.without_buttons(refusals.CHANGED_SINCE))
            else:
                await self._importer.undo(
                    reply.guild_id, job.id, reply.member.user_id, _progress(reply)
                )
                await reply.replace(layout.screen(screens.undone(job)))

        await self._ask(reply, screens.undo_question(job, shown), undo)

    async def _begin(
        self, reply: Reply, file: discord.Attachment | None, scale: str | None
    ) -> None:
        await self.bot.database.read(stored.refuse_with_cashier, reply.guild_id)
        with self._guilds.hold(reply.guild_id):
            await self._preview(_Upload(reply.interaction.id % 10**15, file, scale), reply)

    async def _choose(self, reply: Reply, target: Id) -> None:
        upload = self._uploads.get(reply.guild_id)
        if upload is None or upload.number != target.number or not reply.selections:
            await reply.replace(layout.screen(refusals.refusal(Refusal(Why.IMPORT_GONE))))
            return
        with self._guilds.hold(reply.guild_id):
            if target.scope == Pick.TABLE:
                upload.choice.clear()  # the columns were another table's
            upload.choice[Pick(target.scope)] = reply.selections
            await reply.replace(layout.screen(screens.READING))
            await self._preview(upload, reply)

    async def _preview(self, upload: _Upload, reply: Reply) -> None:
        await reply.acknowledge()
        await self._forget(reply.guild_id)
        try:
            question = await self._stage(upload, reply)
        except BadImport as error:
            await reply.replace(screens.refused(error, upload.number))
        else:
            discard = partial(self._importer.discard, reply.guild_id, upload.job_id)
            await self._ask(reply, question, partial(self._apply, upload.job_id), discard)
        self._uploads[reply.guild_id] = upload
        upload.expiry = self.bot.tasks.later(OPEN_SECONDS, partial(self._forget, reply.guild_id))

    async def _stage(self, upload: _Upload, reply: Reply) -> layout.Question:
        """Store the file's rows. Only its preview outlasts this."""
        scale = read_scale(upload.scale)
        file = upload.file
        content = b"" if file else await sheet_of(self.bot.unbelievaboat.balances(reply.guild_id))
        if (size := file.size if file else len(content)) > ATTACHMENT.bytes:
            raise ATTACHMENT.too_large()
        async with self._small if size <= _SMALL_BYTES else self._large:
            content = await _download(file) if file else content
            parsed = await read_apart(content, reply.guild_id, ATTACHMENT, scale, upload.choice)
            parsed.format = parsed.format if file else "UnbelievaBoat"
            preview = await self._importer.preview(reply.guild_id, parsed, _progress(reply))
            upload.job_id = preview.job_id
            return screens.preview_question(preview, upload.number)

    async def _forget(self, guild_id: int) -> None:
        """Drop a guild's attachment, and its rows unless they were imported."""
        if (upload := self._uploads.pop(guild_id, None)) and upload.expiry:
            upload.expiry.cancel()
            await self._importer.discard(guild_id, upload.job_id)

    async def _apply(self, job_id: int, reply: Reply) -> None:
        job = await self._importer.apply(
            reply.guild_id, job_id, reply.member.user_id, _progress(reply)
        )
        await reply.replace(layout.screen(screens.applied(job)))

    async def _ask(
        self, reply: Reply, question: layout.Question, work: Work, tidy: Tidy | None = None
    ) -> None:
        """Confirm work that names its import, which the store refuses once that has moved on."""

        async def ask(_: Reply) -> Proposal:
            return question, work

        if not await self.confirm(reply, ask, tidy) and question.body.download:
            await self._ask(reply, screens.without_file(question), work, tidy)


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
            await reply.replace(layout.screen(screens.progress(done, size)))
            shown_at = now()

    return show


async def setup(bot: Upcard) -> None:
    await bot.add_cog(ImportExport(bot))
