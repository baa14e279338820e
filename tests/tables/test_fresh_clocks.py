from dataclasses import replace

from blackjack import Action
from bot.tables import clocks, dealing
from tests.support.bare_table import BareTable


def test_after_a_restart_a_move_does_not_cut_short_the_clock_of_a_seat_that_is_away(rig):
    rig("2 3", "4 5", dealer="A 7", then="6")
    bare = BareTable()
    bare.table = replace(bare.table, together=True)
    bare.deal({1: 10, 2: 10})
    bare.act(1, Action.DECLINE)
    bare.apply(dealing.time_out)  # the other let the insurance offer run out
    bare.now = 100
    bare.table = shown = clocks.restart(bare.table, bare.now)
    bare.apply(dealing.act, bare.wallet(1), shown.round_id, shown.decisions, Action.HIT)
    assert bare.table.deadlines == shown.deadlines == (130, 105)
    assert shown.deadline == 105
