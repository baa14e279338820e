"""The Discord client: what it loads, and where it sends each interaction."""

import asyncio
import hashlib
import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Any

import discord
import structlog
from discord import app_commands
from discord.ext import commands

from bot.core.caps import Cap
from bot.core.refusals import Why
from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.features.help.screens.guide import Links
from bot.features.leaderboard.membership import Membership
from bot.jobs.feed import Feed
from bot.jobs.timers import TimerService
from bot.maintenance import shard_requests
from bot.store.backup import voids
from bot.store.backup.voids import Voided
from bot.store.db import metadata
from bot.store.db.database import Database, StoreUnavailable
from bot.store.db.shards import Shards
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings
from bot.tables.strategies import Strategies
from bot.ui import audience, discord_internals
from bot.ui.interactions.answering import Answerer
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, describe
from bot.ui.interactions.layout import Addition
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Router
from bot.ui.language.commands import CommandTranslator
from bot.ui.members import GuildMembers
from bot.ui.publishing.publishers import Publishers
from bot.ui.table import decisions
from bot.ui.table.double_taps import DoubleTaps
from bot.ui.table.painter import Painter
from bot.ui.text import refusals

log = structlog.get_logger()

# /help lists the commands in this order.
EXTENSIONS = (
    "cogs.table",
    "cogs.seating",
    "cogs.channels",
    "cogs.duels",
    "cogs.economy",
    "cogs.tournaments",
    "cogs.leaderboard",
    "cogs.stats",
    "cogs.coach",
    "cogs.fairness",
    "cogs.preferences",
    "cogs.limits",
    "cogs.privacy",
    "cogs.help",
    "cogs.admin",
    "cogs.import_export",
    "cogs.tournament_admin",
    "cogs.roles",
    "cogs.recap",
    "cogs.seasons",
    "cogs.currency",
    "cogs.cashier",
    "cogs.lobby",
    "cogs.setup",
    "cogs.welcome",
    "cogs.self_test",
    "cogs.rewards",
    "cogs.puzzle",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)
_SYNC_SECONDS = 5  # how long a start waits for the commands' sync. A rate limit can last hours


discord_internals.silence_voice_warnings()


