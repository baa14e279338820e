"""What the cogs that seat members share: showing the table that they sit down at."""

from bot.tables.live import LiveTable
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.reply import Reply
from bot.ui.publishing.publisher import SCROLLED_AWAY
from bot.ui.text import refusals
from cogs import FeatureCog


class BettingCog(FeatureCog):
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
