"""Plays at many tables of a bot in another process, through the tests' loopback Discord."""

import asyncio
import gc
import itertools
import random
import re
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from bot.settings import Settings
from bot.store.db.database import Location
from tests.support.host import Host
from tests.support.loopback import Loopback
from tests.support.loopback.rest import UPDATE

_TOTAL = re.compile(r"` (?:soft )?(\d+) ·")
_FIRST_USER = 10**17
_CHAT_PAUSE = 0.005
# For a benchmark that copies rounds into a SQLite file.
ALL_GRADED = "REPLACE INTO cursors SELECT guild_id, 'grades', max(id) FROM rounds GROUP BY guild_id"


@dataclass
class Run:
    """What a stretch of play measured. Latencies are those of the first answer, in seconds."""

    seconds: float = 0
    cpu_seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    played: int = 0
    pictures: int = 0
    refused: int = 0
    unanswered: int = 0
    rounds: int = 0
    requests: int = 0
    messages: int = 0  # of chat

    @property
    def rate(self) -> float:
        return self.played / self.seconds

    @property
    def median(self) -> float:
        return statistics.median(self.latencies)

    @property
    def tail(self) -> float:
        """The 99th percentile."""
        return statistics.quantiles(self.latencies, n=100)[-1]

    def latency(self) -> str:
        median, tail, slowest = self.median, self.tail, max(self.latencies)
        return (
            f"median {median * 1e3:.1f} ms, 99% {tail * 1e3:.1f} ms, slowest {slowest * 1e3:.0f} ms"
        )


class Rig:
    """One player at each table, who hits below 17 and otherwise stands."""

    def __init__(self, discord: Any, host: Any) -> None:
        self.discord, self.host = discord, host
        self.channels: list[int] = []
        self.process: Any = None

    async def add_channels(self, count: int, to_a_server: int = 1) -> None:
        for number in range(count):
            if number % to_a_server == 0:
                guild = await self.discord.add_guild()
            self.channels.append(await self.discord.add_channel(guild))

    async def start(self, look: str) -> None:
        """``floor`` in place of a look starts that bot instead."""
        connections = len(self.discord.gateway.log)
        if look == "floor":
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "benchmarks.floor", env=self.host.environment
            )
        else:
            self.process = await self.host.start("run", UPCARD_LOOK=look)
        await self.discord.gateway.until(lambda: len(self.discord.gateway.log) > connections)

    async def kill(self) -> None:
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    @property
    def location(self) -> Location:
        return Settings.model_validate(self.host.environment).database

    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    async def open_tables(self) -> None:
        async def open_each(channels: Iterator[int]) -> None:
            for channel in channels:
                await self.discord.slash(_FIRST_USER + channel, "blackjack", channel, bet="5")
                await self.discord.until(lambda c=channel: self.discord.table(c), channel)

        waiting = iter(self.channels)
        await asyncio.gather(*(open_each(waiting) for _ in range(20)))

    async def click(self, channel: int, run: Run) -> None:
        buttons, shown = self.discord.buttons(channel), self.discord.table(channel)["components"]
        label = next(name for name in ("Deal", "No insurance", "Stand") if name in buttons)
        if label == "Stand":
            total = _TOTAL.search(_first_text(shown))
            if total and int(total[1]) < 17:
                label = "Hit"
        user, clicked = _FIRST_USER + channel, buttons[label]["custom_id"]
        asked = await self.discord.press(user, clicked, channel)
        if asked.type is None:
            run.unanswered += 1
            return
        run.latencies.append(asked.latency)

        def redrawn() -> bool:
            """By this click. The end of a reveal redraws the table too, with the same buttons."""
            return bool(self.discord.buttons(channel).get(label, {}).get("custom_id") != clicked)

        if asked.type != UPDATE:
            await self.discord.until(lambda: asked.private or redrawn(), channel)
        if asked.private:
            run.refused += 1
            if "to bet with" in asked.words:
                await self.discord.slash(user, "casino chips", channel, admin=True, **_refill(user))
        else:
            run.played += 1
            run.pictures += asked.picture
            run.rounds += label == "Deal"

    async def flat_out(self, seconds: float, tables: int | None = None) -> Run:
        """Each table clicks again as soon as it is answered."""

        async def play(channel: int) -> None:
            while time.perf_counter() < end:
                await self.click(channel, run)

        end = time.perf_counter() + seconds
        async with self._measuring() as run:
            await asyncio.gather(*map(play, self.channels[:tables]))
        return run

    async def at_rate(self, rate: float, seconds: float) -> Run:
        """Clicks arrive at random, whether or not earlier ones have been answered."""
        chance, idle = random.Random(1), deque(self.channels)
        turns = itertools.cycle(self.channels)

        async def play() -> None:
            if idle:
                channel = idle.popleft()
                await self.click(channel, run)
                idle.append(channel)
            else:  # an impatient second click
                await self.click(next(turns), run)

        async with self._measuring() as run, asyncio.TaskGroup() as clicks:
            due = start = time.perf_counter()
            while (due := due + chance.expovariate(rate)) < start + seconds:
                if (wait := due - time.perf_counter()) > 0:
                    await asyncio.sleep(wait)
                clicks.create_task(play())
        return run

    async def chatting(self, rate: float, until: Awaitable[object]) -> Run:
        """Members chat in the tables' server, in a channel that has no table."""
        guild = self.discord.channels[self.channels[0]].guild
        channel, end = await self.discord.add_channel(guild), asyncio.ensure_future(until)
        async with self._measuring() as run:
            start = time.perf_counter()
            while not end.done():
                while run.messages < (time.perf_counter() - start) * rate:
                    await self.discord.say(_FIRST_USER + run.messages % 500, "hello", channel)
                    run.messages += 1
                await asyncio.sleep(_CHAT_PAUSE)
        return run

    @asynccontextmanager
    async def _measuring(self) -> AsyncIterator[Run]:
        def readings() -> tuple[float, float, int]:
            cpu = psutil.Process(self.process.pid).cpu_times()
            return time.perf_counter(), cpu.user + cpu.system, self.discord.counts.total()

        run, before = Run(), readings()
        yield run
        after = readings()
        run.seconds, run.cpu_seconds = after[0] - before[0], after[1] - before[1]
        run.requests = after[2] - before[2]


@asynccontextmanager
async def rigged(
    environment: dict[str, str] | None = None, *, rate_limits: bool = False
) -> AsyncIterator[Rig]:
    """With ``rate_limits``, Discord also keeps every token, as a crowded channel needs."""
    gc.freeze()  # the driver's own pauses would be blamed on the bot
    gc.set_threshold(100_000)
    with tempfile.TemporaryDirectory(prefix="upcard-benchmark-") as scratch:
        async with Loopback(rate_limits=rate_limits, checks=False, history=rate_limits) as discord:
            settings = discord.environment | {"UPCARD_BACKUPS": "0"} | (environment or {})
            rig = Rig(discord, Host(Path(scratch), settings))
            try:
                yield rig
            finally:
                await rig.kill()
                await rig.host.stop_all()


def _first_text(components: list[dict[str, Any]]) -> str:
    parts = components[0].get("components", components)
    return next(str(part["content"]) for part in parts if "content" in part)


def _refill(user: int) -> dict[str, Any]:
    return {"member": user, "action": "give", "amount": "1000"}
