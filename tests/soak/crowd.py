"""Players who click whatever is theirs to click, as fast as the bot answers."""

import asyncio
import re
from dataclasses import dataclass
from functools import partial

from bot.ui.interactions import ids
from tests.soak.witness import direction
from tests.support import messages
from tests.support.loopback import seats
from tests.support.loopback.rest import UPDATE
from tests.support.loopback.world import Channel, text_of

SERVERS, TABLES_EACH, REGULARS, SEATS = 3, 3, (11, 12, 13, 14), 3
MEMBERS = tuple(range(11, 20))  # two more than a table seats
_MOVES = ("Hit", "Stand", "Double", "Split", "Insure", "No insurance")


@dataclass
class Seat:
    """A member at one table. In a crowded channel, ``channel`` becomes the thread they go to."""

    channel: Channel
    user: int
    options: dict  # of their /blackjack
    crowded: bool = False  # so they have to ask for a seat before they click
    own: dict | None = None  # the newest message of their private table

    @property
    def private(self):
        return "private" in self.options

    @property
    def message(self):
        return self.own if self.private else self.channel.table

    @property
    def text(self):
        return text_of(self.message) if self.message else ""


class Crowd:
    """A server's members each sit at several of its tables at once, with one wallet.

    Each server has tables at both paces, and a private one. The last also has a crowded channel.
    """

    def __init__(self, discord, witness, chance):
        self.members = {}
        self.answers = 0
        self._discord, self._witness, self._chance = discord, witness, chance
        self._seats = []
        self._answered = asyncio.Event()

    async def gather(self):
        discord, together = self._discord, {"pace": "together"}
        for _ in range(SERVERS):
            guild = await discord.add_guild()
            self.members[guild] = MEMBERS
            for number in range(TABLES_EACH):
                channel = discord.channels[await discord.add_channel(guild)]
                users = self._chance.sample(REGULARS, SEATS)
                self._seats += [Seat(channel, user, {} if number else together) for user in users]
            self._seats.append(Seat(channel, users[0], {"private": True}))
        channel = discord.channels[await discord.add_channel(guild)]
        self._seats += [Seat(channel, user, together, crowded=True) for user in MEMBERS]

    def play(self):
        return [asyncio.create_task(self._play(seat)) for seat in self._seats]

    def count_answer(self):
        self.answers += 1
        self._answered.set()

    async def answered(self, count):
        target = self.answers + count
        while self.answers < target:
            self._answered.clear()
            await self._answered.wait()

    async def _play(self, seat):
        if seat.crowded:
            await self._find_seat(seat)
        elif seat.private:
            await self._come_back(seat)
        while True:
            await self._act(seat, await self._until(seat, partial(self._choice, seat)))
            self.count_answer()

    async def _find_seat(self, seat):
        discord, channel = self._discord, seat.channel
        asked = await discord.slash(seat.user, "blackjack", channel.id, **seat.options)
        await self._until(seat, lambda: asked.words or (asked.message and text_of(asked.message)))
        if "is full" in asked.words:
            link = re.search(r"/(\d+)/\d+\)", asked.words)
            seat.channel = discord.channels[int(link[1])]
        seat.crowded = False

    async def _come_back(self, seat):
        """After a kill, by the command or by a click on a message that may be out of date."""
        if seat.own and self._chance.random() < 0.5:
            await self._act(seat, self._choice(seat), current=False)
        else:
            asked = await self._discord.slash(seat.user, "blackjack", seat.channel.id, private=True)
            seat.own = await self._until(seat, lambda: next(filter(text_of, asked.private), None))

    async def _act(self, seat, label, *, current=True):
        discord, channel, before = self._discord, seat.channel, seat.text
        if label == "/blackjack":
            asked = await discord.slash(seat.user, "blackjack", channel.id, **seat.options)
        else:
            custom_id = messages.buttons(seat.message["components"])[label]["custom_id"]
            asked = await discord.press(seat.user, custom_id, channel.id, message=seat.message)
            # A private table answers a stale click with the table too.
            if current and asked.type == UPDATE and seat.message is asked.message:
                self._witness.confirmed(channel, asked.message, seat.user, custom_id)
        await self._until(seat, lambda: asked.words or seat.text != before)

    async def _until(self, seat, condition):
        return await self._discord.until(condition, seat.channel.id, seconds=None)

    def _choice(self, seat):
        if seat.message is None:
            return "/blackjack"
        words, live, name = seat.text, messages.live(seat.message["components"]), f"user{seat.user}"
        if "Deal" in live:
            return None if name in seats.ready(words) else self._bet_or_deal(seat)
        if re.search(rf"It is {name}'s turn|(Waiting for|Still deciding:) .*{name}", words):
            return self._chance.choice([move for move in _MOVES if move in live])
        return None

    def _bet_or_deal(self, seat):
        """A seat keeps its bet from round to round, so it goes up in some and down in others."""
        deal = ids.parse(messages.buttons(seat.message["components"])["Deal"]["custom_id"])
        bet = seats.bets(seat.text).get(f"user{seat.user}", 0)
        label, has_room = ("+5", bet < 15) if direction(deal.scope) > 0 else ("½", bet > 5)
        return label if has_room and self._chance.random() < 0.6 else "Deal"
