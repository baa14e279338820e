"""/balance, /daily and /give."""

import discord
from discord import app_commands

from bot.client import Upcard
from bot.features.economy import screens as wallet
from bot.features.help import screens as guide
from bot.store.chips import wallets
from bot.ui.interactions.reply import Reply
from cogs import FeatureCog


class Economy(FeatureCog):
    @app_commands.command(description=guide.COMMANDS["balance"])
    @app_commands.describe(member=guide.MEMBER_OPTION)
    async def balance(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        async def work(reply: Reply) -> None:
            user, guild = member or interaction.user, self.bot.guild_settings.today(reply.guild_id)
            if user.bot:
                return await reply.tell(wallet.BOTS_HAVE_NO_CHIPS)
            if own := user.id == interaction.user.id:
                await self.bot.database.write(wallets.welcome, guild, reply.member)
            whose = wallets.Member(user.id, user.display_name)
            found = await self.bot.database.read(wallets.peek, guild, whose)
            return await reply.tell(wallet.balance(found, own=own))

        await self.bot.answer(interaction, work)

    @app_commands.command(description=guide.COMMANDS["daily"])
    async def daily(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await reply.tell(
                wallet.daily(await self.bot.cashier.daily(reply.guild_id, reply.member))
            )

        await self.bot.answer(interaction, work)

    @app_commands.command(description=guide.COMMANDS["give"])
    @app_commands.describe(member=wallet.RECEIVER_OPTION, amount=wallet.AMOUNT_OPTION)
    async def give(
        self, interaction: discord.Interaction, member: discord.User, amount: str
    ) -> None:
        async def work(reply: Reply) -> None:
            chosen: discord.abc.User = member  # a Member, if they are in the server
            if chosen.bot:
                return await reply.tell(wallet.BOTS_HAVE_NO_CHIPS)
            if not isinstance(chosen, discord.Member):
                return await reply.tell(wallet.NOT_A_MEMBER)
            giver, receiver = interaction.user, wallets.Member(chosen.id, chosen.display_name)
            joined = getattr(giver, "joined_at", None) or interaction.created_at
            cents = await self.bot.cashier.give(
                reply.guild_id,
                reply.member,
                receiver,
                amount,
                account_made=giver.created_at.timestamp(),
                joined=joined.timestamp(),
            )
            given = wallet.gift(reply.member.name, receiver.name, cents)
            return await reply.show(given, private=False)

        await self.bot.answer(interaction, work)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Economy(bot))
