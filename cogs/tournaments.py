"""/tournament, and /casino tournament."""

from bot.client import Upcard


async def setup(bot: Upcard) -> None:
    pass
