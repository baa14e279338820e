import pytest

from blackjack import BlackjackError, replay
from blackjack.record import record_of, version_of
from blackjack.round import Phase
from blackjack.view import view
from tests.blackjack.games import game, game_together, hands, net, ranks


def test_every_seat_but_a_natural_may_move():
    state = game_together("T 6", "A K", "5 4", dealer="T 7")
    assert state.waiting_for == (0, 2)
    assert state.legal_actions(0) == state.legal_actions(2) != ()
    assert state.net_cents(1) == 15_000


@pytest.mark.parametrize(
    ("play", "nets"), [("0:hit 1:hit", [100, -100]), ("1:hit 0:hit", [-100, 100])]
)
def test_the_first_to_move_gets_the_next_card(play, nets):
    assert net(game_together("T 6", "T 6", dealer="T 7", then="5 K", play=play)) == nets


def test_the_dealer_waits_for_the_last_seat():
    state = game_together("T 9", "T 8", dealer="T 6", then="2", play="1:stand")
    assert (ranks(state.dealer), state.net_cents(1)) == ("T 6", None)
    assert net(state.play(0, "stand")) == [100, 0]


def test_a_bust_or_a_surrender_is_settled_while_others_play():
    state = game_together("T 6", "T 6", "T 6", dealer="T 6", then="K", play="2:hit 1:surrender")
    assert [state.net_cents(seat) for seat in range(3)] == [None, -5_000, -10_000]
    assert ranks(state.play(0, "surrender").dealer) == "T 6"


def test_a_finished_seat_cannot_move_again():
    with pytest.raises(BlackjackError, match="that seat has finished its hands"):
        game_together("T 9", "T 8", dealer="T 7", then="2", play="1:stand 1:hit")


def test_a_split_hand_gets_its_second_card_with_the_move_that_starts_it():
    state = game_together("5 4", "8 8", dealer="T 7", then="T 2 9 3", play="1:split 0:hit")
    assert (hands(state, 0), hands(state, 1)) == (["5 4 2"], ["8 T", "8"])
    state = state.play(1, "stand").play(0, "hit")
    assert (hands(state, 0), hands(state, 1)) == (["5 4 2 3"], ["8 T", "8 9"])


@pytest.mark.parametrize(("pair", "then"), [("A A", "5 6"), ("K K", "A A")])
def test_split_hands_that_end_by_themselves_do_so_before_the_next_move(pair, then):
    state = game_together("5 4", pair, dealer="T 7", then=then, play="1:split", preset="vegas")
    assert hands(state, 1) == [f"{pair[0]} {card}" for card in then.split()]
    assert state.waiting_for == (0,)


def test_a_table_of_naturals_ends_at_the_deal():
    state = game_together("A K", "A Q", dealer="9 5")
    assert net(state) == [150, 150]
    assert net(replay(record_of(state))) == [150, 150]


def test_nobody_moves_until_all_have_answered_insurance():
    with pytest.raises(BlackjackError, match="insurance has to be answered first"):
        game_together("T 9", "T 8", dealer="A 7", play="1:insure 1:stand")


def test_insurance_is_recorded_in_seat_order_and_moves_as_they_came():
    state = game_together("T 9", "T 8", dealer="A 7", play="1:insure 0:decline 1:stand 0:stand")
    record = record_of(state)
    assert record["actions"] == ["decline", "insure", "stand", "stand"]
    assert (record["seats"], version_of(state)) == ([0, 1, 1, 0], 2)
    as_answered = {"actions": ["insure", "decline", "stand", "stand"], "seats": [1, 0, 1, 0]}
    assert net(state) == net(replay(record | as_answered)) == [100, -50]
    with pytest.raises(BlackjackError, match="seat 2 cannot decline: that seat has already"):
        replay(record | as_answered | {"seats": [1, 1, 1, 0]})


def test_a_round_voided_during_insurance_keeps_a_later_seats_answer():
    record = record_of(game_together("T 9", "T 8", dealer="A 7", play="1:insure"))
    assert (record["actions"], record["seats"]) == (["insure"], [1])
    again = replay(record | {"void": True})
    assert (again.phase, again.waiting_for) == (Phase.INSURANCE, (0,))


def test_a_round_played_in_turns_is_still_version_1():
    state = game("T 9", "T 8", dealer="T 7", play="stand stand")
    assert version_of(state) == 1
    assert "seats" not in record_of(state)


def test_face_down_every_seat_seems_able_to_split():
    state = game_together("8 8", "T 6", dealer="T 7", face_down=True)
    pair, other = view(state).seats
    assert pair.offers == other.offers
    assert "split" in dict(other.offers)
    assert "split" not in dict(view(state, 1).seats[1].offers)
