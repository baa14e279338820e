"""What the cogs that seat members share: finding them a seat, and showing its table."""

from collections.abc import Awaitable

from bot.core.refusals import Refusal, Why
from bot.features.seating import overflow, screens
from bot.features.seating.offers import bet_in, offer
from bot.tables.live import LiveTable
from bot.ui import audience, language, threads
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.reply import Reply
from bot.ui.publishing.publisher import SCROLLED_AWAY
from bot.ui.text import refusals
from cogs import FeatureCog


class BettingCog(FeatureCog):
    async def with_offers(
        self, reply: Reply, work: Awaitable[None], *, private: bool = False
    ) -> None:
        """Run a bet or a move at an ordinary table. Where it is refused, find a way on."""
        try:
            try:
                await work
            except Refusal as refusal:
                if refusal.why is not Why.TABLE_FULL or not await self._overflow(reply, refusal):
                    raise
        except Refusal as refusal:
            await offer(self.bot.registry, reply, refusal, private=private)

    async def open_private(self, reply: Reply, bet: str | None) -> None:
        """Show a member's private table, opening it if need be. A hand in play shows anywhere."""
        registry, publishers = self.bot.registry, self.bot.publishers
        if (table := registry.private(reply.guild_id, reply.member.user_id)) and table.in_play:
            await table.move_to(reply.place)
            await publishers.of(table).answer(reply)
            if bet is None:
                return
        registry.context.check_new_bet(reply.guild_id, reply.places, private=True)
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

    async def _overflow(self, reply: Reply, full: Refusal) -> bool:
        """Seat an arrival in a thread beside a full table. False if none would serve."""
        settings, code = self.bot.guild_settings.of(reply.guild_id), language.current().code
        if not ((channel := threads.for_overflow(reply.interaction, settings)) and self.bot.user):
            return False

        def new_thread(number: int) -> Awaitable[int | None]:
            with audience.posting(settings, code):  # the language of the table that opens there
                return threads.create(channel, screens.thread_name(number))

        await reply.acknowledge()  # the other table must not become the answer here
        table = await overflow.seat(
            self.bot.registry,
            reply.guild_id,
            reply.place,
            reply.member,
            bet_in(full),
            old_threads=threads.ours(channel, self.bot.user.id),
            locked_threads=threads.locked(channel),
            new_thread=new_thread,
            language=code,
        )
        if table and await self.summon(reply, table):
            link = self.bot.publishers.public(table).message.url
            moved_to = None if table.place == reply.place else table.channel_id
            await reply.tell(
                screens.seated_beside(table.view(), reply.member.user_id, link, moved_to)
            )
        return table is not None
