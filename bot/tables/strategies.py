"""Charts and house edges, which take most of a second each: computed one at a time, and kept."""

import asyncio
from collections.abc import Callable, Hashable

from blackjack.coach.strategy import Strategy, strategy
from blackjack.rules import Rules

_KEPT = 256


class Strategies:
    """Each rule set's strategy. One that is known never waits behind one that is not."""

    def __init__(self) -> None:
        self._known: dict[Rules, Strategy] = {}  # the least recently used first
        self._computing = asyncio.Lock()
        self._newest: dict[Hashable, object] = {}

    async def of(self, rules: Rules) -> Strategy:
        found = await self._find(rules, lambda: True)
        assert found is not None
        return found

    async def latest(self, rules: Rules, key: Hashable) -> Strategy | None:
        """The strategy, or None once a newer request with this key has superseded this one."""
        request = self._newest[key] = object()

        def wanted() -> bool:
            return self._newest.get(key) is request

        try:
            found = await self._find(rules, wanted)
            return found if wanted() else None
        finally:
            if wanted():
                del self._newest[key]

    async def _find(self, rules: Rules, wanted: Callable[[], bool]) -> Strategy | None:
        if (found := self._known.pop(rules, None)) is None:
            async with self._computing:
                if not wanted():
                    return None
                found = await asyncio.to_thread(strategy, rules)
        self._known[rules] = found
        if len(self._known) > _KEPT:
            del self._known[next(iter(self._known))]
        return found
