"""One real bot, and a channel for each of many scenarios that run side by side."""

import asyncio
import json
import math
import re
from contextlib import asynccontextmanager

from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.db.database import open_database
from bot.store.play import rounds, tables
from bot.tables import snapshot
from bot.tables.view import public_view
from bot.ui.table import wording
from tests.process.playing import ANN, deal_until_a_turn
from tests.support import messages
from tests.support.loopback import Fault
from tests.support.loopback.rest import THINKING

BOB = 8
SHORTEST_CLOCK = 5
_PICTURE = 12
_REQUESTS = ("callback", "token_edit", "follow_up", "channel_edit", "channel_send")


def without_clock(words):
    return re.sub(r"<t:\d+:R>", "", words)


async def until(ask, seconds=90):
    """For what only the database shows."""
    async with asyncio.timeout(seconds):
        while not (answer := await ask()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return answer


class Stage:
    def __init__(self, discord, host, bot, database):
        self.discord, self.bot, self.database = discord, bot, database
        self.log = host.log(bot)

    async def table(self, shard=0, thread=False):
        """In a server of its own."""
        guild = await self.discord.add_guild(shard)
        channel = await self.discord.add_channel(guild)
        if thread:
            channel = await self.discord.add_channel(guild, parent=channel)
        return Table(self, self.discord.channels[channel])

    async def until_a_retry_elsewhere(self):
        """Until a later failure, at another table, has been retried.

        The bot's timers fire in order, so any retry of an earlier failure has been made by then.
        """
        other = await self.table()
        await other.open()
        other.force_channel()
        fault = other.fail("channel_edit", error=503)
        await other.add_five(down=15)
        assert fault.hits == 1

    async def until_a_timeout_elsewhere(self):
        """Until a later turn, at another table, has run out. Any earlier one's clock has too."""
        other = await self.table()
        await other.shorten_clocks()
        await other.deal_unseen(lambda: other.fail(times=0))
        await other.settles()

    async def audit(self):
        return await self.database.read(faults, snapshot.held_by)


@asynccontextmanager
async def staged(discord, host, **environment):
    bot = await host.start("run", **environment)
    await discord.gateway.until(discord.gateway.connected)
    async with open_database(host.folder / "upcard.db", owner=False) as database:
        stage = Stage(discord, host, bot, database)
        yield stage
        assert await stage.audit() == []


class Table:
    """Ann's table. The cards are really shuffled, so nothing here counts on them."""

    def __init__(self, stage, channel):
        self.stage, self.discord, self.channel = stage, stage.discord, channel
        self.id = channel.id
        self.round_id = None
        self.most_requests = math.inf  # from the last deal on
        self._counted = 0
        self._clicks = []

    @property
    def text(self):
        return self.discord.text(self.id)

    def bet(self, user=ANN):
        return self.discord.bet(user, self.id)

    @property
    def requests(self):
        return sum(self.channel.counts[kind] for kind in _REQUESTS) - self._counted

    def fail(self, *kinds, **how):
        return self.discord.inject(Fault(kinds, **how) if kinds else Fault(**how), self.id)

    def force_channel(self):
        """Leave the bot no token, so that the next click can only be shown through the channel."""
        self.channel.token_seconds = 0
        self.fail("callback", error=10062)

    async def until(self, condition):
        return await self.discord.until(condition, self.id, seconds=90)

    async def _row(self):
        every = await self.stage.database.read(tables.every)
        return next((row for row in every if row.id == self.id), None)

    async def stored(self):
        row = await self._row()
        return row and snapshot.load(row)

    async def knows_its_message(self):
        """Until Discord's reply to the newest post has reached the bot."""

        async def known():
            return str((await self._row()).message_id) == self.discord.table(self.id)["id"]

        await until(known)

    async def records(self):
        read, guild = self.stage.database.read, self.channel.guild
        return await read(lambda c: [json.loads(r) for r in rounds.oldest_first(c, guild)])

    async def shorten_clocks(self):
        opened = await self.discord.slash(ANN, "casino settings", self.id, admin=True)
        await self.until(lambda: opened.words)
        form = await self.discord.press(
            ANN, "u1:edit:clocks:0", self.id, message=opened.message, admin=True
        )
        clocks = dict.fromkeys(("turn_seconds", "lone_turn_seconds"), str(SHORTEST_CLOCK))
        await self.discord.submit(form, admin=True, **clocks)
        # A busy bot acknowledges first, and its answer must not meet the scenario's fault.
        await self.until(lambda: f"a decision: {SHORTEST_CLOCK}\n" in opened.words)

    async def catch_up(self):
        """Until the bot has taken in all that it has been sent, replies included."""
        asked = await self.discord.slash(ANN, "balance", self.id)
        await self.until(
            lambda: asked.words or asked.message["content"] or asked.message["components"]
        )

    async def open(self):
        asked = await self.discord.slash(ANN, "blackjack", self.id, bet="10")
        await self.until(lambda: self.bet() == 10)
        if asked.type == THINKING:  # a busy bot acknowledges first
            await self.until(lambda: asked.words)

    async def deal(self):
        """Until Ann has a hand to play."""
        if not self.text:
            await self.open()
        await deal_until_a_turn(self.discord, self.id)
        await self.catch_up()
        self.round_id = (await self.stored()).round_id
        self._counted += self.requests
        self.most_requests = 16

    async def deal_unseen(self, hide):
        """Until a round is in play. ``hide`` gives the fault that keeps the deal from Ann."""
        await self.open()
        while True:
            await self.catch_up()
            before, fault = await self.stored(), hide()
            self.send("Deal")

            async def dealt(before=before):
                return (now := await self.stored()).play != before.play and now

            if (table := await until(dealt)).in_play:
                self.round_id = table.round_id
                return fault
            fault.end()
            await self.discord.permit(self.id)
            await self.shows_newest()

    async def summon(self, **how):
        """Have a command's own answer post the table again, and meet this fault."""
        while True:
            await self.discord.say(BOB, channel=self.id)
            old, fault = self.discord.table(self.id), self.fail("callback", tables_only=True, **how)
            asked = await self.discord.slash(ANN, "blackjack", self.id)
            if fault.hits:
                return fault
            fault.end()  # a busy bot acknowledges first, and posts through the channel
            await self.until(
                lambda old=old, asked=asked: asked.words and self.discord.table(self.id) is not old
            )
            self._counted += self.requests

    async def add_five(self, down):
        self.send("+5")
        await self.until(lambda: self.bet() == down)
        assert (await self.stored()).player(ANN).bet == down

    def send(self, label, user=ANN):
        """Click without waiting for an answer, which may never come."""
        message = self.discord.table(self.id)
        custom_id = self.discord.buttons(self.id)[label]["custom_id"]
        click = self.discord.press(user, custom_id, self.id, message=message)
        self._clicks.append(asyncio.create_task(click))
        return self._clicks[-1]

    async def stand(self):
        self.send("Stand")
        await self.settles()

    async def settles(self):
        read, guild = self.stage.database.read, self.channel.guild
        await until(lambda: read(rounds.find, guild, self.round_id))

    async def is_newest(self):
        """Whether the channel shows what the database holds, with one set of buttons."""
        table, read = await self.stored(), self.stage.database.read
        shown_wallets = await read(wallets.find, table.guild_id, table.user_ids())
        view, shown = public_view(table, shown_wallets), without_clock(self.text)
        live = [m for m in self.channel.messages.values() if messages.live(m["components"])]
        drawn = any(message["components"][0]["type"] == _PICTURE for message in live)
        due = without_clock(messages.plain("\n".join(wording.table_text(view, drawn=drawn))))
        # Whether a reveal was cut short is not stored, nor a note, which takes a moment's place.
        shown, due = (re.sub("Previous round: .*\n| [⭐🎯🏅].*", "", each) for each in (shown, due))
        return len(live) == 1 and shown == due.strip()

    async def shows_newest(self):
        await until(self.is_newest)

    async def check(self):
        """The round settled once, the chips follow from it, and the channel is up to date."""
        records = await self.records()
        if self.round_id:
            assert [record["round"] for record in records].count(self.round_id) == 1
        assert not any(record.get("void") for record in records)
        found = await self.stage.database.read(wallets.find, self.channel.guild, [ANN, BOB])
        for user, wallet in found.items():
            nets = [
                r["net"][r["players"].index(str(user))]
                for r in records
                if str(user) in r["players"]
            ]
            assert wallet.balance == 100 * (1_000 + sum(nets))
        if self.channel.gone:
            assert await self.stored() is None
            assert all(wallet.free == wallet.balance for wallet in found.values())
        elif self.channel.messages:
            await self.shows_newest()
        assert self.requests <= self.most_requests, self.channel.counts
        for click in self._clicks:
            click.cancel()
