"""A guild's name for its chips."""

from bot.client import Upcard


async def setup(bot: Upcard) -> None:
    pass
