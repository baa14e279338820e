import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given

from blackjack import Action, BlackjackError, replay
from blackjack.cards import DECK
from blackjack.record import record_of
from blackjack.round import Phase, Turn
from blackjack.view import view
from tests.blackjack.strategies import rounds


@given(rounds())
def test_every_round_ends_with_every_seat_paid(states):
    last = states[-1]
    assert last.over
    assert all(type(last.net_cents(seat)) is int for seat in range(len(last.seats)))


@given(rounds())
def test_every_card_drawn_is_on_the_table_once(states):
    for state in states:
        held = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
        assert Counter([*held, *state.dealer]) == Counter(state.drawn)


@given(rounds())
def test_stakes_grow_only_by_the_stated_cost_and_bound_the_loss(states):
    last = states[-1]
    for index, seat in enumerate(last.seats):
        paid = seat.bet_cents + (last.cost_cents(index, Action.INSURE) if seat.insured else 0)
        for before, after in pairwise(states):
            if before.turn and before.turn.seat == index:
                paid += before.cost_cents(index, after.moves[-1])
        assert seat.staked_cents == paid
        assert -paid <= last.net_cents(index) <= paid * 3 // 2


@given(rounds())
def test_a_net_never_changes_once_paid(states):
    for state in states:
        for seat in range(len(state.seats)):
            assert state.net_cents(seat) in (None, states[-1].net_cents(seat))


@given(rounds())
def test_whatever_is_not_offered_is_refused(states):
    state = states[len(states) // 2]
    for seat in range(len(state.seats)):
        for action in set(Action) - set(state.legal_actions(seat)):
            with pytest.raises(BlackjackError):
                state.play(seat, action)


@given(rounds())
def test_a_record_replays_to_the_same_round(states):
    last = states[-1]
    again = replay(json.loads(json.dumps(record_of(last))))
    assert replace(again, shoe=last.shoe) == last


@given(rounds())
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
