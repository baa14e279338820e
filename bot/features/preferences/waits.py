"""Which decisions a table is waiting for, and which of them are due a ping."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.round import Phase
from bot.tables.view import TableView

WAIT_SECONDS = 8  # or half of the turn, if that is less
GAP_SECONDS = 8  # between a table's pings, so that its own edits keep the channel's rate limit
_TOLERANCE_SECONDS = 0.05  # a timer can fire a little early


class Turn(NamedTuple):
    """A seat's insurance, or all of its play in one round. Each gets one ping at most."""

    round_id: str
    phase: Phase
    seat: int


class Wait(NamedTuple):
    """One decision of a turn."""

    turn: Turn
    decision: int


def waits_of(view: TableView) -> set[Wait]:
    if not view.in_play or view.round is None:
        return set()
    return {
        Wait(
            Turn(view.round_id, view.round.phase, seat),
            view.decisions[seat] if view.decisions else view.decision,
        )
        for seat in view.round.waiting_for
    }


@dataclass(slots=True)
class Schedule:
    """When each of one table's waits is due its ping. It holds seats, and no member's id."""

    _due: dict[Wait, float] = field(default_factory=dict)
    _pinged: set[Turn] = field(default_factory=set)
    _not_before: float = -math.inf

    @property
    def next_at(self) -> float:
        return max(self._not_before, min(self._due.values(), default=math.inf))

    def start(self, shown: TableView, now: float) -> None:
        """Start timing the waits that have just been shown. The others run on."""
        turn_seconds = min(shown.settings.turn_seconds, shown.settings.lone_turn_seconds)
        due = now + min(WAIT_SECONDS, turn_seconds / 2)
        self._pinged = {turn for turn in self._pinged if turn.round_id == shown.round_id}
        self._due = {
            wait: self._due.get(wait, due)
            for wait in waits_of(shown)
            if wait.turn not in self._pinged
        }

    def keep(self, current: Collection[Wait]) -> None:
        self._due = {wait: due for wait, due in self._due.items() if wait in current}

    def is_due(self, now: float) -> bool:
        return self.next_at <= now + _TOLERANCE_SECONDS

    def take(self, now: float) -> set[Wait]:
        """The waits that are due. None is given twice, whatever becomes of its ping."""
        taken = {wait for wait, due in self._due.items() if due <= now + _TOLERANCE_SECONDS}
        self._due |= dict.fromkeys(taken, math.inf)
        return taken

    def pinged(self, waits: Collection[Wait], now: float) -> None:
        self._pinged |= {wait.turn for wait in waits}
        self.keep([wait for wait in self._due if wait.turn not in self._pinged])
        self.pause(now + GAP_SECONDS)

    def pause(self, until: float) -> None:
        self._not_before = max(self._not_before, until)
