import re

import pytest

from blackjack import Action, Rules
from blackjack.round import Phase
from bot.ui import language, text
from bot.ui.language.catalogues import ENGLISH
from bot.ui.table.alt_text import alt_text
from bot.ui.text import spoken
from tests.support.bare_table import BareTable
from tests.ui.wordy import fullest_tables, wordy


def test_a_whole_round_can_be_followed(rig):
    rig("8 8", "A 6", dealer="A 7", then="K 3 T")
    bare = BareTable(Rules(), min_bet=5, max_bet=500)
    bare.bet(1, 100)
    bare.bet(2, 20)
    bare.ready(1)
    assert alt_text(bare.view()) == (
        "A blackjack table, open for bets. Bet 5 to 500, and press Deal. "
        "P1 is ready with 100. P2 has 20 down."
    )
    bare.ready(2)
    bare.act(1, Action.INSURE)
    assert alt_text(bare.view()) == (
        "A blackjack table. The dealer has ace, one card face down. "
        "P1 has 8, 8 (16). P1 is insured. P2 has ace, 6 (soft 17). Insurance? It costs half your "
        "bet, and pays 2 to 1 if the dealer has blackjack. Waiting for P2."
    )
    bare.act(2, Action.DECLINE)
    bare.act(1, Action.SPLIT)
    bare.act(1, Action.STAND)
    assert "P1 (hand 2 of 2) has 8, 3 (11)." in alt_text(bare.view())
    assert alt_text(bare.view()).endswith("It is P1's turn. Hand 2 of 2.")
    bare.act(1, Action.DOUBLE)
    bare.act(2, Action.STAND)
    bare.bet(2, 30)
    assert alt_text(bare.view()) == (
        "A blackjack table. The dealer has ace, 7 (soft 18). "
        "P1 (hand 1 of 2) pushes with 8, king (18). "
        "P1 (hand 2 of 2) wins with 8, 3, 10 (21): +200. "
        "P1 settles insurance: -50. P1 ends the round at +150. "
        "P2 loses with ace, 6 (soft 17): -20. Bets are open. P1 bets 100 on Deal. P2 has 30 down."
    )


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("tongue", [ENGLISH, wordy()], ids=["English", "wordy"])
def test_the_fullest_table_keeps_what_is_needed_to_decide(rig, tongue, together):
    tables, most_deciding = list(fullest_tables(rig, together=together)), 0
    with language.speaking(tongue):
        for table in (*tables[::5], tables[-1]):
            told = alt_text(table)
            assert text.length(told) <= 1_024
            assert told.endswith(".")  # so it was not cut
            if (seen := table.round) is None:
                continue
            assert spoken.ranks(seen.dealer) in told
            if seen.phase is Phase.OVER:
                assert all(text.signed(seat.net_cents) in told for seat in seen.seats)
            elif seen.phase is not Phase.INSURANCE:
                most_deciding = max(most_deciding, len(seen.waiting_for))
                for index in seen.waiting_for:
                    hand = seen.seats[index].hands[seen.seats[index].playing]
                    own = " ".join(re.findall(f"{table.members[index].name[:8]}[^.]*\\.", told))
                    assert re.search(rf"(\(|[:;] ){hand.total.points}[).;]", own)
                    assert together or f"{spoken.ranks(hand.cards)} ({hand.total.points})" in told
    assert most_deciding == (7 if together else 1)
