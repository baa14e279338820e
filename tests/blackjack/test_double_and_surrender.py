from tests.blackjack.games import game, hands, legal, net


def test_a_double_takes_one_card_for_twice_the_bet():
    state = game("2 3", dealer="T 6", then="2 K", play="double")
    assert hands(state) == ["2 3 2"]
    assert net(state) == [200]


def test_a_doubled_bust_loses_both_stakes():
    assert net(game("T 6", dealer="T 6", then="K", play="double")) == [-200]


def test_a_hit_ends_the_two_card_choices():
    assert legal(game("2 2", dealer="T 6", then="2", play="hit")) == "hit stand"


def test_surrender_returns_exactly_half():
    assert net(game("T 6", dealer="T 9", bets=[5], play="surrender")) == [-2.5]


def test_surrender_follows_lost_insurance():
    assert net(game("T 6", dealer="A 9", play="insure surrender")) == [-100]


def test_surrender_can_be_off():
    assert legal(game("T 6", dealer="T 9", late_surrender=False)) == "hit stand double"
