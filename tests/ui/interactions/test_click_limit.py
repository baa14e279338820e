import pytest

from bot.ui.interactions.click_limit import ClickLimit


@pytest.mark.parametrize(("rate", "burst"), [(20, 20), (3, 3), (1, 1), (0.5, 1), (0, 100)])
def test_a_seconds_worth_may_come_at_once(rate, burst):
    limit = ClickLimit(rate)
    assert sum(limit.allows(1, 5_000.0) for _ in range(100)) == burst
    assert limit.allows(2, 5_000.0)


def test_a_flood_gets_the_rate_and_no_more():
    limit = ClickLimit(10)
    assert sum(limit.allows(1, tick / 100) for tick in range(6_001)) == 10 + 600


def test_those_who_have_rested_are_forgotten():
    limit = ClickLimit(10)
    for user in range(10_000):
        limit.allows(user, user / 100)
    assert len(limit._rested_at) < 200
