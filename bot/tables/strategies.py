"""Charts and house edges, which take up to half a second each: computed one at a time, and kept."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from blackjack.coach.strategy import Strategy, strategy
from blackjack.rules import Rules


class Strategies:
    """Each rule set's strategy. One that is known never waits behind one that is not."""

    def __init__(self) -> None:
        self._known = WeakValueDictionary[Rules, Strategy]()  # those that ``strategy`` has cached
        self._computing = asyncio.Lock()

    async def of(self, rules: Rules) -> Strategy:
        found = await self.if_wanted(rules, lambda: True)
        assert found is not None
        return found

    async def if_wanted(self, rules: Rules, wanted: Callable[[], bool]) -> Strategy | None:
        """The strategy, or None if it is no longer wanted when its turn to be computed comes."""
        if (found := self._known.get(rules)) is None:
            async with self._computing:
                if wanted():
                    found = self._known[rules] = await asyncio.to_thread(strategy, rules)
        return found
