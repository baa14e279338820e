"""A cap on work in hand, so that whoever asks for too much holds up only themselves."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from bot.core.refusals import Refusal


class Cap:
    """Lets each member or guild run so many things at once, and refuses any more."""

    def __init__(self, most: int, why: Enum) -> None:
        self._most = most
        self._why = why
        self._running: Counter[int] = Counter()

    @contextmanager
    def hold(self, whose: int) -> Iterator[None]:
        if self._running[whose] >= self._most:
            raise Refusal(self._why)
        self._running[whose] += 1
        try:
            yield
        finally:
            self._running[whose] -= 1
            if not self._running[whose]:
                del self._running[whose]
