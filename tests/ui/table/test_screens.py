from blackjack import Action, Rules
from bot.ui.table.screens import table_screen
from tests.support import messages
from tests.support.bare_table import BareTable


async def test_the_fullest_table_fits_in_a_message(rig):
    """Seven long names with four hands each, and more cards than eight decks allow."""
    rig(*["2 2"] * 7, dealer="A 2", then="2 " * 400)
    bare = BareTable(Rules(max_hands=4), cents=10**14, max_bet=10**9)
    bare.names = dict.fromkeys(range(1, 8), "@" * 32)
    bare.deal(dict.fromkeys(range(1, 8), 999_999_999))
    longest = 0
    while play := bare.table.in_play:
        seat = play.round.waiting_for[0]
        legal = play.round.legal_actions(seat)
        bare.act(seat + 1, next(a for a in (Action.INSURE, Action.SPLIT, Action.HIT) if a in legal))
        components = table_screen(bare.view()).view.to_components()
        written = "".join(part.get("content", "") for part in messages.walk(components))
        longest = max(longest, len(written.encode("utf-16-le")) // 2)
    assert 3000 < longest <= 4000
