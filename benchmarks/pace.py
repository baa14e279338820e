"""Times a full table at each pace, and seats a crowd: python -m benchmarks.pace [--tables N]

The real bot runs at its default settings, against the loopback Discord with its rate limits.

Each table plays two rounds, and each player thinks for 2 to 6 seconds before every click.
"""

import asyncio
import random
import re
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import click

from benchmarks.clicks import grading_lag
from benchmarks.driver import Rig, rigged
from bot.settings import Settings
from tests.support.loopback import seats
from tests.support.loopback.world import CHANNEL

THINKING_SECONDS = (2, 6)
SEATS, CROWD, BET = 7, 40, 50
MOST_RATIO, MOST_CLICKS = 0.4, 2
_FIRST_USER = 100  # and all have three digits, so that no name is the start of another
_JAMMED_SECONDS = 120  # for each round
_LOW_UPCARD = re.compile(r"Dealer [2-6][♠♥♦♣]")
_LINK = re.compile(r"/(\d+)/\d+\)")


@dataclass
class Pace:
    """What the tables of one kind measured."""

    name: str
    seats: int
    seconds: list[float] = field(default_factory=list)  # of each round
    clicks: int = 0
    waits: list[float] = field(default_factory=list)  # from each click until it was on show
    mishaps: Counter[str] = field(default_factory=Counter)

    @property
    def mean(self) -> float:
        return statistics.mean(self.seconds)

    @property
    def error(self) -> float:
        return float(statistics.stdev(self.seconds) / len(self.seconds) ** 0.5)

    def __str__(self) -> str:
        hands = self.seats * len(self.seconds)
        return (
            f"{self.seats} {self.name}: {self.mean:.1f} ± {self.error:.1f} s a round, over "
            f"{len(self.seconds)} rounds; {self.clicks / hands:.2f} clicks a seat, with Deal, "
            f"each shown in {statistics.mean(self.waits):.2f} s on average; "
            f"mishaps: {dict(self.mishaps) or 0}"
        )


def choice(discord: Any, channel: int, user: int) -> str | None:
    """What the table shows this player to be asked for, and their answer."""
    words, live, name = discord.text(channel), discord.live(channel), f"user{user}"
    if "Deal" in live:
        return None if name in seats.ready(words) else "Deal"
    if not re.search(rf"It is {name}'s turn|(Waiting for|Still deciding:) .*{name}", words):
        return None
    if "No insurance" in live:
        return "No insurance"
    hand = re.search(rf"👉 {name} .*?(soft )?(\d+) ·", words)
    assert hand, words
    enough = 18 if hand[1] else 13 if _LOW_UPCARD.search(words) else 17
    return "Hit" if int(hand[2]) < enough else "Stand"


async def play_table(discord: Any, channel: int, pace: Pace, rounds: int) -> None:
    """A round lasts from when its bets are shown open to when the next round's are."""
    users, chance = range(_FIRST_USER, _FIRST_USER + pace.seats), random.Random(channel)

    def own_part(user: int) -> object:
        """Changes when this player's click is on show, and not with another's."""
        lines = discord.text(channel).splitlines()
        hand = [line for line in lines if line.startswith(f"👉 user{user} ")]
        return choice(discord, channel, user), hand, open_round()

    def open_round() -> str | None:
        deal = discord.buttons(channel).get("Deal")
        return str(deal["custom_id"]) if deal else None

    async def play(user: int) -> None:
        while True:
            label = await discord.until(lambda: choice(discord, channel, user), channel, None)
            await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
            if choice(discord, channel, user) != label:
                pace.mishaps["the table moved on"] += 1
                continue
            before, clicked = own_part(user), time.perf_counter()
            pace.clicks += 1
            asked = await discord.click(user, label, channel)
            await discord.until(
                lambda a=asked, b=before: not a.type or a.words or own_part(user) != b, channel
            )
            pace.waits.append(time.perf_counter() - clicked)
            if asked.words or not asked.type:
                pace.mishaps[asked.words or "no answer"] += 1

    await asyncio.sleep(chance.uniform(0, 10))  # or all the tables would be drawn at once
    for user in users:
        await discord.slash(user, "blackjack", channel, bet=str(BET), pace=pace.name)
        await discord.until(lambda u=user: discord.bet(u, channel) == BET, channel)
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(user)) for user in users]
        for _ in range(rounds):
            began, this = time.perf_counter(), open_round()
            await discord.until(
                lambda this=this: open_round() not in (None, this), channel, _JAMMED_SECONDS
            )
            pace.seconds.append(time.perf_counter() - began)
        for player in players:
            player.cancel()


