"""The demo's server, with its channels and members."""

from collections.abc import Sequence

import discord
import simcord

from bot.cli.demo.locales import Locales, discord_locale

_PLAYERS = ("Alice", "Bob", "Carol")
_ADMIN = "Admin"
_CHANNELS = ("blackjack", "high-rollers")
_AGE_SECONDS = 365 * 86_400  # of each account and membership, since new ones cannot /give
_WELCOME = (
    "Type a command below, such as `/blackjack 50` or `/give Bob 100`. Or type `/`, pick one "
    "from the list with Enter, and send it with Enter again.\n"
    "Switch members under **Viewing as**. {admin} can use `/casino settings`. "
    "The other channel is [#{channel}]({address})."
)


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

    async def welcome(self, addresses: Sequence[str]) -> None:
        """Say in each channel how to use its page, and link to the other's."""
        for channel, other, address in zip(
            self.channels, reversed(self.channels), reversed(addresses), strict=True
        ):
            await self.say(
                channel, _WELCOME.format(admin=_ADMIN, channel=other.name, address=address)
            )

    async def say(self, channel: simcord.ChannelHandle, words: str) -> None:
        await self.guild.create_webhook(channel, "Demo").send(words)
