"""Keeps card counters from draining the house, without refusing any bet. See docs/rules.md.

Each bet at a shoe that outlasts a round is valued at what the best play would win on average.
A member's sum of those for the day has a cap, and the shoe is shuffled before a bet would pass it.
"""

import math
from dataclasses import replace

from blackjack.money import CHIP
from bot.tables import shoe_edge
from bot.tables.draft import Draft
from bot.tables.state import ShoeLog, Table


def before_deal(draft: Draft) -> bool:
    """Value the bets that are about to be dealt. True if the shoe had to be shuffled for them."""
    table = draft.table
    if not table.settings.rules.penetration:
        return False
    gains = _expected_gains(table)
    shuffle = any(
        gain > max(0, draft.room_to_gain.get(user_id, gain)) for user_id, gain in gains.items()
    )
    if shuffle:
        draft.table = replace(table, shoe=ShoeLog(table.round_id))
        gains = _expected_gains(draft.table)
    draft.expected_gains = gains
    return shuffle


def _expected_gains(table: Table) -> dict[int, int]:
    """In cents, for each member who is ready."""
    ready = [player for player in table.players if player.ready]
    edge = shoe_edge.estimate(table.settings.rules, table.shoe.dealt, len(ready))
    if not table.shoe.dealt:
        edge = min(edge, 0)  # rules that favour the player are the admins' choice, not counting
    return {player.user_id: math.ceil(player.bet * CHIP * edge) for player in ready}
