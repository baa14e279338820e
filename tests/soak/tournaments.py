"""A server that holds one tournament after another, and the check of what they cost and paid.

A tournament's terms follow from its number, so nothing has to be remembered across a kill.
"""

import json
import re
from collections import Counter, defaultdict
from decimal import Decimal

from sqlalchemy import text

from tests.simulation.scores import Contest, Entry, prizes_in, subject_of
from tests.soak.clients import Client
from tests.support.loopback import Count
from tests.support.loopback.world import EPHEMERAL, text_of

ADMIN, ENTRANTS = 30, (31, 32, 33)
ENDINGS = ("ended by an admin", "cancelled", "ended by its timer")
_STOPS = {ENDINGS[0]: ("end", "End it now"), ENDINGS[1]: ("cancel", "Call it off")}
_ROUNDS, _PRIZE, _OPENING = 2, 51, 100_000
_MOVES = ("Hit", "Stand", "Double", "Split", "Insure", "No insurance")


def _fee(number):
    """In chips. No two are alike, so a fee in the ledger tells whose it is."""
    return 2 + number


class Organiser:
    def __init__(self, discord, channel, first_ending, chance, count_answer):
        self.guild, self.counts = channel.guild, Counter()
        self.closing = False  # so no more are started
        self._channel, self._first, self._chance = channel, first_ending, chance
        self._admin = Client(discord, channel.id, ADMIN, count_answer, admin=True)
        self._entrants = [Client(discord, channel.id, user, count_answer) for user in ENTRANTS]
        self._posts = defaultdict(dict)  # by number and kind: the words under each message's id
        self._asked, self._entered, self._done = (defaultdict(set) for _ in range(3))
        discord.watchers.append(self._saw)

    def play(self):
        return [self._organise(), *map(self._compete, self._entrants)]

    def read(self, connection):
        def rows(sql):
            return connection.execute(text(sql), {"guild": self.guild}).all()

        return (
            rows("SELECT number, status FROM tournaments WHERE guild_id = :guild"),
            rows(
                "SELECT user_id, -wallet FROM ledger "
                "WHERE guild_id = :guild AND reason = 'fee' ORDER BY id"
            ),
            rows("SELECT notes, record FROM rounds WHERE guild_id = :guild"),
            dict(rows("SELECT user_id, balance FROM wallets WHERE guild_id = :guild")),
        )

    def unfinished(self, stored):
        return any((number, "result") not in self._posts for number, _ in stored[0])

    def faults(self, stored):
        statuses, fees, rounds, balances = stored
        due, self.counts = Counter(), Counter()
        for (number, kind), posted in self._posts.items():
            if len(posted) > 1:
                yield f"Tournament {number}: its {kind} was posted {len(posted)} times."
            if number not in dict(statuses):
                yield f"Tournament {number}: it was announced, and is gone."
        for number, status in statuses:
            paid = [user for user, cents in fees if cents == _fee(number) * 100]
            if (
                len(paid) != len(set(paid))
                or not self._entered[number] <= set(paid) <= self._asked[number]
            ):
                yield f"Tournament {number}: {paid} paid, and {self._entered[number]} entered."
            contest = self._replayed(number, paid, rounds)
            if any(entry.played > _ROUNDS for entry in contest.entries.values()):
                yield f"Tournament {number}: an entrant had a round too many."
            due.subtract(dict.fromkeys(paid, contest.fee))
            if over := status in ("ended", "cancelled"):
                due.update(contest.refunds() | contest.prizes())
                self.counts.update(
                    {f"tournaments {self._ending(number)}": 1, "entries": len(paid)},
                    prizes=len(contest.prizes()),
                )
            won = sorted(contest.prizes().values(), reverse=True)
            for words in self._posts.get((number, "result"), {}).values():
                if (
                    not over
                    or prizes_in(words) != won
                    or contest.cancelled != ("called off" in words)
                ):
                    yield f"Tournament {number}: it is {status}, with prizes of {won}: {words}"
        for user in ENTRANTS:
            balance, worth = balances.get(user, _OPENING), _OPENING + due[user]
            if balance != worth:
                yield f"Entrant {user} has {balance} cents, but their tournaments make it {worth}."

    def _replayed(self, number, entrants, rounds):
        contest = Contest(number, _ROUNDS, _fee(number) * 100, _PRIZE * 100)
        contest.entries = {user: Entry(contest.fee) for user in entrants}
        contest.cancelled = self._ending(number) == "cancelled"
        for notes, stored in rounds:
            if json.loads(notes)["bank"] == f"tournament:{number}":
                record = json.loads(stored)
                entry = contest.entries.setdefault(int(record["players"][0]), Entry(0))
                entry.stack += int(Decimal(str(record["net"][0])) * 100)
                entry.played += 1
        return contest

    def _ending(self, number):
        return ENDINGS[(self._first + number - 1) % len(ENDINGS)]

    def _latest(self):
        return max((number for number, _ in self._posts), default=0)

    def _is_over(self, number):
        return not number or (number, "result") in self._posts

    def _saw(self, channel, message):
        public = channel is self._channel and not message["flags"] & EPHEMERAL
        if public and (subject := subject_of(text_of(message))):
            self._posts[subject][message["id"]] = text_of(message)

    async def _organise(self):
        while True:
            number = self._latest()
            await (self._start(number + 1) if self._is_over(number) else self._stop(number))

    async def _start(self, number):
        admin = self._admin
        await admin.until(lambda: not self.closing or self._latest() >= number)
        hours = Count(600 if self._ending(number) in _STOPS else 2)
        terms = {"rounds": Count(_ROUNDS), "fee": str(_fee(number)), "prize": str(_PRIZE)}
        await admin.command("casino tournament start", hours=hours, **terms)
        if f"Start tournament {number}?" in admin.words:  # else a click before the kill started it
            await admin.click("Start")
        await admin.until(lambda: self._latest() >= number)

    async def _stop(self, number):
        """Once two have finished, so that the third may be in the middle of a hand."""
        admin = self._admin
        if stop := _STOPS.get(self._ending(number)):
            await admin.until(lambda: len(self._done[number]) > 1 or self._is_over(number))
            await admin.command(f"casino tournament {stop[0]}")
            if stop[1] in admin.live:
                await admin.click(stop[1])
        await admin.until(lambda: self._is_over(number))

    async def _compete(self, client):
        def due():
            number = self._latest()
            return not (self._is_over(number) or client.user in self._done[number]) and number

        while True:
            number = await client.until(due)
            await client.command("tournament play")
            if pay := next((label for label in client.live if label.startswith("Pay")), None):
                await self._pay(client, pay)
            while label := self._choice(client):
                await client.click(label)
            self._done[number].add(client.user)
            self._channel.wake()

    async def _pay(self, client, label):
        number = int(re.search(r"Tournament (\d+)", text_of(client.message))[1])
        self._asked[number].add(client.user)
        await client.click(label)
        if "Deal" in client.live:
            self._entered[number].add(client.user)

    def _choice(self, client):
        if "Deal" in client.live:
            return "+25" if self._chance.random() < 0.4 else "Deal"
        moves = [move for move in _MOVES if move in client.live]
        return moves and self._chance.choice(moves)
