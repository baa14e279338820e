"""The publisher of each open table, and what they do after a restart."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
import structlog

from bot.store.backup.voids import Voided
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.store.play.tables import MessageRef
from bot.tables.context import TableContext
from bot.tables.live import LiveTable
from bot.ui import audience
from bot.ui.interactions import layout
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, describe
from bot.ui.publishing.context import PublishContext
from bot.ui.publishing.private import PrivatePublisher
from bot.ui.publishing.publisher import Publisher
from bot.ui.table import wording
from bot.ui.table.emojis import CardEmojis
from bot.ui.table.looks import TableLook
from bot.ui.table.painter import Painter
from bot.ui.table.reveal import Reveal
from bot.ui.table.screens import play_again, round_row

log = structlog.get_logger()


AnyPublisher = Publisher | PrivatePublisher


class Publishers:
    """The publishers of all this process's tables."""

    def __init__(
        self,
        client: discord.Client,
        table_context: TableContext,
        guild_settings: GuildSettingsCache,
        painter: Painter,
    ) -> None:
        self._client = client
        self._table_context = table_context
        self._guild_settings = guild_settings
        self._painter = painter
        self.emojis = CardEmojis(client, table_context.tasks)
        self._by_table: dict[int, AnyPublisher] = {}
        self._by_channel: dict[int, tuple[int, ...]] = {}  # the ids of its public tables
        self._announcing = asyncio.Lock()
        self.context = PublishContext(client, table_context)

    def at(self, table_id: int) -> Publisher | None:
        """The publisher of a public table."""
        publisher = self._by_table.get(table_id)
        return publisher if isinstance(publisher, Publisher) else None

    def in_channel(self, channel_id: int) -> list[Publisher]:
        """The publishers of a channel's public tables."""
        return list(filter(None, map(self.at, self._by_channel.get(channel_id, ()))))

    def of(self, table: LiveTable, message: MessageRef | None = None) -> AnyPublisher:
        publisher = self._by_table.get(table.id)
        if publisher is None or publisher.table is not table:
            reveal = Reveal(self._table_context.tasks, table.view(), partial(self._redraw, table))
            look = TableLook(table, self._guild_settings, self.emojis, self._painter, reveal)
            if table.private_to:
                publisher = PrivatePublisher(self.context, table, look)
            else:
                publisher = Publisher(self.context, table, look, message or MessageRef())
            if not table.closed:
                self._by_table[table.id] = publisher
                self._index(table)
        return publisher

    def public(self, table: LiveTable) -> Publisher:
        publisher = self.of(table)
        assert isinstance(publisher, Publisher)
        return publisher

    def prepare(self, settings: GuildSettings) -> None:
        """Start uploading the card emojis, if any of a guild's channels shows them."""
        looks = {settings.look, *(own.get("look") for own in settings.channel_settings.values())}
        if "emoji" in looks:
            self.emojis.prepare(settings.four_colours)

    def changed(self, table: LiveTable) -> None:
        publisher = self.of(table)
        publisher.refresh()
        if table.closed and self._by_table.get(table.id) is publisher:
            del self._by_table[table.id]
            self._index(table)

    def _redraw(self, table: LiveTable) -> None:
        if not table.closed:
            self.of(table).redraw()

    def _index(self, table: LiveTable) -> None:
        known = dict.fromkeys((*self._by_channel.pop(table.channel_id, ()), table.id))
        if public := tuple(filter(self.at, known)):
            self._by_channel[table.channel_id] = public

    def redraw_all(self) -> None:
        """Redraw every table after a restart. Each clock starts with its redraw or a click."""
        for publisher in sorted(self._by_table.values(), key=lambda p: not p.table.in_play):
            table = publisher.table
            if isinstance(publisher, PrivatePublisher):
                table.start_clock()  # its token is lost, so only a click can redraw it
                continue
            guild = self._client.get_guild(table.guild_id)
            channel = guild and guild.get_channel_or_thread(table.channel_id)
            publisher.saw_restart(getattr(channel, "last_message_id", None))

    def on_shard(self, shard_id: int) -> list[AnyPublisher]:
        shard_of = self.context.shard_of
        return [p for p in self._by_table.values() if shard_of(p.table.guild_id) == shard_id]

    async def announce(self, voided: Voided) -> None:
        """Say that a table was voided: in its message, or else at the bottom of its channel."""
        if voided.channel_id is None:
            return
        channel = self._client.get_partial_messageable(voided.channel_id)
        # The language that it was opened in was lost with the rest of the table.
        with audience.posting(self._guild_settings.of(voided.guild_id)):
            rows = [round_row(voided.round_id)] if voided.round_id else []
            words = layout.box(wording.voided(voided.round_id), colour=layout.GREY)
            notice = layout.screen(words, layout.row(play_again()), *rows)
        try:
            async with self._announcing:  # one by one, so that many cannot crowd out live play
                if voided.message_id is not None:
                    with suppress(discord.NotFound):
                        await self.context.rate_limiter.turn()
                        message = channel.get_partial_message(voided.message_id)
                        await message.edit(**notice.to_edit())
                        return
                await self.context.rate_limiter.turn()
                await channel.send(**notice.to_send())
        except DISCORD_ERRORS as error:
            log.warning("A voided table was not announced", error=describe(error))
