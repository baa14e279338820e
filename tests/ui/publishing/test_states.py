"""What the publisher relies on, checked over every path through its tables."""

from itertools import product

import pytest

from bot.ui.publishing.states import ACTIVITY, Activity, Delivery, Outcome, State, Step


def after(*outcomes):
    state = State()
    for outcome in outcomes:
        state.record(outcome)
    return state


@pytest.mark.parametrize("activity", Activity)
def test_one_request_is_in_flight_and_one_catch_up_is_queued_at_most(activity):
    (state := State()).activity = activity
    allowed = {step for before, step in ACTIVITY if before is activity}
    assert (Step.ANSWER in allowed, Step.END in allowed) == (not state.sending, state.sending)
    assert (Step.QUEUE in allowed) == (not state.queued)
    assert (Step.CATCH_UP in allowed) == (state.queued and not state.sending)


def test_only_its_own_turn_takes_a_catch_up_off_the_queue():
    for activity, step in ACTIVITY:
        (state := State()).activity = activity
        was_queued = state.queued
        state.step(step)
        assert state.queued == (step is Step.QUEUE or (was_queued and step is not Step.CATCH_UP))


def test_after_a_lost_request_it_takes_two_landings_to_be_sure():
    for path in product(Outcome, repeat=5):
        state = after(Outcome.LOST, *path)
        if state.delivery is Delivery.SETTLED:
            assert (path.count(Outcome.LANDED) >= 2, state.failures) == (True, 0)
    assert after(Outcome.LOST, Outcome.LANDED, Outcome.LANDED).delivery is Delivery.SETTLED
