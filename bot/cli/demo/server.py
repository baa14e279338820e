"""The demo's server, with its channels, members and shop."""

from collections.abc import Sequence

import discord
import simcord

from blackjack.money import CHIP
from bot.cli.demo.locales import Locales, discord_locale
from bot.client import Upcard
from bot.features.lobby import store as lobbies
from bot.features.roles.store import listings

_PLAYERS = ("Alice", "Bob", "Carol", "Dmitri", "Erin", "Farouk", "Gus")  # enough to fill a table
_ADMIN = "Admin"
_CHANNELS = ("blackjack", "high-rollers")
_ROLE, _GOLD, _PRICE, _DAYS = "VIP", 0xE3B23C, 500 * CHIP, 7
_AGE_SECONDS = 365 * 86_400  # of each account and membership, since new ones cannot /give
_TIPS = (
    "Press **Play**, or type a command such as `/give Bob 100` and send it with the arrow. "
    "Switch members under **Viewing as**: {admin} can press **Set up**, "
    "or try `/casino cashier on` with a stand-in for UnbelievaBoat. "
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
        self.role = guild.create_role(_ROLE, color=_GOLD)
        self.members = [guild.add_member(env.create_user(name)) for name in _PLAYERS]
        self.members.append(guild.add_member(env.create_user(_ADMIN), roles=[admins]))
        env.backend.advance_clock(_AGE_SECONDS)

    async def furnish(self, addresses: Sequence[str]) -> None:
        """Stock the shop, say in each channel how to use its page, and post the first's lobby."""
        bot, admin = self.env.bot, self.members[-1]
        assert isinstance(bot, Upcard)
        await self.env.settle()  # for the bot's own welcome
        guild = bot.guild_settings.today(self.guild.id)
        offer = listings.Offer(self.role.id, _PRICE, _DAYS)
        await bot.database.write(listings.add, guild, admin.id, offer, None)
        await bot.database.write(lobbies.schedule, guild, admin.id, self.channels[0].id)
        await self.env.settle()
        for channel, other, address in zip(
            self.channels, reversed(self.channels), reversed(addresses), strict=True
        ):
            await self.say(channel, _TIPS.format(admin=_ADMIN, channel=other.name, address=address))

    async def say(self, channel: simcord.ChannelHandle, words: str) -> None:
        await self.guild.create_webhook(channel, "Demo").send(words)
