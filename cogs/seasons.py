"""Seasons that end by themselves."""

from bot.client import Upcard


async def setup(bot: Upcard) -> None:
    pass
