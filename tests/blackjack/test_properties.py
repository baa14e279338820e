import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given

from blackjack import Action, BlackjackError, Round, Shoe, replay
from blackjack.cards import DECK, format_cards
from blackjack.record import record_of
from blackjack.round import Phase, Turn
from blackjack.view import view
from tests.blackjack.strategies import rounds

at_either_pace = rounds() | rounds(together=True)


@given(at_either_pace)
def test_every_round_ends_with_every_seat_paid(states):
    last = states[-1]
    assert last.over
    assert all(type(last.net_cents(seat)) is int for seat in range(len(last.seats)))


@given(at_either_pace)
def test_every_card_drawn_is_on_the_table_once(states):
    for state in states:
        held = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
        assert Counter([*held, *state.dealer]) == Counter(state.drawn)


@given(at_either_pace)
def test_stakes_grow_only_by_the_stated_cost_and_bound_the_loss(states):
    last = states[-1]
    for index, seat in enumerate(last.seats):
        paid = seat.bet_cents + (last.cost_cents(index, Action.INSURE) if seat.insured else 0)
        for before, after in pairwise(states):
            if before.phase is Phase.TURNS and before.seats[index] != after.seats[index]:
                paid += before.cost_cents(index, after.moves[-1])
        assert seat.staked_cents == paid
        assert -paid <= last.net_cents(index) <= paid * 3 // 2


@given(at_either_pace)
def test_a_net_never_changes_once_paid(states):
    for state in states:
        for seat in range(len(state.seats)):
            assert state.net_cents(seat) in (None, states[-1].net_cents(seat))


@given(at_either_pace)
def test_whatever_is_not_offered_is_refused(states):
    state = states[len(states) // 2]
    for seat in range(len(state.seats)):
        for action in set(Action) - set(state.legal_actions(seat)):
            with pytest.raises(BlackjackError):
                state.play(seat, action)


@given(at_either_pace)
def test_a_record_replays_to_the_same_round(states):
    last = states[-1]
    again = replay(json.loads(json.dumps(record_of(last))))
    assert replace(again, shoe=last.shoe) == last


@given(at_either_pace)
def test_the_public_view_is_the_same_whatever_the_hidden_cards_are(states):
    for state in states[:-1][:6]:
        public = view(state)
        assert public.dealer[1:] == (None,)
        for card in DECK[:10:3]:
            # Past the peek, everyone knows that the dealer has no natural.
            if state.phase is Phase.INSURANCE or {card.points, state.dealer[0].points} != {1, 10}:
                assert view(replace(state, dealer=(state.dealer[0], card))) == public
            for index, seat in enumerate(public.seats):
                if None not in seat.hands[0].cards:
                    continue
                hand = state.seats[index].hands[0]
                other = replace(hand, cards=(hand.cards[0], card, *hand.cards[2:]))
                # The one tell: a hand that ends by itself.
                if state.phase is Phase.INSURANCE or max(hand.total, other.total).points < 21:
                    assert view(state.with_hands(Turn(index, 0), other)) == public


@given(rounds())
def test_moves_in_seat_order_together_give_the_round_that_turns_give(states):
    last = states[-1]
    record, shoe = record_of(last), Shoe.stacked(format_cards(last.drawn))
    state = Round.deal(last.rules, record["bets"], shoe, together=True)
    for action in record["actions"]:
        state = state.play(state.waiting_for[0], action)
    assert replace(state, shoe=last.shoe, together=False, movers=()) == last


@given(rounds(together=True))
def test_together_a_move_changes_no_other_seat_and_leaves_nothing_half_done(states):
    for before, after in pairwise(states):
        if before.phase is not Phase.TURNS:
            continue
        for seat in set(range(len(after.seats))) - {after.movers[-1]}:
            assert after.seats[seat] == before.seats[seat]
            assert after.legal_actions(seat) == before.legal_actions(seat)
        for seat in after.waiting_for:
            assert len(after.hand(after.turn_of(seat)).cards) >= 2
            assert len(after.legal_actions(seat)) >= 2
        assert after.over == all(hand.finished for s in after.seats for hand in s.hands)


@given(rounds(together=True))
def test_together_a_round_voided_at_any_point_replays_to_that_point(states):
    for state in states[:-1][:10]:
        again = replay(json.loads(json.dumps(record_of(state) | {"void": True})))
        assert replace(again, shoe=state.shoe) == state


@given(rounds(together=True))
def test_together_a_player_sees_only_their_own_seat_better_than_the_channel_does(states):
    state = states[len(states) // 2]
    public = view(state)
    for seat in range(len(state.seats)):
        own = view(state, seat)
        assert [hand.cards for hand in own.seats[seat].hands] == [
            hand.cards for hand in state.seats[seat].hands
        ]
        masked = (*own.seats[:seat], public.seats[seat], *own.seats[seat + 1 :])
        assert replace(own, seats=masked) == public
