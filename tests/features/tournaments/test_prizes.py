import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.tournaments.prizes import shares


@pytest.mark.parametrize(
    ("scores", "won"),
    [
        ([5], [1_001]),
        ([5, 4], [701, 300]),
        ([5, 4, 3, 2], [501, 300, 200, 0]),
        ([5, 5, 3], [401, 400, 200]),
        ([5, 4, 3, 3, 3], [501, 300, 67, 67, 66]),
    ],
)
def test_places_and_ties(scores, won):
    assert shares(1_001, scores) == won


@given(st.integers(0, 10**16), st.lists(st.integers(0, 4), min_size=1, max_size=12))
def test_every_cent_is_paid_and_a_better_stack_never_wins_less(pot, scores):
    won = shares(pot, sorted(scores, reverse=True))
    assert sum(won) == pot
    assert won == sorted(won, reverse=True)
