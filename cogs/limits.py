"""/break, and its buttons."""

from functools import partial

from discord import app_commands

from blackjack.money import CHIP
from bot.client import Upcard, now
from bot.core.amounts import BadAmount, read_amount, says_none
from bot.features import plugins
from bot.features.limits import screens, service, store
from bot.store.chips import wallets
from bot.store.chips.limits import break_until
from bot.store.guilds.settings import MOST_CHIPS, instant
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.text import refusals
from cogs import FeatureCog, answers

_DAY = 86_400


class Limits(FeatureCog):
    def routes(self) -> dict[str, Route]:
        return {
            "break": lambda reply, to: self.confirm(reply, partial(self._ask, to.number)),
            "limit": lambda reply, _: reply.ask(screens.limit_form()),
            "limited": self._set_limit,
        }

    @app_commands.command(name="break", description=screens.COMMAND)
    @answers
    async def break_(self, reply: Reply) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        status = await self.bot.database.read(store.status, guild, reply.member.user_id)
        await reply.show(screens.panel(status))

    async def _ask(self, days: int, reply: Reply) -> Proposal | Words:
        if days not in screens.BREAK_DAYS:
            return refusals.OUT_OF_DATE
        until = instant(int(now()) + days * _DAY)
        current = await self.bot.database.read(break_until, reply.member.user_id, now())
        if current and current >= until:
            return screens.already_longer(current)

        async def start(reply: Reply) -> None:
            seconds = int(until.timestamp()) - int(now())
            ends = await service.start_break(self.bot.registry, reply.member.user_id, seconds)
            await reply.replace(screens.break_started(ends))

        whose = (self.bot.database, reply.member.user_id, until.timestamp())
        lost = [line for each in plugins.every() for line in await each.lost_to_break(*whose)]
        return screens.confirm_break(until, lost), start

    async def _set_limit(self, reply: Reply, _target: Id) -> None:
        typed, cents = reply.typed(screens.LIMIT_FIELD).strip().lower(), None
        if typed not in screens.NO_LIMIT and not says_none(typed):
            guild = self.bot.guild_settings.today(reply.guild_id)
            wallet = await self.bot.database.read(wallets.peek, guild, reply.member)
            try:
                chips = read_amount(typed, have=wallet.balance // CHIP)
            except BadAmount as bad:
                return await reply.tell(screens.not_a_limit(bad))
            if chips > MOST_CHIPS:
                return await reply.tell(screens.not_a_limit())
            cents = chips * CHIP
        status = await service.set_loss_limit(
            self.bot.registry, reply.guild_id, reply.member, cents
        )
        await reply.replace(screens.panel(status))
        return None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Limits(bot))
