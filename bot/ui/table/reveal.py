"""Holds a settled round's results back while its picture shows the dealer's play.

The round is already committed and paid. Only what is drawn waits, so nothing here is stored.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from blackjack.cards import total
from blackjack.hands import Outcome
from blackjack.round import Phase
from blackjack.view import SeatView
from bot.core.tasks import Tasks
from bot.tables.view import TableView
from bot.ui.art.reveal import durations

_LOADING_SECONDS = 0.3  # a client starts the GIF only once it has fetched it
_KNOWN_EARLY = (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK)


class Reveal:
    """Which of one table's updates is a reveal, and when its results follow."""

    def __init__(self, tasks: Tasks, first: TableView, redraw: Callable[[], None]) -> None:
        self._tasks = tasks
        self._redraw = redraw
        self._last: TableView | None = None
        # After a restart, the message may have been left in the middle of one.
        self._unshown = first if first.settled else None
        self._earlier: tuple[str | None, TableView] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, view: TableView) -> TableView | None:
        """Note that a view is to be drawn. If it ends a round, gives the view before it."""
        self._stop()
        last, self._last = self._last, view
        if self._unshown and self._unshown.played_id != view.played_id:
            self._earlier, self._unshown = (view.played_id, self._unshown), None
        if last is None or not view.settled or (last.settled and last.played_id == view.played_id):
            return None
        self._unshown = view
        if last.in_play:  # any earlier results have shown for a whole hand
            self._earlier = None
        return last

    def earlier(self, view: TableView) -> TableView | None:
        """The round before this view's, if its results never showed."""
        if self._earlier and self._earlier[0] != view.played_id:
            self._earlier = None
        return self._earlier[1] if self._earlier else None

    def landed(self, view: TableView, *, as_reveal: bool) -> None:
        async def show_results() -> None:
            self._end()

        if view.round and as_reveal:
            seconds = sum(durations(len(view.round.dealer))) / 1000 + _LOADING_SECONDS
            self._timer = self._tasks.later(seconds, show_results)
        elif self._unshown and self._unshown.played_id == view.played_id:
            self._unshown = None

    @contextmanager
    def ended_by_click(self) -> Iterator[None]:
        """End a reveal that is playing, unless the click in the block redraws the table itself."""
        playing = self._timer
        try:
            yield
        finally:
            if playing and playing is self._timer:
                self._end()

    def _end(self) -> None:
        self._stop()
        self._redraw()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


def without_results(view: TableView, last: TableView) -> TableView | None:
    """The view with all that follows from the hole card undone. None if nothing does."""
    seen = view.round
    assert seen is not None
    if all(hand.outcome in _KNOWN_EARLY for seat in seen.seats for hand in seat.hands):
        return None
    upcard, seats = seen.dealer[0], tuple(_undecided(s, seen.dealer_natural) for s in seen.seats)
    assert upcard is not None
    had = {member.user_id: cents for member, cents in zip(last.members, last.balances, strict=True)}
    had |= {player.user_id: player.balance_cents for player in last.players}
    before = {
        member.user_id: had.get(member.user_id, cents - (seat.net_cents or 0))
        for member, cents, seat, shown in zip(
            view.members, view.balances, seen.seats, seats, strict=True
        )
        if shown.net_cents is None
    }
    players = (
        replace(p, can_bet=True, balance_cents=before[p.user_id]) if p.user_id in before else p
        for p in view.players
    )
    balances = zip(view.members, view.balances, strict=True)
    return replace(
        view,
        round=replace(
            seen,
            phase=Phase.TURNS,
            dealer=(upcard, None),
            dealer_total=total((upcard,)),
            dealer_natural=False,
            seats=seats,
        ),
        players=tuple(players),
        balances=tuple(before.get(member.user_id, cents) for member, cents in balances),
        standings=last.standings,
        counting_down=False,  # or it would tell whether there is a next round
        cards_dealt=last.cards_dealt,
    )


def _undecided(seat: SeatView, dealer_natural: bool) -> SeatView:
    if all(hand.outcome in _KNOWN_EARLY for hand in seat.hands):
        return seat
    hands = (
        hand if hand.outcome in _KNOWN_EARLY else replace(hand, outcome=None, net_cents=None)
        for hand in seat.hands
    )
    insurance = None if dealer_natural else seat.insurance_net_cents  # or it was lost at the peek
    return replace(seat, hands=tuple(hands), net_cents=None, insurance_net_cents=insurance)
