import pytest

from tests.blackjack.games import game, net, ranks


@pytest.mark.parametrize(
    ("dealer", "then", "hits_soft_17", "final"),
    [
        ("T 6", "5", False, "T 6 5"),
        ("T 7", "4", True, "T 7"),
        ("9 A", "4", True, "9 A"),
        ("6 A", "4", False, "6 A"),
        ("6 A", "4", True, "6 A 4"),
        ("6 A", "5 5 5", True, "6 A 5 5"),
        ("5 A", "A A", True, "5 A A A"),
        ("T 4", "K", False, "T 4 K"),
    ],
)
def test_the_dealer_draws(dealer, then, hits_soft_17, final):
    state = game("T 9", dealer=dealer, then=then, play="stand", dealer_hits_soft_17=hits_soft_17)
    assert ranks(state.dealer) == final


def test_the_dealer_draws_nothing_with_no_hand_standing():
    state = game("T 6", "A K", "T 5", dealer="5 4", then="K 9", play="hit surrender")
    assert ranks(state.dealer) == "5 4"
    assert net(state) == [-100, 150, -50]


def test_higher_wins_equal_pushes_lower_loses():
    assert net(game("T 9", "T 8", "T 7", dealer="T 8", play="stand " * 3)) == [100, 0, -100]


def test_ties_lose():
    assert net(game("T 9", "T 8", dealer="T 8", play="stand stand", ties_lose=True)) == [100, -100]


def test_two_naturals_push_even_where_ties_lose():
    assert net(game("A K", dealer="K A", ties_lose=True)) == [0]
