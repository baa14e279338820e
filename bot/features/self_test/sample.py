"""A made-up round for the scratch table. It touches no wallet, and nothing of it is stored."""

from dataclasses import replace

from blackjack.actions import Action
from blackjack.money import CHIP
from blackjack.round import Round
from blackjack.shoe import Shoe
from bot.store.chips.wallets import Member, Wallet
from bot.tables.draft import new_table
from bot.tables.settings import TableSettings
from bot.tables.state import Play, Player
from bot.tables.view import TableView, public_view

_ID, _NAME = 1, "Upcard"  # of its one player
_CARDS = "2S 6D 4H TC 5C 9D KH"  # under any rules, the player draws to 20 and the dealer busts


def sample_round(settings: TableSettings, now: float) -> list[TableView]:
    """The table as it is dealt, after each of two hits, and settled."""
    states = [Round.deal(settings.rules, [settings.min_bet], Shoe.stacked(_CARDS))]
    for action in (Action.HIT, Action.HIT, Action.STAND):
        states.append(states[-1].play(0, action))
    seated, deadline = (Player(_ID, _NAME, now),), now + settings.turn_seconds
    table = new_table(0, 0, settings, players=seated, deadline=deadline)
    cents = 10 * settings.min_bet * CHIP
    wallets = {_ID: Wallet(_ID, _NAME, cents, cents)}
    plays = (Play(state, (Member(_ID, _NAME),), table.secret, (), table.shoe) for state in states)
    return [public_view(replace(table, play=play), wallets) for play in plays]
