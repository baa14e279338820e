import random
from collections import Counter

from blackjack import Action, Rules
from bot.features.coach.training import Drill, mark, pick


def test_missed_hands_come_back_more_often_but_never_twice_running():
    chance = random.Random(1)
    asked = Counter(pick({"a79": 4, "88t": 2}, chance).code for _ in range(2_000))
    assert [code for code, _ in asked.most_common(2)] == ["a79", "88t"]
    assert asked["a79"] > 1.5 * asked["88t"] > 500
    assert len(asked) > 200
    assert all(pick({"a79": 6}, chance, after=Drill("a79")).code != "a79" for _ in range(500))


def test_both_the_chart_and_the_exact_move_pass():
    passing = [a for a in Action if mark(Drill("2t4"), a, Rules()).right]
    assert passing == [Action.HIT, Action.STAND]
