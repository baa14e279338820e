"""Ignores the second half of a double tap.

The table redraws between the two, so the second lands on a new, valid button: it could stand the
next hand, or deal another round.
"""

from bot.ui.interactions.reply import Reply

_TIME_SHIFT = 22  # an interaction's id starts with Discord's own time of the click, in milliseconds
_SWEEP_FROM = 1_024


class DoubleTaps:
    """When each member last dealt or moved at each table."""

    def __init__(self, milliseconds: int) -> None:
        self._milliseconds = milliseconds
        self._latest: dict[tuple[int, int], int] = {}  # the oldest first

    def note(self, table_id: int, reply: Reply) -> None:
        if not self._milliseconds:
            return
        key = (table_id, reply.member.user_id)
        self._latest.pop(key, None)
        self._latest[key] = at = _clicked_at(reply)
        if len(self._latest) > _SWEEP_FROM:
            oldest = next(iter(self._latest))
            if at - self._latest[oldest] > self._milliseconds:
                del self._latest[oldest]

    def is_second(self, table_id: int, reply: Reply) -> bool:
        latest = self._latest.get((table_id, reply.member.user_id))
        return latest is not None and abs(_clicked_at(reply) - latest) < self._milliseconds


def _clicked_at(reply: Reply) -> int:
    return reply.interaction.id >> _TIME_SHIFT
