"""A server where two members duel again and again, and the check of what that cost and paid."""

import asyncio
import json
import re
from collections import Counter
from decimal import Decimal

from sqlalchemy import text

from bot.ui.interactions import ids
from tests.support import messages
from tests.support.loopback import Count
from tests.support.loopback.world import EPHEMERAL, text_of

_RIVALS = (51, 52)
_STAKE, _OPENING = 300, 100_000  # cents
_BETS, _MOVES = ("+10", "Deal", "Deal"), ("Hit", "Stand", "Double", "No insurance")


class Rivals:
    def __init__(self, discord, channel, chance, count_answer):
        self.guild, self.counts = channel.guild, Counter()
        self.closing = False  # so no more are started
        self._discord, self._channel, self._chance = discord, channel.id, chance
        self._count, self._challenge, self._table = count_answer, None, None
        self._winners = {}  # as the tables showed them, by the duel's id
        discord.watchers.append(self._saw)

    def play(self):
        return [self._duel()]

    def read(self, connection):
        def rows(sql):
            return connection.execute(text(sql), {"guild": self.guild}).all()

        return (
            dict(rows("SELECT id, status FROM duels WHERE guild_id = :guild")),
            rows("SELECT notes, record FROM rounds WHERE guild_id = :guild"),
            dict(rows("SELECT user_id, balance FROM wallets WHERE guild_id = :guild")),
        )

    def unfinished(self, stored):
        """One that a kill left with no table waits a minute for its timer, holding its stakes."""
        return not self._winners or "decided" in stored[0].values() or self._is_live()

    def faults(self, stored):
        (statuses, rounds, balances), due, self.counts = stored, Counter(), Counter()
        for number, status in statuses.items():
            nets = self._nets(number, rounds)
            winners = [user for user in _RIVALS if nets[user] == max(nets.values())]
            if status not in ("offered", "declined"):
                due.subtract(dict.fromkeys(_RIVALS, _STAKE))
            if status.startswith("paid"):
                due.update(dict.fromkeys(winners, 2 * _STAKE // len(winners)))
                self.counts["duels paid"] += 1
            shown = self._winners.get(number)
            if shown and (shown != winners or status not in ("decided", "paid")):
                yield f"Duel {number}: {shown} won it at its table. It is {status}, for {winners}."
        for user in _RIVALS:
            balance, worth = balances.get(user, _OPENING), _OPENING + due[user]
            if balance != worth:
                yield f"Rival {user} has {balance} cents, but their duels make it {worth}."

    def _nets(self, number, rounds):
        nets = dict.fromkeys(_RIVALS, 0)
        for notes, stored in rounds:
            if json.loads(notes)["bank"] == f"duel:{number}":
                record = json.loads(stored)
                for user, net in zip(record["players"], record["net"], strict=True):
                    nets[int(user)] += Decimal(str(net))
        return nets

    def _saw(self, channel, message):
        if channel.id != self._channel or message["flags"] & EPHEMERAL:
            return
        words, buttons = text_of(message), messages.buttons(message["components"])
        if "Accept" in buttons:
            self._challenge = message
        elif rematch := buttons.get("Rematch"):
            won = re.search(r"user(\d+) wins the duel", words)
            number = ids.parse(rematch["custom_id"]).number
            self._winners[number] = [int(won[1])] if won else list(_RIVALS)
        elif "Stacks:" in words:
            self._table = message

    def _is_live(self):
        return "Rematch" not in messages.buttons(self._table["components"])

    async def _duel(self):
        discord, channel = self._discord, self._channel
        while True:
            user, label, message = await discord.until(self._next, channel, seconds=None)
            before = message and text_of(message)
            if message:
                asked = await discord.click(user, label, channel, message=message)
            else:
                terms = {"stake": str(_STAKE // 100), "rounds": Count(1)}
                asked = await discord.slash(user, "duel", channel, **terms)

            def answered(asked=asked, message=message, before=before):
                return asked.words or (text_of(message) != before if message else asked.message)

            await discord.until(answered, channel, seconds=None)
            self._count()
            if "no longer open" in asked.words:  # a kill took the answer to an earlier click
                self._challenge = None
            elif asked.words:
                await asyncio.sleep(0.05)

    def _next(self):
        """Who does what, and on which message."""
        if self._table and self._is_live():
            words, live = text_of(self._table), messages.live(self._table["components"])
            if "Deal" in live:
                return self._chance.choice(_RIVALS), self._chance.choice(_BETS), self._table
            due = re.search(r"It is user(\d+)'s turn|Waiting for user(\d+)", words)
            moves = [move for move in _MOVES if move in live]
            return due and (int(due[1] or due[2]), self._chance.choice(moves), self._table)
        if self.closing and self._winners:
            return None
        if self._challenge and "Accept" in messages.buttons(self._challenge["components"]):
            return _RIVALS[1], "Accept", self._challenge
        return _RIVALS[0], "/duel", None
