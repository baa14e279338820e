"""/shop, and the champions' roles."""

from bot.client import Upcard


async def setup(bot: Upcard) -> None:
    pass