def now() -> float:
    """The time in Unix seconds, read through discord.py so that SimCord can move it."""
    return discord.utils.utcnow().timestamp()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Upcard"]):
    """The slash commands, with an answer for one that Discord knows and this bot does not."""

    async def on_error(
        self, interaction: discord.Interaction["Upcard"], error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that never started. The others answer for their own errors."""

        async def explain(reply: Reply) -> None:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error
            await reply.tell(refusals.UNKNOWN_COMMAND)

        await self.client.answer(interaction, explain)


class Upcard(commands.AutoShardedBot):
    """The bot: it builds the shared services, loads the cogs and restores the tables."""

    def __init__(
        self,
        database: Database,
        settings: TableSettings,
        defaults: GuildSettings,
        *,
        click_limit: float = 0,
        double_tap_ms: int = 0,
        shards: Shards | None = None,
        links: Links | None = None,
        unbelievaboat: UnbelievaBoat | None = None,
    ) -> None:
        """Without ``shards``, it takes as many as Discord advises."""
        chosen: dict[str, Any] = {}
        if shards:
            chosen = {"shard_ids": sorted(shards.ids), "shard_count": shards.count}
        super().__init__(
            **chosen,
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Messages are counted, never read: neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        discord_internals.ignore_message_edits(self)
        self.database = database
        self.links = links or Links()
        self.unbelievaboat = unbelievaboat or UnbelievaBoat()
        self.tasks = Tasks()
        self.answerer = Answerer(self.tasks, click_limit, self._turned_away)
        self.guild_settings = GuildSettingsCache(database, defaults, now, plugins.check_settings)
        self.timers = TimerService(database, self.tasks, now)
        self.feed = Feed(database, self.tasks, plugins.consumers(), lambda: self.answerer.at_work)
        self.strategies = Strategies()
        self.registry = TableRegistry(
            database,
            self.tasks,
            self.guild_settings,
            settings,
            lambda table: self.publishers.changed(table),
            self.feed.wake,
            banks=plugins.bank,
        )
        self.painter = Painter(lambda: self.answerer.at_work)
        self.publishers: Publishers = Publishers(
            self, self.registry.context, self.guild_settings, self.painter
        )
        self.membership = Membership(database, GuildMembers(self), now)
        self.double_taps = DoubleTaps(double_tap_ms)
        self.router = Router()
        self.slow_work = Cap(2, Why.SLOW_WORK)  # commands that read history, draw or compute
        # Each gives a feature's lines in /casino check, for a guild.
        self.casino_checks: list[Callable[[int], Awaitable[list[str]]]] = []
        # What features add under a command's answer, by its name. Given whom the answer is about.
        self.additions = defaultdict[str, list[Callable[[Reply, int], Awaitable[Addition]]]](list)
        self.drawing_large = asyncio.Lock()  # one chart at a time, since each takes some 65 MB
        self._voided: list[Voided] | None = []
        self.add_listener(self._resume, "on_ready")

    async def load_commands(self) -> None:
        await self.tree.set_translator(CommandTranslator())
        for extension in EXTENSIONS:
            # Not load_extension, which runs a module again though it has been imported.
            await import_module(extension).setup(self)

    def command_payload(self) -> list[dict[str, Any]]:
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def translated_payload(self) -> list[dict[str, Any]]:
        translator, listed = CommandTranslator(), self.tree.get_commands()
        return [await each.get_translated_payload(self.tree, translator) for each in listed]

    async def setup_hook(self) -> None:
        await self.guild_settings.load()
        await self.load_commands()
        self.tasks.keep(syncing := asyncio.create_task(self._sync_commands()))
        await asyncio.wait([syncing], timeout=_SYNC_SECONDS)
        for settings in self.guild_settings.in_use():
            self.publishers.prepare(settings)
        resumed, self._voided = await self.registry.restore()
        for table, message in resumed:
            self.publishers.of(table, message)
        self.tasks.spawn(shard_requests.poll(self.registry))
        assert self.application_id is not None
        log.info("Add Upcard to a server with this link", invite=invite_link(self.application_id))

    async def _resume(self) -> None:
        """Redraw the tables that were restored, and announce those that were voided."""
        if self._voided is None:  # Discord says ready again after some reconnections
            return
        voided, self._voided = self._voided, None
        self.publishers.redraw_all()
        self.tasks.spawn(self.feed.catch_up())
        for table in voided:
            self.tasks.spawn(self._announce(table))
        log.info("Ready", servers=len(self.guilds), tables=len(self.registry.tables()))

    async def _announce(self, voided: Voided) -> None:
        await self.publishers.announce(voided)
        with suppress(StoreUnavailable):  # the next start says it again
            await self.database.write(voids.clear_notice, voided)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, since there are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await self.answer(interaction, self.router.route)

    async def answer(
        self, interaction: discord.Interaction[Any], work: Callable[[Reply], Awaitable[object]]
    ) -> None:
        async def in_its_channel(reply: Reply) -> None:
            reply.may_be_public = self.guild_settings.of(reply.guild_id).allows(reply.places)
            await work(reply)

        guild_id, table = interaction.guild_id or 0, self.table_of(interaction)
        settings = self.guild_settings.of(guild_id)
        chosen = self.guild_settings.preferences.of(guild_id, interaction.user.id)
        # Not guild_locale, which is en-US in every server that is not a Community.
        reader = audience.member(settings, chosen, interaction.locale.value)
        with audience.writing_for(
            reader, None if table and not table.bank.in_currency else settings
        ):
            await self.answerer.answer(interaction, in_its_channel)

    def table_of(self, interaction: discord.Interaction[Any]) -> LiveTable | None:
        """The table whose own button was clicked."""
        return self.registry.at(decisions.key_of(interaction).id)

    async def close(self) -> None:
        await self.tasks.stop()
        await super().close()

    def add_listener(
        self, func: Callable[..., Coroutine[Any, Any, Any]], /, name: str = discord.utils.MISSING
    ) -> None:
        """Add a listener that a shutdown waits for, and that does not start during one.

        It would otherwise outlive the database. The next start catches up on what it missed.
        """

        @wraps(func)
        async def watched(*args: Any) -> None:
            if not self.tasks.stopping:
                with self.tasks.watching():
                    await func(*args)

        super().add_listener(watched, name)

    def _turned_away(self, reply: Reply) -> None:
        if table := self.table_of(reply.interaction):
            table.turned_away(reply.member.user_id)

    async def _sync_commands(self) -> None:
        """Register the commands if they changed. Discord throttles bots that do at every start."""
        payload = await self.translated_payload()
        text = json.dumps([self.application_id, payload], sort_keys=True)
        digest = hashlib.sha256(text.encode()).hexdigest()
        known = await self.database.read(metadata.recall, metadata.COMMANDS)
        if known != digest and (self.database.shards.leads or known == metadata.SYNC_ASKED):
            try:
                await discord_internals.overwrite_commands(self, payload)
            except DISCORD_ERRORS as error:
                log.error(
                    "The slash commands were not registered. The next start tries again",
                    error=describe(error),
                )
                return
            await self.database.write(metadata.remember, metadata.COMMANDS, digest)
            log.info("Registered the slash commands", count=len(payload))
