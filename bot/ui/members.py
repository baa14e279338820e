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
    ) -> dict[int, str] | None:
        """The display names of the people, not bots, in the guild. None with no answer in time."""
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        try:
            async with asyncio.timeout(seconds):
                found = await guild.query_members(
                    user_ids=list(user_ids), limit=MOST_IDS, cache=False
                )
        except (OSError, RuntimeError, KeyError, aiohttp.ClientError, discord.DiscordException):
            return None  # a timeout is an OSError; a shard that is down raises the others
        return {member.id: _name(member) for member in found if not member.bot}


def _name(member: discord.Member) -> str:
    """A nickname that is the member's own id would be taken for no name at all."""
    return member.name if member.display_name == str(member.id) else member.display_name
