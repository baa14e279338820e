"""Draws each choice in the rules editor at once, and its house edge when that is known."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from blackjack.rules import Rules
from bot.tables.strategies import Strategies

Draw = Callable[[float | None], Awaitable[object]]


@dataclass
class _Choices:
    """One member's choices that are still being answered."""

    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    newest: object = None
    message_id: int | None = None  # that the newest was made on


class Editors:
    """Answers each member's choices in order, so that an older one never covers a newer."""

    def __init__(self, strategies: Strategies) -> None:
        self._strategies = strategies
        self._choices: WeakValueDictionary[int, _Choices] = WeakValueDictionary()

    async def show(self, user_id: int, message_id: int | None, rules: Rules, draw: Draw) -> None:
        """Call ``draw`` with the house edge, and first with None if that takes any time.

        The Save buttons hold the rules, so they must not wait for the edge.
        """
        choices = self._choices.setdefault(user_id, _Choices())
        choices.newest, choices.message_id = (this := object()), message_id
        finding = asyncio.create_task(
            self._strategies.if_wanted(rules, lambda: choices.newest is this)
        )
        try:
            await asyncio.sleep(0)  # long enough for a known edge
            async with choices.drawing:
                if message_id and choices.message_id == message_id and choices.newest is not this:
                    return
                known = finding.result() if finding.done() else None
                await draw(known.house_edge if known else None)
            if not known and (found := await finding):
                async with choices.drawing:
                    if choices.newest is this:
                        await draw(found.house_edge)
        finally:
            finding.cancel()
