"""Watches each table as its channel would, and holds it to what it has already shown."""

from collections import Counter, defaultdict

from blackjack.actions import INSURANCE_ANSWERS
from tests.simulation.fairness import Stopwatch, turn_of
from tests.simulation.model import scaled


def game(view):
    """All of a view but its clock and its wallets, which change with no move at this table."""
    players = [(p.user_id, p.down_cents, p.bet_cents, p.ready, p.sitting_out) for p in view.players]
    seating = (players, queued(view), view.together)
    return (view.round_id, view.decision, view.closed, view.settings, seating, view.round)


def seated(view):
    return [player.user_id for player in view.players]


def queued(view):
    return [member.user_id for member in view.queue]


def seat_of(view, user):
    return next((n for n, member in enumerate(view.members) if member.user_id == user), None)


def down_of(view, user):
    return next((p.down_cents for p in view.players if p.user_id == user), 0)


def shown_bet(view, user, without_a_seat):
    return next((p.bet_cents for p in view.players if p.user_id == user), without_a_seat)


class Witness:
    def __init__(self, model, referee, clock, note):
        self._model, self._referee, self._clock, self._note = model, referee, clock, note
        self.views = {}  # the newest confirmed, by the table's id
        self.guilds, self.owners = {}, {}
        self.watches = defaultdict(Stopwatch)
        self.rounds = {}  # those that have ended: their server, and each seat's net
        self.for_stacks = set()  # the ids of those that were a tournament's or a duel's
        self._paid, self._moves, self._opened = set(), set(), set()

    def see(self, table):
        """A state that has been confirmed, to a click or to the channel."""
        channel, view = table.id, table.view()
        before = self.views.get(channel)
        if before is None or before.round_id != view.round_id:
            assert view.round_id not in self._opened, "a secret was used twice"
            self._opened.add(view.round_id)
        if before and before.in_play and before.round_id != view.round_id:
            assert view.played_id == before.round_id, "a round in play vanished"
        if before and view.played_id != before.played_id and view.round:
            assert view.round.together == before.together, "a round was dealt at the wrong pace"
        if view.round and view.played_id not in self.rounds:
            self._pay(table, view)
        if table.bank.name and not view.closed:
            self._referee.shown(table, view)
        self._see_seats(table, before or view, view)
        self._see_stood(self.watches[channel], before or view, view)
        self.owners[channel] = table.private_to
        self.views[channel], self.guilds[channel] = view, table.guild_id
        self.watches[channel].changed(view, self._clock.now())
        if view.closed:
            assert not view.in_play, "a table closed in the middle of a round"
            assert not view.players, "a table closed with people at it"
            del self.views[channel], self.watches[channel]

    def unchanged(self, table):
        if known := self.views.get(table.id):
            assert game(table.view()) == game(known), "a table changed with nothing confirmed"

    def moved(self, table, user, round_id, decision, action):
        """Called before ``see``, as the other confirmations are."""
        before, after = self.views[table.id], table.view()
        seat, insuring = seat_of(before, user), action in INSURANCE_ANSWERS
        assert _is_current(before, seat, round_id, decision), "a stale move was accepted"
        assert seat in before.round.waiting_for, "a move was accepted out of turn"
        move = (round_id, "insurance", user) if insuring else (round_id, decision)
        if before.decisions:
            move = (round_id, user, decision[seat])
            self._note("move together" if decision == before.decisions else "move past another's")
            if after.in_play:
                self._moved_alone(self.watches[table.id], seat, before, after)
        assert move not in self._moves, "a move was made twice"
        self._moves.add(move)
        assert after.round != before.round, "a confirmed move did nothing"
        if after.in_play and not insuring:
            assert turn_of(after)[2] == before.decision + 1, "one click made several moves"

    def called_stale(self, table, user, round_id, decision, action):
        view = self.views[table.id]
        if view.decisions and action not in INSURANCE_ANSWERS:
            current = _is_current(view, seat_of(view, user), round_id, decision)
            assert not current, "a move was refused because another seat moved first"

    def readied(self, table, user, round_id):
        before, after = self.views[table.id], table.view()
        if before.played_id != round_id:
            self.bet(table, round_id)
            staked = down_of(after, user)
            if after.played_id == round_id:
                staked = after.round.seats[seat_of(after, user)].hands[0].bet_cents
            shown = shown_bet(before, user, before.settings.min_bet * 100)
            assert staked == shown, "Deal did not play the bet that was shown"
            return
        assert seat_of(before, user) is None, "a second Deal was accepted"
        assert after.round == before.round, "a late Deal changed the round"
        assert user in seated(after), "a late Deal gave no seat"
        assert down_of(after, user) == down_of(before, user), "a late Deal staked chips"
        ready = [{p.user_id for p in view.players if p.ready} for view in (before, after)]
        assert ready[0] == ready[1], "a late Deal gave a seed"
        self._note("late deal")

    def kept_queue(self, table, user):
        """A member's click costs nobody else their place in the queue."""
        after = table.view()
        lost = set(queued(self.views[table.id])) - {user, *queued(after), *seated(after)}
        assert not lost, "someone fell out of the queue"

    def bet(self, table, round_id):
        before = self.views[table.id]
        assert (before.in_play, before.round_id) == (False, round_id), "a stale bet was accepted"

    def added(self, table, user, chip):
        after, due = table.view(), shown_bet(self.views[table.id], user, 0) + chip * 100
        assert shown_bet(after, user, 0) == due, "a chip did not add its worth to the shown bet"
        assert down_of(after, user) == due, "a chip did not put the whole bet down"

    def scaled(self, table, user, spare, *, twice):
        """``spare`` is the cents that their wallet and any loss limit let them add."""
        before, after = self.views[table.id], table.view()
        bet = shown_bet(before, user, before.settings.min_bet * 100) // 100
        due = scaled(bet, before.settings, (down_of(before, user) + spare) // 100, twice=twice)
        assert due > bet if twice else due < bet, "a bet that could not move was accepted"
        assert shown_bet(after, user, 0) == down_of(after, user) == due * 100, "a bet was misscaled"

    def staked(self):
        """The cents that the tables show for each member of each server, outside tournaments."""
        cents = Counter()
        for channel, view in self.views.items():
            if view.bank.name:
                continue
            guild = self.guilds[channel]
            for player in view.players:
                cents[guild, player.user_id] += player.down_cents
            for member, seat in zip(
                view.members, view.round.seats if view.round else (), strict=True
            ):
                if seat.net_cents is None:
                    bets = sum(hand.bet_cents for hand in seat.hands)
                    cents[guild, member.user_id] += bets + seat.insurance_cents
        return +cents

    def _moved_alone(self, watch, seat, before, after):
        counts = tuple(count + (n == seat) for n, count in enumerate(before.decisions))
        assert after.decisions == counts, "a move was not counted for its seat alone"
        for other in set(before.round.waiting_for) - {seat}:
            same = after.round.seats[other] == before.round.seats[other]
            assert same, "a move changed another seat's hand"
            same = watch.afresh or after.deadlines[other] == before.deadlines[other]
            assert same, "a move changed another seat's clock"

    def _see_seats(self, table, before, view):
        players, waiting = seated(view), queued(view)
        assert len({*players, *waiting}) == len(players + waiting), "someone is there twice"
        assert len(players) <= view.settings.seats, "a table has more players than seats"
        assert not waiting or len(players) == view.settings.seats, "a queue waits for a free seat"
        if still := [user for user in queued(before) if user in waiting]:
            ahead = queued(before)[: queued(before).index(still[0])]
            assert waiting[: len(still)] == still, "the queue changed its order"
            assert set(players) <= {*seated(before), *ahead}, "someone jumped the queue"
        if waiting and not (view.in_play or view.counting_down):
            soon = view.deadline - self._clock.now() <= view.settings.unready_seconds
            assert soon, "a queue waits behind idle players for longer than they keep their seats"
        if set(players) & set(queued(before)):
            self._note("seated from the queue")
        if table.private_to:
            assert set(players) <= {table.private_to}, "a private table seats someone else"
            assert not view.cards_dealt, "a private table kept its shoe"

    def _see_stood(self, watch, before, view):
        """Those whose own clocks ran out are stood and sit out, and nobody else is."""
        known = before.stood if before.played_id == view.played_id else ()
        if stood := view.stood[len(known) :]:
            assert stood == watch.late, f"seats {stood} were stood, and {watch.late} were late"
            users = {view.members[seat].user_id for seat in stood}
            assert all(p.sitting_out for p in view.players if p.user_id in users), "not sat out"
            if before.decisions and view.in_play:
                self._note("timeout: one seat of several")

    def _pay(self, table, view):
        guild, seats = table.guild_id, view.round.seats
        if table.bank.name:
            self._referee.dealt(table, view.played_id)
            if not view.in_play:
                self._referee.settled(table, seats[0].net_cents)
                self.rounds[view.played_id] = (guild, [seats[0].net_cents])
                self.for_stacks.add(view.played_id)
            return
        for member, seat in zip(view.members, seats, strict=True):
            if seat.net_cents is not None and (view.played_id, member.user_id) not in self._paid:
                self._paid.add((view.played_id, member.user_id))
                self._model.gain(guild, member.user_id, seat.net_cents)
        if not view.in_play:
            self.rounds[view.played_id] = (guild, [seat.net_cents for seat in seats])
            self._note("round")
            if len(seats) == 7:
                self._note("round of seven")
            if view.cards_dealt:
                self._note("shoe kept")
            if view.round.together and len(seats) > 1:
                self._note("round together")
            if table.private_to or table.overflow:
                self._note("round in private" if table.private_to else "round at an overflow table")


def _is_current(view, seat, round_id, decision):
    """Whether a button is for the decision that this seat is at."""
    if not view.in_play or view.round_id != round_id or seat is None:
        return False
    if view.decisions:
        return isinstance(decision, tuple) and decision[seat] == view.decisions[seat]
    return decision == view.decision
