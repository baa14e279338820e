"""Positions that the outside figures do not cover, checked by playing out every order of a shoe."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings

from blackjack import Action, BlackjackError, Rules, Shoe
from blackjack.cards import DECK
from blackjack.coach.advice import ShoeTooShort, advise, position_of
from blackjack.coach.opening import described
from blackjack.coach.review import at_the_table
from blackjack.errors import OutOfCards
from blackjack.round import Turn
from blackjack.view import view
from tests.blackjack.games import game
from tests.blackjack.strategies import rounds

RANKS = "A23456789T"


def by_brute_force(worlds, action):
    """The weighted net of a move through the real engine, with best play after it.

    A world is a chance, a round and the cards left. The player cannot tell the worlds apart.
    """
    net, onward = Fraction(0), {}
    pending = [(*world, "") for world in worlds]
    while pending:
        chance, state, left, cards = pending.pop()
        try:
            after = replace(state, shoe=Shoe.stacked(cards)).play(0, action)
        except OutOfCards:
            for rank, count in left.items():
                share = chance * Fraction(count, left.total())
                pending.append((share, state, left - Counter(rank), f"{cards} {rank}S"))
            continue
        if after.over:
            net += chance * Fraction(after.net_cents(0), 100)
        else:
            onward.setdefault(after.seats[0], []).append((chance, after, left))
    for same in onward.values():
        net += max(by_brute_force(same, move) for move in same[0][1].legal_actions(0))
    return net


@pytest.mark.parametrize(
    ("hand", "up", "left", "switches"),
    [
        ("T 2", "T", "AA345TTT99", {"ties_lose": True}),
        ("A 5", "A", "A2466TTT789", {"dealer_hits_soft_17": True}),
        ("4 5", "6", "AA3TTT7788", {"dealer_hits_soft_17": True, "ties_lose": True}),
        ("T 8", "9", "A2233399TT", {}),
    ],
)
def test_values_match_the_engine_on_a_small_shoe(hand, up, left, switches):
    left, worlds = Counter(left), []
    for hole, count in left.items():
        state = game(
            hand, dealer=f"{up} {hole}", play="decline" if up == "A" else "", bets=[1], **switches
        )
        if not state.over:
            worlds.append((Fraction(count), state, left - Counter(hole)))
    removed = Counter("A23456789TTTT" * 4) - left - Counter([*hand.split(), up])
    cards = [
        tuple(RANKS.index(r) + 1 for r in ranks) for ranks in (hand.split(), removed.elements())
    ]
    values = advise(
        described(Rules(decks=1, **switches), cards[0], RANKS.index(up) + 1, cards[1])
    ).values
    weight = sum(world[0] for world in worlds)
    expected = {action: float(by_brute_force(worlds, action) / weight) for action in values}
    assert list(values) == ["hit", "stand", "double", "surrender"]
    assert values == pytest.approx(expected, abs=1e-12)


def test_insurance_counts_the_tens_that_have_not_been_seen():
    state = game("T T", "5 6", dealer="A 9", decks=1)
    advice = advise(position_of(view(state, 0), 0, dealt="2S 3S"))
    assert advice.values == {Action.INSURE: pytest.approx(1.5 * 14 / 45 - 0.5), Action.DECLINE: 0}


def test_the_chance_of_a_bust_allows_for_the_peek():
    assert advise(described(Rules(decks=1), (10, 2), 6)).bust == pytest.approx(15 / 49)
    # The hole card is known not to be a ten, so all 15 are among the other 48.
    assert advise(described(Rules(decks=1), (10, 2), 1)).bust == pytest.approx(15 / 48)


def test_a_split_hand_is_advised_under_its_own_restrictions():
    switches = {"split_aces": "one_card", "max_hands": 4, "max_hands_aces": 4}
    state = game("A A", dealer="6 9", then="A", play="split", **switches)
    position = position_of(view(state, 0), 0)
    assert (position.hand, position.removed, position.hands) == ((1, 1), (1,), 2)
    assert list(advise(position).values) == ["stand", "split"]
    assert advise(position).best() is Action.SPLIT


def test_a_shoe_about_to_run_out_is_advised_as_a_full_one():
    seen = view(game("T 6", dealer="T 9", decks=1), 0)
    dealt = " ".join(str(card) for card in DECK if card.rank not in "T6A")
    dealt += " TH TD 6H 6D 6C"
    with pytest.raises(ShoeTooShort):
        advise(position_of(seen, 0, dealt))
    assert at_the_table(seen, 0, dealt) == advise(position_of(seen, 0))


def test_a_shoe_of_nothing_but_naturals_is_impossible():
    with pytest.raises(BlackjackError, match="natural"):
        advise(described(Rules(decks=1), (10, 10), 1, (1,) * 3 + tuple(range(2, 10)) * 4))


@settings(max_examples=60)
@given(rounds())
def test_hidden_cards_and_the_shoe_do_not_change_the_advice(states):
    for state in states[:-1][-2:]:
        seat, other = state.waiting_for[0], DECK[4]
        changed = replace(state, dealer=(state.dealer[0], other), shoe=Shoe.stacked(""))
        for index, shown in enumerate(view(state, seat).seats):
            hand = state.seats[index].hands[0]
            swapped = replace(hand, cards=(hand.cards[0], other, *hand.cards[2:]))
            if None in shown.hands[0].cards and max(hand.total, swapped.total).points < 21:
                changed = changed.with_hands(Turn(index, 0), swapped)
        assert at_the_table(view(changed, seat), seat, "") == at_the_table(
            view(state, seat), seat, ""
        )


def test_a_draw_that_would_leave_only_the_hole_card_is_refused():
    removed = Counter([*range(1, 10), 10, 10, 10, 10] * 4) - Counter([10, 3, 10, 5, 10])
    with pytest.raises(ShoeTooShort):
        advise(described(Rules(decks=1), (10, 3), 10, tuple(removed.elements())))