async def get_cards(discord: Any, channel: int, user: int) -> tuple[int, int, float]:
    """From /blackjack to a first hand: the clicks that it took, the table, and the seconds."""
    chance, name = random.Random(user), f"user{user}"
    began, clicks = time.perf_counter(), 0

    def dealt_in() -> bool:
        hand = rf"^(👉 )?{name} [^·]"  # their cards or, at a crowded result, only the total
        return bool(re.search(hand, discord.text(channel), re.MULTILINE))

    def may_deal() -> bool:
        return "Deal" in discord.live(channel) and name not in seats.ready(discord.text(channel))

    asked = await discord.slash(user, "blackjack", channel, bet=str(BET))
    await discord.until(lambda: asked.words or discord.bet(user, channel), channel)
    if link := _LINK.search(asked.words):
        channel = int(link[1])
    while await discord.until(lambda: dealt_in() or may_deal(), channel) and not dealt_in():
        await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
        if may_deal():
            clicks += 1
            await discord.click(user, "Deal", channel)
            await discord.until(lambda: dealt_in() or not may_deal(), channel)
    # A blackjack that has been paid shows its winnings in place of its bet.
    staked = rf"{name} .*· (bet {BET}|\+{BET * 3 // 2})\b"
    assert re.search(staked, discord.text(channel)), discord.text(channel)
    return clicks, channel, time.perf_counter() - began


async def seat_crowd(rig: Rig) -> bool:
    """They all use the command in the same instant."""
    await rig.add_channels(1)
    users = range(_FIRST_USER, _FIRST_USER + CROWD)
    found = await asyncio.gather(*(get_cards(rig.discord, rig.channels[-1], u) for u in users))
    clicks, tables, seconds = zip(*found, strict=True)
    print(
        f"{CROWD} members in one channel, by their clicks after the command: "
        f"{dict(sorted(Counter(clicks).items()))} (at most {MOST_CLICKS})\n"
        f"  at tables of {sorted(Counter(tables).values(), reverse=True)}, with "
        f"{len(rig.discord.threads(rig.channels[-1]))} threads; "
        f"all had cards in {max(seconds):.0f} s"
    )
    return bool(max(clicks) <= MOST_CLICKS)


async def measure(tables: int, rounds: int, look: str) -> bool:
    guard = {"UPCARD_DOUBLE_TAP_MS": str(Settings.model_fields["double_tap_ms"].default)}
    async with rigged(guard, rate_limits=True) as rig:
        paces = alone, turns, together = (
            Pace("turns", 1),
            Pace("turns", SEATS),
            Pace("together", SEATS),
        )
        await rig.add_channels(len(paces) * tables)
        await rig.start(look)
        # Untimed, since a bot that has just started is still working out the coach's tables.
        await play_table(rig.discord, CHANNEL, Pace("turns", 1), rounds=1)
        await grading_lag(rig)
        await asyncio.gather(
            *(
                play_table(rig.discord, channel, paces[number % len(paces)], rounds)
                for number, channel in enumerate(rig.channels)
            )
        )
        ratio = together.mean / turns.mean
        error = ratio * sum((p.error / p.mean) ** 2 for p in (turns, together)) ** 0.5
        print(alone, turns, together, sep="\n")
        print(f"together / turns: {ratio:.2f} ± {error:.2f} (at most {MOST_RATIO})", flush=True)
        seated = await seat_crowd(rig)
        print(f"{rig.discord.counts[429]} requests met a rate limit")
    return seated and ratio <= MOST_RATIO


@click.command()
@click.option("--tables", default=25, help="Of each kind, played side by side.")
@click.option("--rounds", default=2, help="At each table.")
@click.option("--look", type=click.Choice(["picture", "text"]), default="picture")
def main(tables: int, rounds: int, look: str) -> None:
    if not asyncio.run(measure(tables, rounds, look)):
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
