"""What all of this process's tables share on their way to Discord."""

import discord

from bot.tables.live import House
from bot.ui.publishing.rate_limit import Backlog, Pace


class Link:
    def __init__(self, client: discord.Client, house: House) -> None:
        self.client = client
        self.house = house
        self.pace = Pace(house.database.shards.share)
        self.backlog = Backlog(house.database.shards.share)
        self.shards_down: set[int] = set()
        self.servers_down: set[int] = set()

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.client.shard_count or 1)

    def hears(self, guild_id: int) -> bool:
        """Whether this server's clicks can reach us."""
        return guild_id not in self.servers_down and self.shard_of(guild_id) not in self.shards_down
