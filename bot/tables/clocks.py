"""A table has one deadline at a time: for the deal, for a decision, or for closing.

While seats play together each has its own, and the table's is the earliest that is waited for.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.tables.state import Table

UNSEEN_SECONDS = 300  # how long turns wait for a table that players cannot see or click
_LATE_SECONDS = 3
_AWAY_SECONDS = 5  # for the hand of someone who has just let the insurance offer run out


def allowance(table: Table, seat: int | None = None, extra_time: Collection[int] = ()) -> int:
    """The seconds that a fresh clock gives to a seat, or to whatever the table is waiting for.

    The members in ``extra_time`` get twice as long. An insurance offer waits for the slowest.
    """
    settings = table.settings
    if play := table.in_play:
        seat = play.round.turn.seat if play.round.turn else seat
        waited_for = play.round.waiting_for if seat is None else (seat,)
        times = 2 if any(play.members[each].user_id in extra_time for each in waited_for) else 1
        playing = {player.user_id for player in table.players if not player.sitting_out}
        if len(playing.union(member.user_id for member in play.members)) == 1 and not table.queue:
            return times * settings.lone_turn_seconds
        player = None if seat is None else table.player(play.members[seat].user_id)
        return times * (_AWAY_SECONDS if player and player.timed_out else settings.turn_seconds)
    if table.counting_down:
        return settings.deal_seconds
    return settings.unready_seconds if table.queue else settings.idle_seconds


def wind(
    before: Table,
    after: Table,
    now: float,
    extra_time: Collection[int] = (),
    *,
    must_play: bool = False,
) -> Table:
    """Set the deadline that follows a change. A wait that goes on can only get shorter."""
    if after.decisions:
        # A seat's clock runs on until that seat moves.
        running = before.deadlines if before.round_id == after.round_id else ()
        deadlines = [
            now + allowance(after, seat, extra_time) for seat in range(len(after.decisions))
        ]
        for seat, old in enumerate(running):
            if before.decisions[seat] == after.decisions[seat]:
                deadlines[seat] = min(deadlines[seat], old)
        return _with_deadlines(after, tuple(deadlines))
    deadline = now + allowance(after, None, extra_time)
    # Where every seat must play, no bet puts the deal off. A new table has no deadline yet.
    betting_on = (
        must_play and before.deadline and not after.in_play and before.round_id == after.round_id
    )
    if betting_on or ((after.in_play or after.counting_down) and wait(before) == wait(after)):
        deadline = min(deadline, before.deadline)
    return replace(after, deadline=deadline, deadlines=())


def restart(table: Table, now: float, extra_time: Collection[int] = ()) -> Table:
    """Start a table's clocks afresh, so that nobody pays for the time that the bot was away."""
    players = tuple(replace(player, unready_since=now) for player in table.players)
    table = replace(table, players=players)
    if seats := range(len(table.decisions)):
        return _with_deadlines(table, tuple(now + allowance(table, s, extra_time) for s in seats))
    return replace(table, deadline=now + allowance(table, None, extra_time), deadlines=())


def out_of_time(table: Table, now: float) -> tuple[int, ...]:
    """The seats that a timeout is for."""
    assert table.in_play is not None
    waiting = table.in_play.round.waiting_for
    if not table.deadlines:
        return waiting
    due = max(now, min(table.deadlines[seat] for seat in waiting))
    return tuple(seat for seat in waiting if table.deadlines[seat] <= due)


def _with_deadlines(table: Table, deadlines: tuple[float, ...]) -> Table:
    assert table.in_play is not None
    earliest = min(deadlines[seat] for seat in table.in_play.round.waiting_for)
    return replace(table, deadline=earliest, deadlines=deadlines)


def wait(table: Table) -> tuple[object, ...]:
    """A value that names what the table is waiting for, and changes when that does."""
    phase = table.in_play.round.phase if table.in_play else table.counting_down
    return (table.round_id, phase, table.decision)


@dataclass(slots=True)
class TurnVisibility:
    """Whether players have had a fair chance at the turn that the clock is running on."""

    _lost_at: float | None = None
    _owed: bool = False
    _lag: float = 0  # how much of the turn went on its commit

    def lose(self, now: float) -> None:
        if self._lost_at is None:
            self._lost_at = now

    def next_turn(self, began: float, now: float, *, first: bool) -> None:
        """Start on a new turn.

        It is unseen until it is shown. One outage is waited for once, however many turns.
        """
        self._owed, self._lag = False, now - began
        if first or self._lost_at is None:
            self._lost_at = now

    def another_move(self, began: float, now: float) -> None:
        """Note a move beside others' turns, which go on. Its result is unseen until it is shown."""
        self._lag = max(self._lag, now - began)
        self.lose(now)

    def regain(self, now: float, deadline: float | None) -> bool:
        """Note that the turn can be seen. True if it was out of sight long enough to matter.

        Given its ``deadline``, so is being out of sight at the end.
        """
        lost_at, lag, self._lost_at, self._lag = self._lost_at, self._lag, None, 0
        if lost_at is None:
            return False
        return lag + now - lost_at > _LATE_SECONDS or (deadline is not None and now >= deadline - 1)

    def patience(self, now: float) -> float:
        """The seconds that a timeout should still wait."""
        left = 0 if self._lost_at is None else self._lost_at + UNSEEN_SECONDS - now
        return left if left >= 1 else 0

    def owe_fresh_turn(self) -> None:
        self._owed = True

    def take_fresh_turn(self) -> bool:
        owed, self._owed = self._owed, False
        return owed
