"""When a table's clock may run out, judged from what its channel was shown and when."""

from math import inf

# The promises, in seconds. They are not imported, so that a change to the product's shows here.
UNSEEN_LIMIT = 300
AWAY = 5  # for the hand of one who let the insurance offer run out
SLACK = 3  # of a turn, which may go on showing it


def turn_of(view):
    return (view.round_id, view.round.phase, view.decision) if view.in_play else None


def decisions_of(view):
    """The decision that each waited-for seat is at. Together, no other seat's move changes it."""
    return {
        seat: (view.round_id, "own", view.decisions[seat]) if view.decisions else turn_of(view)
        for seat in (view.round.waiting_for if view.in_play else ())
    }


class Stopwatch:
    """One table's. It times each seat from when that seat's own decision was shown."""

    def __init__(self):
        self._turn = self._hidden_since = None
        self._decisions, self._fair_from, self._allowed = {}, {}, {}  # by seat
        self.late = ()  # the seats that the latest timeout was due to
        self.afresh = False  # a restart has given new clocks, which have yet to be confirmed

    def changed(self, view, now):
        turn, decisions = turn_of(view), decisions_of(view)
        if turn != self._turn and turn and (not self._turn or self._hidden_since is None):
            self._hidden_since = now
        playing = {player.user_id for player in view.players if not player.sitting_out}
        alone = len(playing | {member.user_id for member in view.members}) == 1 and not view.queue
        seconds = view.settings.lone_turn_seconds if alone else view.settings.turn_seconds
        away = {player.user_id for player in view.players if player.timed_out and not alone}
        fresh = {s: AWAY if view.members[s].user_id in away else seconds for s in decisions}
        same = {seat for seat in decisions if decisions[seat] == self._decisions.get(seat)}
        self._fair_from = {seat: at for seat, at in self._fair_from.items() if seat in same}
        self._allowed = {
            seat: min(fresh[seat], self._allowed[seat] if seat in same else inf)
            for seat in decisions
        }
        self._turn, self._decisions, self.afresh = turn, decisions, False

    def hidden(self, now):
        if self._hidden_since is None:
            self._hidden_since = now

    def restarted(self, now):
        self._hidden_since, self._fair_from, self.afresh = now, {}, True

    def shown(self, view, now):
        if turn_of(view) == self._turn and self._hidden_since is not None:
            kept = self._fair_from if now - self._hidden_since <= SLACK else {}
            self._fair_from = dict.fromkeys(self._decisions, now) | kept
            self._hidden_since = None

    def click_failed(self, now):
        self._fair_from = dict.fromkeys(self._fair_from, now)

    def runs_out(self, view, now):
        """Returns what kind of timeout it is."""
        assert now >= view.deadline, f"timed out {view.deadline - now} s before the deadline"
        if not view.in_play:
            return "timeout: deal" if view.counting_down else "timeout: idle"
        self.late = tuple(
            seat for seat in self._decisions if not view.deadlines or view.deadlines[seat] <= now
        )
        if self._hidden_since is not None:
            hidden = now - self._hidden_since
            assert hidden >= UNSEEN_LIMIT - 1, f"timed out on a turn unseen for only {hidden} s"
            return "timeout: unseen"
        for seat in self.late:
            had, allowed = now - self._fair_from[seat], self._allowed[seat]
            assert had >= allowed - SLACK, f"seat {seat} timed out after {had} s of {allowed}"
        return "timeout: turn"
