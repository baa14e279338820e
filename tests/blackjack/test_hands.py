import pytest

from blackjack import BlackjackError
from blackjack.cards import parse_cards, total
from tests.blackjack.games import game, hands, legal, net, ranks


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [
        ("AS 6D", 17, True),
        ("AS AD", 12, True),
        ("AS AD TC", 12, False),
        ("AS AD AC 6H", 19, True),
        ("JS QD", 20, False),
        ("KS 10d 2C", 22, False),
    ],
)
def test_totals(cards, points, soft):
    assert total(parse_cards(cards)) == (points, soft)


def test_cards_go_round_the_seats_then_to_the_dealer():
    state = game("2 3", "4 5", dealer="6 7")
    assert ranks(state.drawn) == "2 4 6 3 5 7"
    assert (hands(state, 0), hands(state, 1), ranks(state.dealer)) == (["2 3"], ["4 5"], "6 7")


def test_two_aces_and_a_ten_play_on():
    assert legal(game("A A", dealer="9 8", then="T", play="hit")) == "hit stand"


def test_three_aces_and_a_six_beat_seventeen():
    assert net(game("A A", dealer="T 7", then="A 6", play="hit hit stand")) == [100]


def test_twenty_one_stands_by_itself():
    assert net(game("5 6", dealer="T 9", then="T", play="hit")) == [100]


def test_soft_twenty_one_stands_by_itself():
    assert net(game("A 5", dealer="T 9", then="5", play="hit")) == [100]


def test_a_bust_loses_even_if_the_dealer_busts():
    assert net(game("T 6", "T 2", dealer="T 6", then="K K", play="hit stand")) == [-100, 100]


def test_seats_play_in_order():
    with pytest.raises(BlackjackError, match="another seat's turn"):
        game("T 6", "T 2", dealer="T 6").play(1, "hit")


@pytest.mark.parametrize("seat", [-1, 1])
def test_an_empty_seat_cannot_play(seat):
    with pytest.raises(BlackjackError, match="no such seat"):
        game("T 6", dealer="A 6").play(seat, "insure")


def test_a_finished_round_takes_no_action():
    with pytest.raises(BlackjackError, match="round is over"):
        game("T 9", dealer="T 8", play="stand").play(0, "hit")


def test_a_seat_with_no_hand_left_has_lost_at_once():
    state = game(
        "T 6", "T 6", "8 8", "T 2", dealer="T 6", then="K 5 K 2", play="hit surrender split hit"
    )
    assert [state.net_cents(seat) for seat in range(4)] == [-10_000, -5_000, None, None]
