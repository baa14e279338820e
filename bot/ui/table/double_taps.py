"""Ignores the second half of a double tap.

The message is redrawn between the two, so the second lands on a new, valid button: it could stand
the next hand, deal another round, or answer the next drill.
"""

from bot.ui.interactions.reply import Reply

_TIME_SHIFT = 22  # an interaction's id starts with Discord's own time of the click, in milliseconds
_SWEEP_FROM = 1_024


class DoubleTaps:
    """When each member last played. ``where`` is a table's id, or that of a drill's message."""

    def __init__(self, milliseconds: int) -> None:
        self._milliseconds = milliseconds
        self._latest: dict[tuple[int, int], int] = {}  # the oldest first

    def note(self, where: int, reply: Reply) -> None:
        if not self._milliseconds:
            return
        key = (where, reply.member.user_id)
        self._latest.pop(key, None)
        self._latest[key] = at = _clicked_at(reply)
        if len(self._latest) > _SWEEP_FROM:
            oldest = next(iter(self._latest))
            if at - self._latest[oldest] > self._milliseconds:
                del self._latest[oldest]

    def is_second(self, where: int, reply: Reply) -> bool:
        latest = self._latest.get((where, reply.member.user_id))
        return latest is not None and abs(_clicked_at(reply) - latest) < self._milliseconds


def _clicked_at(reply: Reply) -> int:
    return reply.interaction.id >> _TIME_SHIFT
