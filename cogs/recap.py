"""The weekly recap."""

from bot.client import Upcard


async def setup(bot: Upcard) -> None:
    pass
