"""Where a bet or a move is refused, finds the way on that one button can offer."""

from collections.abc import Awaitable

from bot.core.refusals import Refusal, Why
from bot.features.economy import service as economy
from bot.features.economy.screens import no_rescue, rescue_offer
from bot.features.seating import screens
from bot.store.guilds.settings import GuildSettings
from bot.tables.registry import TableRegistry
from bot.ui import threads
from bot.ui.interactions.reply import Reply
from bot.ui.table.screens import bet_offer
from bot.ui.text import refusals

_OUT_OF_TURN = (Why.NOT_YOUR_TURN, Why.NAMESAKES_TURN)


async def with_offers(
    registry: TableRegistry, reply: Reply, work: Awaitable[None], *, private: bool = False
) -> None:
    """Run a bet or a move at a channel's or a member's ordinary table."""
    try:
        await work
    except Refusal as refusal:
        words, facts = refusals.refusal(refusal), refusal.facts
        if isinstance(cents := facts.get("instead"), int):
            await reply.show(bet_offer(words, cents, "private" if private else "offer"))
        elif refusal.why is Why.BROKE:
            await _offer_rescue(registry, reply, words)
        elif refusal.why is Why.TABLE_FULL:
            settings = registry.context.guild_settings.of(reply.guild_id)
            threaded = threads.for_overflow(reply.interaction, settings)
            verb, bet = "overflow" if threaded else without_thread(settings), facts.get("bet")
            await reply.show(screens.way_in(words, verb, bet if isinstance(bet, int) else 0))
        elif refusal.why in _OUT_OF_TURN and _could_play_together(registry, reply):
            await reply.show(screens.out_of_turn(words))
        else:
            raise


def without_thread(settings: GuildSettings) -> str:
    """The verb of the way in to a full table, where no thread can be made."""
    return "private" if settings.private_tables else "queue"


def _could_play_together(registry: TableRegistry, reply: Reply) -> bool:
    table = registry.at(reply.channel_id)
    return table is not None and table.seats(reply.member.user_id) and not table.view().together


async def _offer_rescue(registry: TableRegistry, reply: Reply, refused: str) -> None:
    guild_id = reply.guild_id
    low = registry.settings_at(guild_id, reply.place).min_bet
    try:
        cents = await economy.rescue_on_offer(registry, guild_id, reply.member, low)
    except Refusal as none:
        if none.why in (Why.ON_BREAK, Why.LOSS_LIMIT, Why.BARRED):
            raise
        has_daily = registry.context.guild_settings.of(guild_id).daily_chips > 0
        when = await economy.next_daily(registry, guild_id, reply.member.user_id)
        why_not = refusals.refusal(none)
        await reply.tell(no_rescue(refused, why_not, has_daily=has_daily, next_daily=when))
    else:
        await reply.show(rescue_offer(refused, cents))
