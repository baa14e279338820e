import pytest

from tests.blackjack.games import game, legal, net


@pytest.mark.parametrize(
    ("pays", "bet", "wins"), [("3:2", 5, 7.5), ("6:5", 7, 8.4), ("1:1", 5, 5), ("3:2", 100, 150)]
)
def test_a_natural_pays_exactly(pays, bet, wins):
    assert net(game("A Q", dealer="9 7", bets=[bet], blackjack_pays=pays)) == [wins]


def test_a_natural_is_paid_before_the_others_play():
    state = game("T 6", "A K", dealer="9 7")
    assert (state.net_cents(0), state.net_cents(1)) == (None, 15_000)


def test_a_natural_beats_a_dealers_three_card_21():
    assert net(game("A K", "T T", dealer="9 7", then="5", play="stand")) == [150, -100]


def test_the_peek_under_a_ten_ends_the_round():
    assert net(game("A K", "5 6", dealer="J A")) == [0, -100]


def test_insurance_comes_before_everything_else_even_for_a_natural():
    state = game("A K", dealer="A 9")
    assert legal(state) == "insure decline"
    assert state.net_cents(0) is None


def test_there_is_no_insurance_under_a_ten():
    assert legal(game("T 6", dealer="T 9")) == "hit stand double surrender"


def test_insurance_pays_two_to_one():
    assert net(game("T 9", "T 9", dealer="A K", play="insure decline")) == [0, -100]


def test_insurance_costs_exactly_half_the_bet():
    assert net(game("T T", dealer="A 9", bets=[5], play="insure stand")) == [-2.5]


@pytest.mark.parametrize("hole", ["K", "9"])
def test_an_insured_natural_wins_even_money(hole):
    assert net(game("A K", dealer=f"A {hole}", play="insure")) == [100]


def test_seats_answer_insurance_in_any_order_and_once():
    state = game("T 9", "T 9", dealer="A K").play(1, "insure")
    assert state.waiting_for == (0,)
    assert state.legal_actions(1) == ()
    assert net(state.play(0, "decline")) == [-100, 0]
