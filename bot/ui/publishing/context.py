"""What all of this process's tables share on their way to Discord."""

from collections.abc import Callable

import discord

from bot.tables.context import TableContext
from bot.tables.live import LiveTable
from bot.tables.view import TableView
from bot.ui.publishing.rate_limit import Backlog, RateLimiter


class PublishContext:
    """The client, the shared rate limit, and which shards and guilds are down."""

    def __init__(self, client: discord.Client, table_context: TableContext) -> None:
        self.client = client
        self.table_context = table_context
        self.rate_limiter = RateLimiter(table_context.database.shards.share)
        self.backlog = Backlog(table_context.database.shards.share)
        self.shards_down: set[int] = set()
        self.guilds_down: set[int] = set()
        # Each is told whenever a public table's message has come to show a view.
        self.on_shown: list[Callable[[LiveTable, TableView], None]] = []

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.client.shard_count or 1)

    def hears(self, guild_id: int) -> bool:
        """Whether this guild's clicks can reach us."""
        return guild_id not in self.guilds_down and self.shard_of(guild_id) not in self.shards_down
