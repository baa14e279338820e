"""A table with no database and no Discord: drafts applied to wallets in a dict."""

from collections import Counter

from blackjack import Action, Rules
from bot.store.chips.wallets import Wallet
from bot.tables import betting, clocks, dealing
from bot.tables.draft import Draft, new_table
from bot.tables.settings import TableSettings
from bot.tables.view import public_view


class BareTable:
    def __init__(self, rules=None, cents=100_000, **options):
        self.table = new_table(1, 2, TableSettings(rules=rules or Rules(), **options))
        self.cents, self.names = cents, {}
        self.moved, self.staked, self.house = Counter(), Counter(), 0
        self.records, self.now, self.forms = [], 0, {}

    def wallet(self, user):
        free = self.cents + self.moved[user]
        return Wallet(user, self.names.get(user, f"P{user}"), free, free + self.staked[user])

    def view(self):
        return public_view(self.table, {user: self.wallet(user) for user in self.table.user_ids()})

    def apply(self, decide, *arguments):
        draft = Draft(self.table, self.now, self.table.settings, forms=self.forms)
        decide(draft, *arguments)
        for movement in draft.movements:
            self.moved[movement.user_id] += movement.wallet
            self.staked[movement.user_id] += movement.stake
            self.house += movement.house
            assert self.wallet(movement.user_id).free >= 0
        self.records += [draft.ended.record] if draft.ended else []
        self.table = clocks.wind(self.table, draft.table, self.now)

    def bet(self, user, amount):
        self.apply(betting.join, self.wallet(user), str(amount))

    def ready(self, user):
        self.apply(betting.ready, self.wallet(user), self.table.round_id, user)

    def deal(self, bets):
        for user, amount in bets.items():
            self.bet(user, amount)
        for user in bets:
            self.ready(user)

    def act(self, user, action):
        self.apply(dealing.act, self.wallet(user), self.table.round_id, self.table.decision, action)

    def play(self, moves):
        """Make these moves, such as "hit stand", each for whoever is next."""
        for move in moves.split():
            play = self.table.in_play
            self.act(play.members[play.round.waiting_for[0]].user_id, Action(move))

    def stand_out(self):
        while self.table.in_play or self.table.counting_down:
            self.apply(dealing.time_out)
