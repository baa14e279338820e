"""A tournament as its terms promise it, worked out from fees paid and rounds shown.

Nothing is imported from the product, so that a change to its arithmetic shows here.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal

STACK, MIN_BET = 100_000, 1_000  # cents, with up to 20 rounds
_PERCENT = {1: [100], 2: [70, 30], 3: [50, 30, 20]}


@dataclass
class Entry:
    fee: int  # the cents of it that are still in the pot
    stack: int = STACK
    played: int = 0
    barred: bool = False
    deleted: bool = False


@dataclass
class Contest:
    """Amounts are cents."""

    number: int
    rounds: int
    fee: int
    prize: int
    ends: int = 0
    entries: dict = field(default_factory=dict)  # by member, in the order that they entered
    stopped: bool = False
    cancelled: bool = False
    won: dict | None = None  # by member, once it is paid out

    def scores(self):
        """Of those who have a place, best first."""
        scores = {
            user: max(0, entry.stack - (self.rounds - entry.played) * MIN_BET)
            for user, entry in self.entries.items()
            if entry.played and not (entry.barred or entry.deleted)
        }
        return dict(sorted(scores.items(), key=lambda each: -each[1]))

    @property
    def has_winner(self):
        players = sum(bool(entry.played) for entry in self.entries.values())
        return not self.cancelled and players > 1 and bool(self.scores())

    def refunds(self):
        return {
            user: entry.fee
            for user, entry in self.entries.items()
            if not entry.played
            or not (self.has_winner or entry.deleted or (entry.barred and not self.cancelled))
        }

    def prizes(self):
        if not self.has_winner:
            return {}
        scores = self.scores()
        placed = [self.entries[user] for user in scores]
        finishers = sum(each.played == self.rounds or each.stack < MIN_BET for each in placed)
        fees = sum(each.fee for each in self.entries.values() if each.played)
        pot = fees + self.prize * (finishers > 1)
        lower = [pot * percent // 100 for percent in _PERCENT[min(3, len(scores))][1:]]
        by_place, won = [pot - sum(lower), *lower], {}
        for user, score in scores.items():
            ahead = sum(other > score for other in scores.values())
            tied = [each for each in scores if scores[each] == score]
            shared = sum(by_place[ahead : ahead + len(tied)])
            won[user] = shared // len(tied) + (tied.index(user) < shared % len(tied))
        return {user: cents for user, cents in won.items() if cents}


def prizes_in(words):
    """The cents that a result's plain text says were won, largest first."""
    figures = re.findall(r"wins ([\d,.]+)", words)
    return sorted((int(Decimal(each.replace(",", "")) * 100) for each in figures), reverse=True)


def subject_of(words):
    """The tournament's number and the kind of post, if this is one of its posts."""
    found = re.search(r"Tournament (\d+) (is open|has ended|has been called off)", words)
    if taken := re.search(r"took the fees paid for tournament (\d+)", words):
        return int(taken[1]), "fees taken"
    return found and (int(found[1]), "announcement" if found[2] == "is open" else "result")
