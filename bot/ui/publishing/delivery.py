"""How far a table's message in the channel can be trusted."""

from dataclasses import dataclass


@dataclass(slots=True)
class Delivery:
    """What is known of one table's requests that have ended."""

    failures: int = 0  # since it was last sure. They lengthen the wait before a retry
    in_doubt: bool = False  # an edit that we gave up on could still land on top of a newer one

    def landed(self) -> None:
        """The first to land after a doubt is sent again to be sure, so it counts as a failure."""
        self.failures = self.failures + 1 if self.in_doubt else 0
        self.in_doubt = False
