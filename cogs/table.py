"""/blackjack, and the table's buttons."""

from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord import app_commands

from blackjack.actions import Action
from bot.client import Upcard
from bot.core.refusals import Refusal, Why
from bot.features.economy import service as economy
from bot.features.economy.screens import no_rescue, rescue_offer
from bot.tables import betting, dealing
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import DISCORD_ERRORS, Reply
from bot.ui.interactions.router import Route
from bot.ui.publishing.publisher import SCROLLED_AWAY, Publisher
from bot.ui.table import permissions, screens, wording
from bot.ui.text import refusals
from cogs import FeatureCog

# A table in a channel that is no longer allowed finishes its round, and starts no other.
_NEW_BETS = ("amount", "join", "chip", "deal")


class Table(FeatureCog):
    def routes(self) -> dict[str, Route]:
        verbs = ("chip", "clear", "leave", "deal", "join", "amount", "cards", *Action)
        return dict.fromkeys(verbs, lambda r, target: self._betting(r, self._click(r, target))) | {
            "bet": lambda reply, target: self._betting(reply, self._typed_bet(reply, target)),
            "offer": lambda reply, target: self._betting(reply, self._take_offer(reply, target)),
        }

    @app_commands.command(description=wording.COMMAND)
    @app_commands.describe(bet=wording.BET_OPTION)
    async def blackjack(self, interaction: discord.Interaction, bet: str | None = None) -> None:
        await self.answer(interaction, lambda r: self._betting(r, self._join(r, bet)))

    async def _betting(self, reply: Reply, work: Awaitable[None]) -> None:
        """Where a bet is refused, offer the way on: the largest bet allowed, or a rescue stake."""
        try:
            await work
        except Refusal as refusal:
            if isinstance(cents := refusal.facts.get("instead"), int):
                await reply.show(screens.bet_offer(refusals.refusal(refusal), cents))
            elif refusal.why is Why.BROKE:
                await self._offer_rescue(reply, refusals.refusal(refusal))
            else:
                raise

    async def _offer_rescue(self, reply: Reply, refused: str) -> None:
        registry, guild_id = self.bot.registry, reply.guild_id
        low = registry.settings_at(guild_id, reply.channel_id).min_bet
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

    async def _take_offer(self, reply: Reply, target: Id) -> None:
        await reply.acknowledge()  # the table must not become this private message's answer
        await self._join(reply, str(target.number), offered=True)

    async def _join(self, reply: Reply, bet: str | None, *, offered: bool = False) -> None:
        settings = self.bot.guild_settings.of(reply.guild_id)
        if not settings.allows(reply.places):
            await reply.tell(refusals.wrong_channel(settings.channels))
            return
        if missing := permissions.missing(reply.interaction):
            await reply.tell(refusals.missing_permissions(missing))
            return
        if permissions.outside_thread(reply.interaction):
            await reply.tell(refusals.NOT_IN_THREAD)
            return
        user_id, known = reply.member.user_id, self.bot.registry.at(reply.channel_id)
        only_looking = bet is None and known is not None and known.seats(user_id)
        try:
            table = await self.bot.registry.join(
                reply.guild_id, reply.channel_id, reply.member, bet
            )
        except Refusal:
            if publisher := self.bot.publishers.at(reply.channel_id):
                with suppress(*DISCORD_ERRORS):
                    await publisher.summon(reply)
            raise
        publisher = self.bot.publishers.of(table)
        try:
            await publisher.summon(reply, 1 if only_looking else SCROLLED_AWAY)
        except DISCORD_ERRORS:
            if publisher.message.id is None and not table.view().in_play:
                await table.close()
                await reply.tell(refusals.COULD_NOT_POST)
            else:
                await reply.tell(refusals.COULD_NOT_MOVE)
            return
        finally:
            publisher.refresh()
        view = table.view()
        if offered:
            await reply.replace(layout.screen(wording.seated(view, user_id, publisher.message.url)))
        elif not reply.holds_message or (view.in_play and not only_looking):
            await reply.tell(wording.seated(view, user_id, publisher.message.url))

    async def _typed_bet(self, reply: Reply, target: Id) -> None:
        """Place a bet from the modal: for the next round, if the cards came while they typed."""
        publisher = self._publisher(reply)
        _check_ours(publisher, target)
        await publisher.table.do(reply.member, betting.join, reply.typed(screens.AMOUNT_FIELD))
        await self._answer_joiner(reply, publisher)

    async def _click(self, reply: Reply, target: Id) -> None:
        publisher, message = self.bot.publishers.at(reply.channel_id), reply.interaction.message
        if publisher is None or message is None or not publisher.message.may_be(message.id):
            words = wording.moved(publisher.message.url) if publisher else wording.CLOSED
            await reply.retire_message(words)
            await reply.tell(words)
            return
        try:
            await self._carry_out(reply, publisher, target)
        except Refusal as refusal:
            if refusal.why is Why.STALE:
                publisher.saw_stale_click()
            publisher.refresh()  # after a restart, it may still be waiting for its redraw
            raise

    async def _carry_out(self, reply: Reply, publisher: Publisher, target: Id) -> None:
        table, member = publisher.table, reply.member
        settings = self.bot.guild_settings.of(reply.guild_id)
        if target.verb in _NEW_BETS and not settings.allows(reply.places):
            return await reply.tell(refusals.wrong_channel(settings.channels))
        _check_ours(publisher, target)
        match target.verb:
            case "amount":
                limits = table.view().settings.min_bet, table.max_bet(member.user_id)
                return await reply.ask(screens.bet_form(target.scope, *limits))
            case "cards":
                seen, seat = table.own_view(member.user_id)
                return await reply.tell(wording.own_cards(seen, seat, member.name))
            case "join":
                await table.do(member, betting.join)
                return await self._answer_joiner(reply, publisher)
            case "chip":
                await table.do(member, betting.add_chip, target.scope, target.number)
            case "clear":
                await table.do(member, betting.clear, target.scope)
            case "leave":
                await table.do(member, betting.leave, target.scope)
            case "deal":
                await table.do(member, betting.ready, target.scope, reply.interaction.id)
            case action:
                await table.do(member, dealing.act, target.scope, target.number, Action(action))
        return await publisher.answer(reply)

    async def _answer_joiner(self, reply: Reply, publisher: Publisher) -> None:
        view = publisher.table.view()
        await publisher.answer(reply)
        if view.in_play:
            await reply.tell(wording.seated(view, reply.member.user_id, None))

    def _publisher(self, reply: Reply) -> Publisher:
        table = self.bot.registry.at(reply.channel_id)
        if table is None or table.guild_id != reply.guild_id:
            raise Refusal(Why.CLOSED)
        return self.bot.publishers.of(table)


def _check_ours(publisher: Publisher, target: Id) -> None:
    """Refuse an id from another table. Every id names its round, which makes that possible."""
    view = publisher.table.view()
    if target.scope not in (view.round_id, view.played_id):
        raise Refusal(Why.STALE)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Table(bot))
