"""Features' notes for a table's seats. Each waits for a redraw that is due anyway."""

from collections import deque
from dataclasses import replace

from bot.tables.view import Note, TableView

_MOST_WAITING = 4  # for one member


class SeatNotes:
    """A seat shows one note at a time, until the cards are next dealt or settled."""

    def __init__(self) -> None:
        self._waiting: dict[int, deque[Note]] = {}
        self._shown: dict[int, Note] = {}
        self._stage: tuple[str | None, bool] | None = None

    def add(self, user_id: int, note: Note) -> None:
        waiting = self._waiting.setdefault(user_id, deque(maxlen=_MOST_WAITING))
        if note not in waiting:
            waiting.append(note)

    def on(self, view: TableView) -> TableView:
        """The view with its notes. Call it only for one that is about to be shown."""
        if (stage := (view.played_id, view.in_play)) != self._stage:
            self._stage, self._shown = stage, {}
        if self._waiting:
            dealt_in = {member.user_id for member in view.members}
            for user_id in (self._waiting.keys() & dealt_in) - self._shown.keys():
                self._shown[user_id] = self._waiting[user_id].popleft()
            self._waiting = {u: n for u, n in self._waiting.items() if n and view.player(u)}
        return replace(view, notes=dict(self._shown)) if self._shown else view
