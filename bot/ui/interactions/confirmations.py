"""Makes every confirmation work once: a double tap, or a late Cancel, does nothing more."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import NamedTuple

import discord

from bot.ui.interactions import ids
from bot.ui.interactions.reply import Reply, button_ids
from bot.ui.text import refusals

_REMEMBERED = 1_024


class _Answered(NamedTuple):
    buttons: list[str]
    edited_at: datetime | None  # tells it from a later question in the same message


class Confirmations:
    """The questions that were answered lately. A question is a Cancel and one other button."""

    def __init__(self) -> None:
        self._answered: dict[int, _Answered] = {}  # by message

    async def once(self, reply: Reply, work: Callable[[], Awaitable[object]]) -> None:
        """Run a click's work, unless it answers a question for the second time."""
        message = reply.interaction.message
        if message is None or not message.flags.ephemeral:
            await work()
        elif self._repeats(message, reply.interaction.custom_id):
            await reply.tell(refusals.ALREADY_ANSWERED)
        elif (
            _is_question(buttons := button_ids(message)) and reply.interaction.custom_id in buttons
        ):
            self._answered[message.id] = _Answered(buttons, message.edited_at)
            if len(self._answered) > _REMEMBERED:
                del self._answered[next(iter(self._answered))]
            try:
                await work()
            except Exception:  # it was refused, so the question still stands
                self._answered.pop(message.id, None)
                raise
        else:
            await work()

    def _repeats(self, message: discord.Message, clicked: str | None) -> bool:
        answered = self._answered.get(message.id)
        if answered is None or clicked not in answered.buttons:
            return False
        return message.edited_at == answered.edited_at or clicked not in button_ids(message)


def _is_question(buttons: list[str]) -> bool:
    targets = filter(None, map(ids.parse, buttons))
    return len(buttons) == 2 and any("cancel" in (each.verb, each.scope) for each in targets)
