"""The demo's Discord: a server with its channels and members, and the card emojis."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.cli.demo.locales import Locales, discord_locale
from bot.client import Upcard
from bot.ui.art.cards import emoji_png
from bot.ui.table.emojis import deck

_PLAYERS = ("Alice", "Bob", "Carol")
_ADMIN = "Admin"
_CHANNELS = ("blackjack", "high-rollers")
_AGE_SECONDS = 365 * 86_400  # of each account and membership, since new ones cannot /give
_FACES = {name: (card, four) for four in (True, False) for name, card in deck(four).items()}
_WELCOME = (
    "Type a command below, such as `/blackjack 50` or `/give Bob 100`. Or type `/`, pick one "
    "from the list with Enter, and send it with Enter again.\n"
    "Switch members under **Viewing as**. {admin} can use `/casino settings`. "
    "The other channel is [#{channel}]({address})."
)


@asynccontextmanager
async def simulated(bot: Upcard, settle_seconds: float) -> AsyncIterator[simcord.Env]:
    """Run the bot in SimCord, as an application that already has its emojis.

    A page can show only the emojis that existed when it was opened.
    """
    env = simcord.Env(bot, shard_count=1, check_errors=False, settle_timeout=settle_seconds)
    env.backend.bot_user.name = "Upcard"
    for name in _FACES:
        env.backend.create_application_emoji(name)
    await env.start()
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()


def emoji_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """The emojis' images, which SimCord does not keep for its page."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": ("card.png", _image(emoji.name))
        for emoji in env.backend.application_emojis.values()
    }


@cache
def _image(name: str) -> bytes:
    return emoji_png(*_FACES[name])


class DemoServer:
    """The server, and a webhook in each channel that speaks for the demo itself."""

    def __init__(self, env: simcord.Env, language: str = "en") -> None:
        self.env = env
        self.locales = Locales(env, discord_locale(language))
        # SimCord dates whatever it makes by its clock. Nothing runs while that is set back.
        env.backend.advance_clock(-_AGE_SECONDS)
        self.guild = guild = env.create_guild("Upcard demo")
        self.channels = [guild.create_text_channel(name) for name in _CHANNELS]
        admins = guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        self.members = [guild.add_member(env.create_user(name)) for name in _PLAYERS]
        self.members.append(guild.add_member(env.create_user(_ADMIN), roles=[admins]))
        env.backend.advance_clock(_AGE_SECONDS)
        self._guides = {each.id: guild.create_webhook(each, "Demo") for each in self.channels}

    async def welcome(self, addresses: Sequence[str]) -> None:
        """Say in each channel how to use its page, and link to the other's."""
        for channel, other, address in zip(
            self.channels, reversed(self.channels), reversed(addresses), strict=True
        ):
            await self.say(
                channel, _WELCOME.format(admin=_ADMIN, channel=other.name, address=address)
            )

    async def say(self, channel: simcord.ChannelHandle, words: str) -> None:
        await self._guides[channel.id].send(words)
