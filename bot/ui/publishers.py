"""The publisher of each open table, and what they do after a restart."""

from functools import partial

import discord
import structlog

from bot.servers import Servers
from bot.store.server import ServerSettings
from bot.tables.live import House, LiveTable
from bot.tables.recovery import Voided
from bot.ui import layout, table_text
from bot.ui.emojis import CardEmojis
from bot.ui.looks import TableLook
from bot.ui.publisher import SCROLLED_AWAY, Publisher
from bot.ui.reply import DISCORD_ERRORS, describe
from bot.ui.table_screen import round_row

log = structlog.get_logger()


class Publishers:
    def __init__(self, client: discord.Client, house: House, servers: Servers) -> None:
        self._client = client
        self._house = house
        self._servers = servers
        self._emojis = CardEmojis(client, house.tasks)
        self._by_channel: dict[int, Publisher] = {}

    def at(self, channel_id: int) -> Publisher | None:
        return self._by_channel.get(channel_id)

    def of(self, table: LiveTable, message_id: int | None = None) -> Publisher:
        publisher = self.at(table.channel_id)
        if publisher is None or publisher.table is not table:
            channel = self._client.get_partial_messageable(
                table.channel_id, guild_id=table.guild_id
            )
            settings = partial(self._servers.of, table.guild_id)
            look = TableLook(settings, self._emojis, self._house.now)
            publisher = Publisher(channel, self._house, table, look, message_id)
            if not table.closed:
                self._by_channel[table.channel_id] = publisher
        return publisher

    def prepare(self, settings: ServerSettings) -> None:
        if settings.look == "emoji":
            self._emojis.prepare(settings.four_colours)

    def changed(self, table: LiveTable) -> None:
        publisher = self.of(table)
        publisher.refresh()
        if table.closed and self.at(table.channel_id) is publisher:
            del self._by_channel[table.channel_id]

    def redraw_all(self) -> None:
        for channel_id, publisher in self._by_channel.items():
            latest = getattr(self._client.get_channel(channel_id), "last_message_id", None)
            if latest and publisher.message_id and latest > publisher.message_id:
                publisher.messages_below = SCROLLED_AWAY  # nobody was counting
            publisher.table.start_clock()
            publisher.refresh()

    async def announce(self, voided: Voided) -> None:
        """Say so where the table was, or failing that at the bottom of its channel."""
        channel = self._client.get_partial_messageable(voided.channel_id)
        rows = [round_row(voided.round_id)] if voided.round_id else []
        words = table_text.voided(voided.round_id)
        notice = layout.screen(layout.box(words, *rows, colour=layout.GREY))
        try:
            if voided.message_id is not None:
                try:
                    await channel.get_partial_message(voided.message_id).edit(**notice.to_edit())
                    return
                except discord.NotFound:
                    pass
            await channel.send(**notice.to_send())
        except DISCORD_ERRORS as error:
            log.warning("A voided table was not announced", error=describe(error))
