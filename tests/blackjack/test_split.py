import pytest

from tests.blackjack.games import game, hands, legal, net


def test_equal_values_split():
    assert "split" in legal(game("T K", dealer="9 8"))
    assert "split" not in legal(game("T 9", dealer="9 8"))


def test_the_second_hand_waits_for_its_card():
    assert hands(game("T K", dealer="9 8", then="2", play="split")) == ["T 2", "K"]
    state = game("T K", dealer="9 8", then="2 3 4", play="split hit stand")
    assert hands(state) == ["T 2 3", "K 4"]


def test_a_resplit_hand_goes_directly_after_its_twin():
    state = game("T J", dealer="9 8", then="Q 2", play="split split", max_hands=4)
    assert hands(state) == ["T 2", "Q", "J"]


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_max_hands(most):
    state = game("8 8", dealer="9 8", then="8 8 8", play="split " * (most - 1), max_hands=most)
    assert len(hands(state)) == most
    assert "split" not in legal(state)


def test_21_after_a_split_is_no_natural():
    assert net(game("A A", dealer="9 8", then="K K", play="split")) == [200]
    assert net(game("K K", dealer="9 7", then="A A 5", play="split")) == [0]


def test_each_hand_settles_by_itself():
    state = game("8 8", dealer="T 8", then="3 T 8", play="split double surrender")
    assert net(state) == [200 - 50]


@pytest.mark.parametrize(
    ("switches", "choices"),
    [
        ({}, "hit stand double surrender"),
        ({"double_after_split": False}, "hit stand surrender"),
        ({"surrender_after_split": False}, "hit stand double"),
    ],
)
@pytest.mark.parametrize("pair", ["8 8", "A A"])
def test_choices_after_a_split_free_aces_included(pair, switches, choices):
    assert legal(game(pair, dealer="9 8", then="3", play="split", **switches)) == choices


def test_one_card_aces_stand_by_themselves():
    state = game("A A", dealer="9 8", then="2 A", play="split", split_aces="one_card")
    assert hands(state) == ["A 2", "A A"]
    assert net(state) == [-200]


@pytest.mark.parametrize(
    ("aces", "choices"), [("one_card", "stand split"), ("hit", "hit stand split")]
)
def test_restricted_aces_may_resplit(aces, choices):
    switches = {"split_aces": aces, "max_hands": 4, "max_hands_aces": 3}
    assert legal(game("A A", dealer="9 8", then="A", play="split", **switches)) == choices


def test_aces_stop_at_their_own_limit():
    state = game("A A", dealer="9 8", then="A", play="split", max_hands=4, max_hands_aces=2)
    assert "split" not in legal(state)
    assert "split" not in legal(game("A A", dealer="9 8", max_hands_aces=1))
