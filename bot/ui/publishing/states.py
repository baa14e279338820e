"""The publisher's state machine, written down. It is two small machines that run side by side.

``Activity`` says whether a request is out, and keeps that to one at a time. ``Delivery`` says how
far the message in the channel can be trusted. A pair that is not in a table cannot happen, and
raises KeyError.
"""

from enum import Enum, auto


class Activity(Enum):
    """What the publisher is doing."""

    IDLE = auto()
    QUEUED = auto()  # a background catch-up is on its way
    SENDING = auto()  # one request is in flight
    SENDING_AND_QUEUED = auto()  # and a catch-up waits to send whatever is newest by then


class Step(Enum):
    """What moves it from one activity to another."""

    QUEUE = auto()  # there is news that no click will answer with
    ANSWER = auto()  # a click or a command sends the table as its own answer
    CATCH_UP = auto()  # the queued catch-up takes its turn
    END = auto()  # the request has ended, or is overdue and gives up its turn


ACTIVITY = {
    (Activity.IDLE, Step.QUEUE): Activity.QUEUED,
    (Activity.IDLE, Step.ANSWER): Activity.SENDING,
    (Activity.QUEUED, Step.ANSWER): Activity.SENDING_AND_QUEUED,
    (Activity.QUEUED, Step.CATCH_UP): Activity.SENDING,
    (Activity.SENDING, Step.QUEUE): Activity.SENDING_AND_QUEUED,
    (Activity.SENDING, Step.END): Activity.IDLE,
    (Activity.SENDING_AND_QUEUED, Step.END): Activity.QUEUED,
}


class Delivery(Enum):
    """What is known of the requests that have ended."""

    SETTLED = auto()  # the last request landed
    FAILING = auto()  # the last failed or is overdue. It is retried if that may help
    IN_DOUBT = auto()  # an edit that we gave up on could still land on top of a newer one
    CONFIRMING = auto()  # a newer one has landed since, and will be sent again to be sure


class Outcome(Enum):
    """How a request ended."""

    LANDED = auto()
    FAILED = auto()
    LOST = auto()  # Discord did not say no, or an overdue request showed an old state


DELIVERY = {
    (Delivery.SETTLED, Outcome.LANDED): Delivery.SETTLED,
    (Delivery.SETTLED, Outcome.FAILED): Delivery.FAILING,
    (Delivery.SETTLED, Outcome.LOST): Delivery.IN_DOUBT,
    (Delivery.FAILING, Outcome.LANDED): Delivery.SETTLED,
    (Delivery.FAILING, Outcome.FAILED): Delivery.FAILING,
    (Delivery.FAILING, Outcome.LOST): Delivery.IN_DOUBT,
    (Delivery.IN_DOUBT, Outcome.LANDED): Delivery.CONFIRMING,
    (Delivery.IN_DOUBT, Outcome.FAILED): Delivery.IN_DOUBT,
    (Delivery.IN_DOUBT, Outcome.LOST): Delivery.IN_DOUBT,
    (Delivery.CONFIRMING, Outcome.LANDED): Delivery.SETTLED,
    (Delivery.CONFIRMING, Outcome.FAILED): Delivery.FAILING,
    (Delivery.CONFIRMING, Outcome.LOST): Delivery.IN_DOUBT,
}


class State:
    """Where one table's publisher stands in both machines."""

    __slots__ = ("activity", "delivery", "failures")

    def __init__(self) -> None:
        self.activity = Activity.IDLE
        self.delivery = Delivery.SETTLED
        self.failures = 0  # since it was last settled. They lengthen the wait before a retry

    @property
    def sending(self) -> bool:
        return self.activity in (Activity.SENDING, Activity.SENDING_AND_QUEUED)

    @property
    def queued(self) -> bool:
        return self.activity in (Activity.QUEUED, Activity.SENDING_AND_QUEUED)

    def step(self, step: Step) -> None:
        self.activity = ACTIVITY[self.activity, step]

    def record(self, outcome: Outcome) -> None:
        self.delivery = DELIVERY[self.delivery, outcome]
        if self.delivery is Delivery.SETTLED:
            self.failures = 0
        elif outcome is not Outcome.LOST:  # a lost request is counted when it also fails
            self.failures += 1
