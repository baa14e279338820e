"""Asks Discord who is in a guild. Any bot may, for 100 ids at once, with no privileged intent."""

import asyncio
from collections.abc import Collection

import aiohttp
import discord

MOST_IDS = 100


class GuildMembers:
    """Looks members up through the gateway."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def reachable(self, guild_id: int) -> bool:
        return self._client.get_guild(guild_id) is not None

    async def names(
        self, guild_id: int, user_ids: Collection[int], seconds: float
    ) -> dict[int, str | None] | None:
        """Each one's display name, or None for a leaver or a bot. None with no answer in time."""
        if not user_ids:
            return {}
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        try:
            async with asyncio.timeout(seconds):
                found = await guild.query_members(
                    user_ids=list(user_ids), limit=MOST_IDS, cache=False
                )
        except (OSError, RuntimeError, KeyError, aiohttp.ClientError, discord.DiscordException):
            return None  # a timeout is an OSError; a shard that is down raises the others
        return dict.fromkeys(user_ids) | {each.id: _name(each) for each in found if not each.bot}


def _name(member: discord.Member) -> str:
    """A nickname that is the member's own id would be taken for no name at all."""
    return member.name if member.display_name == str(member.id) else member.display_name
