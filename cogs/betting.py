"""What the cogs that seat members share: checks before a bet, and offers after a refusal."""

from collections.abc import Awaitable

import discord

from bot.core.refusals import Refusal, Why
from bot.features.economy import service as economy
from bot.features.economy.screens import no_rescue, rescue_offer
from bot.features.seating import screens as seating
from bot.tables.live import LiveTable
from bot.ui import threads
from bot.ui.interactions.reply import DISCORD_ERRORS, Reply
from bot.ui.publishing.publisher import SCROLLED_AWAY
from bot.ui.table import screens
from bot.ui.text import refusals
from cogs import FeatureCog

_OUT_OF_TURN = (Why.NOT_YOUR_TURN, Why.NAMESAKES_TURN)


class BettingCog(FeatureCog):
    async def with_offers(
        self, reply: Reply, work: Awaitable[None], *, private: bool = False
    ) -> None:
        """Run a bet or a move. Where it is refused, offer the way on in one button."""
        try:
            await work
        except Refusal as refusal:
            words, facts = refusals.refusal(refusal), refusal.facts
            if isinstance(cents := facts.get("instead"), int):
                await reply.show(screens.bet_offer(words, cents, "private" if private else "offer"))
            elif refusal.why is Why.BROKE:
                await self._offer_rescue(reply, words)
            elif refusal.why is Why.TABLE_FULL:
                verb = "overflow" if self.overflow_channel(reply) else self.without_thread(reply)
                bet = facts.get("bet")
                await reply.show(seating.way_in(words, verb, bet if isinstance(bet, int) else 0))
            elif refusal.why in _OUT_OF_TURN and self._could_play_together(reply):
                await reply.show(seating.out_of_turn(words))
            else:
                raise

    async def may_bet(self, reply: Reply, *, private: bool = False) -> bool:
        """Whether new bets are taken here. If not, the member has been told why."""
        settings = self.bot.guild_settings.of(reply.guild_id)
        if private and not settings.private_tables:
            await reply.tell(refusals.PRIVATE_TABLES_OFF)
        elif not settings.allows(reply.places):
            await reply.tell(refusals.wrong_channel(settings.channels))
        else:
            return True
        return False

    def overflow_channel(self, reply: Reply) -> discord.TextChannel | None:
        """The channel whose threads may take an overflow table from here."""
        channel = threads.channel_for(reply.interaction)
        settings = self.bot.guild_settings.of(reply.guild_id)
        return (
            channel if channel and settings.allows((channel.id, channel.category_id or 0)) else None
        )

    def without_thread(self, reply: Reply) -> str:
        """The verb of the way in, where no thread can be made."""
        return "private" if self.bot.guild_settings.of(reply.guild_id).private_tables else "queue"

    async def open_private(self, reply: Reply, bet: str | None) -> None:
        """Show a member's private table, opening it if need be. A hand in play shows anywhere."""
        registry, publishers = self.bot.registry, self.bot.publishers
        if (table := registry.private(reply.guild_id, reply.member.user_id)) and table.in_play:
            await table.move_to(reply.place)
            await publishers.of(table).answer(reply)
            if bet is None:
                return
        if not await self.may_bet(reply, private=True):
            return
        channel_id, parent_id = reply.place
        table = await registry.join(
            reply.guild_id, channel_id, reply.member, bet, parent_id=parent_id, private=True
        )
        await publishers.of(table).answer(reply)

    async def summon(
        self, reply: Reply, table: LiveTable, scrolled_away: int = SCROLLED_AWAY
    ) -> bool:
        """Bring a public table into sight. If it cannot be posted, the member has been told."""
        publisher = self.bot.publishers.public(table)
        try:
            await publisher.summon(reply, scrolled_away)
        except DISCORD_ERRORS:
            if publisher.message.id is None and not table.view().in_play:
                await table.close()
                await reply.tell(refusals.COULD_NOT_POST)
            else:
                await reply.tell(refusals.COULD_NOT_MOVE)
            return False
        finally:
            publisher.refresh()
        return True

    def _could_play_together(self, reply: Reply) -> bool:
        table = self.bot.registry.at(reply.channel_id)
        return table is not None and table.seats(reply.member.user_id) and not table.view().together

    async def _offer_rescue(self, reply: Reply, refused: str) -> None:
        registry, guild_id = self.bot.registry, reply.guild_id
        low = registry.settings_at(guild_id, reply.place).min_bet
        try:
            cents = await economy.rescue_on_offer(registry, guild_id, reply.member, low)
        except Refusal as none:
            if none.why in (Why.ON_BREAK, Why.LOSS_LIMIT, Why.BARRED):
                raise
            has_daily = self.bot.guild_settings.of(guild_id).daily_chips > 0
            when = await economy.next_daily(registry, guild_id, reply.member.user_id)
            why_not = refusals.refusal(none)
            await reply.tell(no_rescue(refused, why_not, has_daily=has_daily, next_daily=when))
        else:
            await reply.show(rescue_offer(refused, cents))
