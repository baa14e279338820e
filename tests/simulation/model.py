"""What each member should be worth, from what they were told. It never reads the store."""

from collections import defaultdict

from bot.features.admin.store import How
from bot.features.import_export.store.imports import Status

OPENING_CHIPS = 1_000
OPENING = OPENING_CHIPS * 100


class Model:
    """Worth is in cents: the wallet and the stakes, less what is owed to an admin."""

    def __init__(self):
        self.worth = defaultdict(lambda: OPENING)  # by server and member
        self.settings = defaultdict(dict)
        self.seasons = defaultdict(lambda: 1)
        self.breaks, self.dailies = {}, set()
        self._imports, self._before, self._decided = {}, {}, {}

    def gain(self, guild, user, cents):
        # Only someone in debt can lose more than they are worth, and the debt goes with the loss.
        self.worth[guild, user] = max(0, self.worth[guild, user] + cents)

    def adjust(self, guild, user, how, cents):
        if how is How.SET:
            self.worth[guild, user] = cents
        else:
            self.gain(guild, user, cents if how is How.GIVE else -cents)

    def end_season(self, guild, reset):
        self.seasons[guild] += 1
        for member in self.worth:
            if reset and member[0] == guild:
                self.worth[member] = OPENING

    def forget(self, guild, user):
        self.worth[guild, user] = 0
        for where, listed in self._imports.values():
            if where == guild:
                listed.pop(user, None)

    def preview(self, job, guild, listed):
        self._imports[job] = (guild, dict(listed))

    def decide(self, job, status):
        self._decided[job] = status

    def work(self, job):
        """An import here is one batch."""
        if (status := self._decided.pop(job, None)) not in (Status.APPLYING, Status.UNDOING):
            return
        guild, listed = self._imports[job]
        for user, cents in listed.items():
            if status is Status.APPLYING:
                self._before[job, user], self.worth[guild, user] = self.worth[guild, user], cents
            else:
                self.gain(guild, user, self._before[job, user] - cents)


def scaled(bet, settings, means, *, twice):
    """In chips: a bet doubled or halved, within the limits and what its member may stake."""
    return max(settings.min_bet, min(2 * bet if twice else bet // 2, settings.max_bet, means))


def tournament_of(bank_name):
    """Its number, or 0 for any other bank."""
    return int(bank_name.partition("tournament:")[2] or 0)
