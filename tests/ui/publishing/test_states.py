"""What the publisher relies on, checked over every path through its table."""

from itertools import product

from bot.ui.publishing.states import Delivery, Outcome, State


def after(*outcomes):
    state = State()
    for outcome in outcomes:
        state.record(outcome)
    return state


def test_after_a_lost_request_it_takes_two_landings_to_be_sure():
    for path in product(Outcome, repeat=5):
        state = after(Outcome.LOST, *path)
        if state.delivery is Delivery.SETTLED:
            assert (path.count(Outcome.LANDED) >= 2, state.failures) == (True, 0)
    assert after(Outcome.LOST, Outcome.LANDED, Outcome.LANDED).delivery is Delivery.SETTLED
