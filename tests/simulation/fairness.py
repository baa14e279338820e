"""When a table's clock may run out, judged from what its channel was shown and when."""

from math import inf

# The promises, in seconds. They are not imported, so that a change to the product's shows here.
UNSEEN_LIMIT = 300
SLACK = 3  # of a turn, which may go on showing it


def turn_of(view):
    return (view.round_id, view.round.phase, view.decision) if view.in_play else None


class Stopwatch:
    def __init__(self):
        self._turn = self._hidden_since = self._fair_from = None
        self._allowed = inf

    def changed(self, view, now):
        turn = turn_of(view)
        if turn != self._turn:
            if turn and (not self._turn or self._hidden_since is None):
                self._hidden_since = now
            self._turn, self._fair_from, self._allowed = turn, None, inf
        playing = {player.user_id for player in view.players if not player.sitting_out}
        alone = len(playing | {member.user_id for member in view.members}) == 1
        seconds = view.settings.lone_turn_seconds if alone else view.settings.turn_seconds
        self._allowed = min(self._allowed, seconds)

    def hidden(self, now):
        if self._hidden_since is None:
            self._hidden_since = now

    def restarted(self, now):
        self._hidden_since, self._fair_from = now, None

    def shown(self, view, now):
        if turn_of(view) == self._turn and self._hidden_since is not None:
            if self._fair_from is None or now - self._hidden_since > SLACK:
                self._fair_from = now
            self._hidden_since = None

    def click_failed(self, now):
        if self._fair_from is not None:
            self._fair_from = now

    def runs_out(self, view, now):
        """Returns what kind of timeout it is."""
        assert now >= view.deadline, f"timed out {view.deadline - now} s before the deadline"
        if not view.in_play:
            return "timeout: deal" if view.counting_down else "timeout: idle"
        if self._hidden_since is not None:
            hidden = now - self._hidden_since
            assert hidden >= UNSEEN_LIMIT - 1, f"timed out on a turn unseen for only {hidden} s"
            return "timeout: unseen"
        had = now - self._fair_from
        assert had >= self._allowed - SLACK, f"timed out after {had} s of {self._allowed}"
        return "timeout: turn"
