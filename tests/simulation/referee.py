"""Follows each server's tournament, and tells the model what it costs and pays."""

from tests.simulation.model import tournament_of
from tests.simulation.scores import Contest, Entry


class Referee:
    def __init__(self, model, clock, note):
        self._model, self._clock, self._note = model, clock, note
        self.contests = {}  # all of them, by server and number
        self.open = {}  # by server
        self._barred, self._dealt = set(), set()
        self._starts = {}  # of each server's latest

    def started(self, guild, number, terms, ends):
        assert guild not in self.open, "two tournaments at once"
        assert (guild, number) not in self.contests, "a tournament's number was used twice"
        contest = Contest(number, terms.rounds, terms.fee * 100, terms.prize * 100, ends)
        self.open[guild] = self.contests[guild, number] = contest
        self._starts[guild] = terms.starts

    def entered(self, guild, number, user):
        contest = self.contests[guild, number]
        assert not contest.stopped, "someone entered a tournament that was over"
        if entry := contest.entries.get(user):
            assert not entry.deleted, "a deletion allowed a second entry"
            return
        assert (guild, user) not in self._barred, "a barred member entered"
        contest.entries[user] = Entry(contest.fee)
        self._model.gain(guild, user, -contest.fee)
        self._note("entry")

    def dealt(self, table, round_id):
        if round_id not in self._dealt:
            self._dealt.add(round_id)
            contest, entry = self._at(table)
            assert not contest.stopped, "a round was dealt in a tournament that was over"
            assert self._clock.now() >= self._starts[table.guild_id], "a round was dealt early"
            assert not entry.barred, "a barred member was dealt a round"
            assert entry.played < contest.rounds, "an entrant had a round too many"
            entry.played += 1

    def settled(self, table, cents):
        contest, entry = self._at(table)
        assert contest.won is None, "a hand was settled after the prizes"
        entry.stack += cents
        entry.barred = (table.guild_id, table.private_to) in self._barred
        self._note("hand stood by an ending" if contest.stopped else "round in a tournament")

    def shown(self, table, view):
        contest, entry = self._at(table)
        (shown,) = [(each.stack, each.rounds_left) for each in view.standings]
        due = (entry.stack, contest.rounds - entry.played)
        assert shown == due, f"a stack and its rounds left are shown as {shown}, and are {due}"

    def withdraw(self, guild, user, why):
        """Before a card is dealt, the entry is withdrawn. Gives any that stays."""
        contest = self.open.get(guild)
        if not (entry := contest and contest.entries.get(user)):
            return None
        if entry.played:
            self._note(f"entrant's {why}")
            return entry
        self._model.gain(guild, user, contest.entries.pop(user).fee)
        self._note("entry withdrawn")
        return None

    def bar(self, guild, user, barred):
        (self._barred.add if barred else self._barred.discard)((guild, user))
        contest = self.open.get(guild)
        if barred and (entry := self.withdraw(guild, user, "bar")):
            entry.barred = True
        elif not barred and contest and not contest.stopped and user in contest.entries:
            contest.entries[user].barred = False

    def forget(self, guild, user):
        if entry := self.withdraw(guild, user, "deletion"):
            entry.deleted = True

    def reset(self, guild):
        for entry in self.open[guild].entries.values() if guild in self.open else ():
            if entry.fee:
                self._note("fee lost to a reset")
                self.open[guild].fee = 0
            entry.fee = 0

    def stop(self, guild, number, how):
        contest = self.contests[guild, number]
        assert not contest.stopped, "a tournament was stopped twice"
        assert how != "timer" or self._clock.now() >= contest.ends, "a tournament ended early"
        contest.stopped, contest.cancelled = True, how == "cancel"
        self._note(f"tournament stopped: {how}")

    def pay_out(self, guild, number):
        if (contest := self.contests[guild, number]).won is None:
            assert contest.stopped, "a tournament was paid out while it took moves"
            for user, cents in contest.refunds().items():
                if cents:
                    self._model.gain(guild, user, cents)
                    self._note("fee returned")
            contest.won = contest.prizes()
            del self.open[guild]
            for user, cents in contest.won.items():
                self._model.gain(guild, user, cents)
            if len(contest.won) > 1:
                self._note("prizes shared")

    def _at(self, table):
        contest = self.contests[table.guild_id, tournament_of(table.bank.name)]
        return contest, contest.entries[table.private_to]
