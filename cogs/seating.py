"""The buttons that find a seat beside a full table, and those under a table's More…."""

from dataclasses import replace

from bot.client import Upcard
from bot.core.refusals import Refusal, Why
from bot.features.seating import screens
from bot.store.chips import limits
from bot.tables import betting, keys, seats
from bot.tables.bank import brought_by
from bot.tables.live import LiveTable
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.table import wording
from cogs.betting import BettingCog

_CHOICES = {
    "clear": (betting.clear, screens.CLEARED),
    "out": (betting.sit_out, screens.SAT_OUT),
    "leave": (betting.leave, screens.LEFT),
}


class Seating(BettingCog):
    def routes(self) -> dict[str, Route]:
        return {
            "private": lambda reply, to: self.with_offers(
                reply, self.open_private(reply, str(to.number) if to.number else None), private=True
            ),
            "queue": self._queue,
            "more": self._more,
            "seat": lambda reply, to: self.with_offers(reply, self._seat(reply, to)),
            "pace": self._pace,
        }

    async def _queue(self, reply: Reply, target: Id) -> None:
        self.bot.registry.context.check_new_bet(reply.guild_id, reply.places)
        table, user_id = self._table(reply, target), reply.member.user_id
        await table.do(reply.member, seats.join_queue, target.number)
        view = table.view()
        words = screens.queued(view, user_id) or wording.seated(view, user_id, None)
        await self._done(reply, table, words)

    async def _more(self, reply: Reply, _target: Id) -> None:
        if (table := self.bot.table_of(reply.interaction)) is None:
            raise Refusal(Why.CLOSED)
        guild, user_id = self.bot.guild_settings.today(reply.guild_id), reply.member.user_id
        wallet = None  # for someone who can only watch
        if table.knows(user_id) or not table.bank.must_play:
            wallet = await self.bot.database.read(brought_by, table.bank, guild, reply.member)
        view = self.bot.publishers.of(table).look.tagged(table.view())
        closed: list[str] = []
        if table.holds_cards(user_id):
            view = replace(view, round=table.own_view(user_id)[0])  # with their face-down card
        if table.bank.seals_bets and view.takes_bets and not view.in_play:
            closed += map(wording.sealed_bet, filter(None, [table.own_bet(user_id)]))
        if wallet and (objections := table.objections(user_id)):
            seen, seat = table.own_view(user_id)
            down = sum(each.down_cents for each in view.players if each.user_id == user_id)
            means, allowed = wallet.free + down, limits.may_stake(guild, wallet) + down
            closed = screens.closed_moves(seen.seats[seat], objections, means, allowed)
        if table.was_not_offered_insurance(user_id):
            closed.append(screens.not_offered_insurance())
        publisher = self.bot.publishers.of(table)
        with publisher.look.reveal.ended_by_click():
            if table.private_to:  # only this click's token can show what the panel changes
                await publisher.answer(reply)
            await reply.show(
                screens.more(view, user_id, wallet.balance if wallet else None, closed)
            )

    async def _seat(self, reply: Reply, target: Id) -> None:
        table = self._table(reply, target, own=bool(target.number))
        if choice := _CHOICES.get(target.scope.partition("_")[0]):
            await table.do(reply.member, choice[0])
            return await self._done(reply, table, choice[1]())
        table.check_new_bet(reply.places)
        await table.do(reply.member, betting.join)
        return await self._done(
            reply, table, wording.seated(table.view(), reply.member.user_id, None)
        )

    async def _pace(self, reply: Reply, target: Id) -> None:
        table, together = self._table(reply, target), target.scope.startswith("together")
        await table.do(reply.member, betting.set_pace, together)
        await self._done(reply, table, screens.pace_set(together))

    async def _done(self, reply: Reply, table: LiveTable, words: str) -> None:
        table.report_change()
        await reply.replace(layout.screen(words))

    def _table(self, reply: Reply, target: Id, *, own: bool = False) -> LiveTable:
        """The channel's or the member's table that a panel is about. Its name ends the scope."""
        name = target.scope.partition("_")[2]
        key = keys.of_channel(reply.channel_id, name)
        if own:
            key = keys.of_member(reply.guild_id, reply.member.user_id, name)
        if (table := self.bot.registry.at(key.id)) is None:
            raise Refusal(Why.CLOSED)
        return table


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Seating(bot))
