"""Where a bet or a move is refused, finds the way on that one button can offer."""

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.cashier.screens import members as cashier_screens
from bot.features.economy import screens as economy_screens
from bot.features.economy import service as economy
from bot.features.seating import screens
from bot.tables.registry import TableRegistry
from bot.ui.interactions.reply import Reply
from bot.ui.table.screens import bet_offer
from bot.ui.text import refusals

_OUT_OF_TURN = (Why.NOT_YOUR_TURN, Why.NAMESAKES_TURN)


async def offer(registry: TableRegistry, reply: Reply, refusal: Refusal, *, private: bool) -> None:
    """Answer a refusal at a channel's or a member's ordinary table, or raise it again."""
    words = refusals.refusal(refusal)
    if isinstance(cents := refusal.facts.get("instead"), int):
        await reply.show(bet_offer(words, cents, "private" if private else "offer"))
    elif refusal.why is Why.BROKE:
        await _offer_chips(registry, reply, words)
    elif refusal.why is Why.TABLE_FULL:
        own_table = registry.context.guild_settings.of(reply.guild_id).private_tables
        await reply.show(
            screens.way_in(words, "private" if own_table else "queue", bet_in(refusal))
        )
    elif refusal.why in _OUT_OF_TURN and _could_play_together(registry, reply):
        await reply.show(screens.out_of_turn(words))
    else:
        raise refusal


def bet_in(full: Refusal) -> int:
    """The chips that someone whom a full table refused had wanted to bet, or 0."""
    cents = full.facts.get("bet")
    return cents // CHIP if isinstance(cents, int) else 0


def _could_play_together(registry: TableRegistry, reply: Reply) -> bool:
    table = registry.at(reply.channel_id)
    return table is not None and table.seats(reply.member.user_id) and not table.view().together


async def _offer_chips(registry: TableRegistry, reply: Reply, refused: str) -> None:
    """The daily bonus if it is unclaimed, or else the rescue, or else when either comes.

    Where there is a cashier, it is that.
    """
    guild_id, cents, why_not = reply.guild_id, 0, ""
    low = registry.settings_at(guild_id, reply.place).min_bet
    try:
        cents = await economy.rescue_on_offer(registry, guild_id, reply.member, low)
    except Refusal as none:
        if none.why in (Why.ON_BREAK, Why.LOSS_LIMIT, Why.BARRED):
            raise
        why_not = refusals.refusal(none)
        if none.why is Why.NOT_BROKE:  # it says where their chips are, so it goes with any offer
            refused, why_not = f"{refused} {why_not}", ""
    settings = registry.context.guild_settings.of(guild_id)
    has_daily = settings.daily_chips > 0
    when = await economy.next_daily(registry, guild_id, reply.member.user_id) if has_daily else None
    if settings.cashier_rate:
        await reply.show(cashier_screens.offer(refused))
    elif has_daily and when is None:
        await reply.show(economy_screens.daily_offer(refused))
    elif cents:
        await reply.show(economy_screens.rescue_offer(refused, cents))
    else:
        await reply.tell(economy_screens.no_rescue(refused, why_not, when))
