"""The buttons that find a seat beside a full table, and those under a table's More…."""

from dataclasses import replace

from blackjack.money import CHIP
from bot.client import Upcard
from bot.core.refusals import Refusal, Why
from bot.features.seating import screens
from bot.features.seating.offers import with_offers, without_thread
from bot.features.seating.overflow import Overflow
from bot.store.chips import limits
from bot.tables import betting, keys, seats
from bot.tables.bank import brought_by
from bot.tables.live import LiveTable
from bot.ui import audience, language, threads
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.table import wording
from cogs.betting import BettingCog


class Seating(BettingCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._overflow = Overflow(bot.registry)

    def routes(self) -> dict[str, Route]:
        registry = self.bot.registry
        return {
            "overflow": lambda reply, to: with_offers(
                registry, reply, self._to_overflow(reply, to)
            ),
            "private": lambda reply, to: with_offers(
                registry, reply, self.open_private(reply, _bet_in(to)), private=True
            ),
            "queue": self._queue,
            "more": self._more,
            "seat": self._seat,
            "pace": self._pace,
        }

    async def _to_overflow(self, reply: Reply, target: Id) -> None:
        await reply.acknowledge()  # the table must not become this private message's answer
        self.bot.registry.context.check_new_bet(reply.guild_id, reply.places)
        table, settings = None, self.bot.guild_settings.of(reply.guild_id)
        if (channel := threads.for_overflow(reply.interaction, settings)) and self.bot.user:
            table = await self._overflow.seat(
                reply.guild_id,
                reply.place,
                reply.member,
                target.number,
                old_threads=threads.ours(channel, self.bot.user.id),
                locked_threads=threads.locked(channel),
                new_thread=lambda number: threads.create(channel, self._thread_name(reply, number)),
                language=language.current().code,
            )
        if table is None:
            verb = without_thread(settings)
            await reply.replace(screens.way_in(screens.NO_THREAD(), verb, target.number * CHIP))
        elif await self.summon(reply, table):
            link = self.bot.publishers.public(table).message.url
            await reply.replace(
                layout.screen(wording.seated(table.view(), reply.member.user_id, link))
            )

    def _thread_name(self, reply: Reply, number: int) -> str:
        """In the language of the table that this member is about to open there."""
        with audience.posting(self.bot.guild_settings.of(reply.guild_id), language.current().code):
            return screens.thread_name(number)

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
        wallet = await self.bot.database.read(brought_by, table.bank, guild, reply.member)
        view, closed = self.bot.publishers.of(table).look.tagged(table.view()), []
        if view.in_play and any(member.user_id == user_id for member in view.members):
            view = replace(view, round=table.own_view(user_id)[0])  # with their face-down card
        if objections := table.objections(user_id):
            seen, seat = table.own_view(user_id)
            down = sum(each.bet_cents for each in view.players if each.user_id == user_id)
            means, allowed = wallet.free + down, limits.may_stake(guild, wallet) + down
            closed = screens.closed_moves(seen.seats[seat], objections, means, allowed)
        if table.was_not_offered_insurance(user_id):
            closed.append(screens.not_offered_insurance())
        await reply.show(screens.more(view, user_id, wallet.balance, closed))

    async def _seat(self, reply: Reply, target: Id) -> None:
        table, leaving = self._table(reply, target), target.scope.startswith("leave")
        if leaving:
            await table.do(reply.member, betting.leave)
        else:
            await table.do(reply.member, betting.sit_out)
        await self._done(reply, table, screens.LEFT() if leaving else screens.SAT_OUT())

    async def _pace(self, reply: Reply, target: Id) -> None:
        table, together = self._table(reply, target), target.scope.startswith("together")
        await table.do(reply.member, betting.set_pace, together)
        await self._done(reply, table, screens.pace_set(together))

    async def _done(self, reply: Reply, table: LiveTable, words: str) -> None:
        table.report_change()
        await reply.replace(layout.screen(words))

    def _table(self, reply: Reply, target: Id) -> LiveTable:
        """The public table that a private panel is about. Its name ends the button's scope."""
        key = keys.of_channel(reply.channel_id, target.scope.partition("_")[2])
        if (table := self.bot.registry.at(key.id)) is None:
            raise Refusal(Why.CLOSED)
        return table


def _bet_in(target: Id) -> str | None:
    return str(target.number) if target.number else None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Seating(bot))
