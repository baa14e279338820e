"""How far a table's message in the channel can be trusted: a state machine, written as a table."""

from enum import Enum, auto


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
    """Where one table's publisher stands in that machine."""

    def __init__(self) -> None:
        self.delivery = Delivery.SETTLED
        self.failures = 0  # since it was last settled. They lengthen the wait before a retry

    def record(self, outcome: Outcome) -> None:
        self.delivery = DELIVERY[self.delivery, outcome]
        if self.delivery is Delivery.SETTLED:
            self.failures = 0
        elif outcome is not Outcome.LOST:  # a lost request is counted when it also fails
            self.failures += 1
