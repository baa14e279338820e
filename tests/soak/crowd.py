"""Players who click whatever is theirs to click, as fast as the bot answers."""

import asyncio
import re
from functools import partial

from tests.support.loopback.rest import UPDATE

SERVERS, TABLES_EACH, MEMBERS, SEATS = 3, 4, (11, 12, 13, 14), 3
_MOVES = ("Hit", "Stand", "Double", "Split", "Insure", "No insurance")


class Crowd:
    """A server's members each sit at several of its tables at once, with one wallet."""

    def __init__(self, discord, witness, chance):
        self.members = {}
        self.answers = 0
        self._discord, self._witness, self._chance = discord, witness, chance
        self._seats = []
        self._answered = asyncio.Event()

    async def gather(self):
        discord = self._discord
        for _ in range(SERVERS):
            guild = await discord.add_guild()
            self.members[guild] = MEMBERS
            for _ in range(TABLES_EACH):
                channel = discord.channels[await discord.add_channel(guild)]
                self._seats += [(channel, user) for user in self._chance.sample(MEMBERS, SEATS)]

    def play(self):
        return [asyncio.create_task(self._play(*seat)) for seat in self._seats]

    async def answered(self, count):
        target = self.answers + count
        while self.answers < target:
            self._answered.clear()
            await self._answered.wait()

    async def _play(self, channel, user):
        while True:
            label = await self._until(channel, partial(self._choice, channel, user))
            await self._act(channel, user, label)
            self.answers += 1
            self._answered.set()

    async def _act(self, channel, user, label):
        discord, before = self._discord, self._discord.text(channel.id)
        if label == "/blackjack":
            asked = await discord.slash(user, "blackjack", channel.id)
        else:
            custom_id = discord.buttons(channel.id)[label]["custom_id"]
            asked = await discord.press(user, custom_id, channel.id)
            if asked.type == UPDATE and channel.table is asked.message:
                self._witness.confirmed(channel, user, custom_id)
        await self._until(channel, lambda: asked.words or discord.text(channel.id) != before)

    async def _until(self, channel, condition):
        return await self._discord.until(condition, channel.id, seconds=None)

    def _choice(self, channel, user):
        if channel.table is None:
            return "/blackjack"
        words, live = self._discord.text(channel.id), self._discord.live(channel.id)
        if "Deal" in live:
            if f"user{user} is ready" in words:
                return None
            raising = f"user{user} has 10 down" not in words and self._chance.random() < 0.6
            return "+5" if raising else "Deal"
        if re.search(rf"It is user{user}'s turn|Waiting for .*user{user}", words):
            return self._chance.choice([move for move in _MOVES if move in live])
        return None
