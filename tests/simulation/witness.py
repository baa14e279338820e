"""Watches each table as its channel would, and holds it to what it has already shown."""

from collections import Counter, defaultdict

from blackjack.actions import INSURANCE_ANSWERS
from tests.simulation.fairness import Stopwatch, turn_of


def game(view):
    """All of a view but its clock and its wallets, which change with no move at this table."""
    players = [
        (p.user_id, p.bet_cents, p.repeat_cents, p.ready, p.sitting_out) for p in view.players
    ]
    return (view.round_id, view.decision, view.closed, view.settings, players, view.round)


def bet_of(view, user):
    return next((p.bet_cents for p in view.players if p.user_id == user), 0)


class Witness:
    def __init__(self, model, clock, note):
        self._model, self._clock, self._note = model, clock, note
        self.views = {}  # the newest confirmed, by channel
        self.guilds = {}
        self.watches = defaultdict(Stopwatch)
        self.rounds = {}  # those that have ended: their server, and each seat's net
        self._paid, self._moves, self._opened = set(), set(), set()

    def see(self, table):
        """A state that has been confirmed, to a click or to the channel."""
        channel, view = table.channel_id, table.view()
        before = self.views.get(channel)
        if before is None or before.round_id != view.round_id:
            assert view.round_id not in self._opened, "a secret was used twice"
            self._opened.add(view.round_id)
        if before and before.in_play and before.round_id != view.round_id:
            assert view.played_id == before.round_id, "a round in play vanished"
        if view.round and view.played_id not in self.rounds:
            self._pay(table.guild_id, view)
        self.views[channel], self.guilds[channel] = view, table.guild_id
        self.watches[channel].changed(view, self._clock.now())
        if view.closed:
            assert not view.in_play, "a table closed in the middle of a round"
            assert not view.players, "a table closed with people at it"
            del self.views[channel], self.watches[channel]

    def unchanged(self, table):
        if known := self.views.get(table.channel_id):
            assert game(table.view()) == game(known), "a table changed with nothing confirmed"

    def moved(self, table, user, round_id, decision, action):
        """Called before ``see``, as the other confirmations are."""
        before, after = self.views[table.channel_id], table.view()
        now_at = (before.in_play, before.round_id, before.decision)
        assert now_at == (True, round_id, decision), "a stale move was accepted"
        waiting = [before.members[seat].user_id for seat in before.round.waiting_for]
        assert user in waiting, "a move was accepted out of turn"
        insuring = action in INSURANCE_ANSWERS
        move = (round_id, "insurance", user) if insuring else (round_id, decision)
        assert move not in self._moves, "a move was made twice"
        self._moves.add(move)
        assert after.round != before.round, "a confirmed move did nothing"
        if after.in_play and not insuring:
            assert turn_of(after)[2] == decision + 1, "one click made several moves"

    def bet(self, table, round_id):
        before = self.views[table.channel_id]
        assert (before.in_play, before.round_id) == (False, round_id), "a stale bet was accepted"

    def added(self, table, user, chip):
        gained = bet_of(table.view(), user) - bet_of(self.views[table.channel_id], user)
        assert gained == chip * 100, "a chip did not add its worth"

    def staked(self):
        """The cents that the tables show for each member of each server."""
        cents = Counter()
        for channel, view in self.views.items():
            guild = self.guilds[channel]
            for player in view.players:
                cents[guild, player.user_id] += player.bet_cents
            for member, seat in zip(
                view.members, view.round.seats if view.round else (), strict=True
            ):
                if seat.net_cents is None:
                    bets = sum(hand.bet_cents for hand in seat.hands)
                    cents[guild, member.user_id] += bets + seat.insurance_cents
        return +cents

    def _pay(self, guild, view):
        seats = view.round.seats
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
