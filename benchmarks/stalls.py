"""One member's heavy requests, beside play in other servers: python -m benchmarks.stalls [NAME…]

The server has 100,000 wallets and 300,000 rounds, and 50 others play 60 clicks a second. A stall is
the slowest answer to a button that needs only the event loop. The run fails if another's click is
refused, a stall reaches 250 ms, or memory rises by 200 MB.
"""

import asyncio
import json
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import product
from typing import Any

import click
import psutil

from benchmarks.driver import ALL_GRADED, Rig, Run, rigged
from blackjack import Rules
from bot.features.admin.screens.rules_editor import encode
from tests.support.loopback import eventually
from tests.support.loopback.world import GUILD

WALLETS, ROUNDS, OWN_ROUNDS = 100_000, 300_000, 50_000
_HEAVY, _PROBE = 10**17, 5
_TABLES, _CLICKS_A_SECOND = 50, 60
_FLOOD_A_SECOND, _FLOOD_SECONDS = 18, 10
_LONGEST_STALL, _MOST_RISE_MB = 0.25, 200
_PATIENCE_SECONDS = 300


def fill(rig: Rig) -> None:
    """Gives the first server its wallets, and copies of one real round. Only the bulk is real."""
    with closing(sqlite3.connect(str(rig.location))) as file:
        (stored,) = file.execute("SELECT record FROM rounds LIMIT 1").fetchone()
        record = json.dumps(json.loads(stored) | {"players": ["@"]}, separators=(",", ":"))
        blank = "0, " * 20 + "0"
        file.executescript(
            f"""
            PRAGMA cache_size = -500000;
            BEGIN;
            CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (
                SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {ROUNDS}
            ) SELECT i, printf('%016x', i) AS round_id,
                {_HEAVY} + iif(i < {OWN_ROUNDS}, 0, 1 + i % {WALLETS - 1}) AS user_id FROM n;
            INSERT OR IGNORE INTO servers (guild_id, settings) VALUES ({GUILD}, '{{}}');
            INSERT INTO wallets (guild_id, user_id, name, free, balance, present, visited, owed,
                phrase) SELECT {GUILD}, {_HEAVY} + i, 'Member ' || i, 0, 0, 1, 1, 0, ''
                FROM n WHERE i < {WALLETS};
            INSERT INTO allowances (guild_id, user_id, day, given, received, net, daily_day,
                daily_streak, barred) SELECT guild_id, user_id, 0, 0, 0, 0, 0, 0, 0
                FROM wallets WHERE guild_id = {GUILD};
            INSERT INTO tallies SELECT guild_id, user_id, 'all', 1, {blank}
                FROM wallets WHERE guild_id = {GUILD};
            UPDATE tallies SET rounds = 1, net = user_id % 9973 WHERE guild_id = {GUILD};
            INSERT INTO rounds (guild_id, round_id, ended, record, notes) SELECT {GUILD}, round_id,
                {int(time.time())}, replace('{record}', '@', user_id), '{{}}' FROM n;
            INSERT INTO plays SELECT {GUILD}, user_id, row_number() OVER (PARTITION BY user_id),
                round_id, 0, abs(random()) % 100000 FROM n;
            INSERT INTO ledger (guild_id, user_id, wallet, stake, house, grants, gifts, reason,
                round_id, at) SELECT {GUILD}, user_id, 500 * side, -500 * side, 0, 0, 0,
                iif(side < 0, 'stake', 'settlement'), iif(side < 0, NULL, round_id), 0
                FROM n, (SELECT -1 AS side UNION ALL SELECT 1) ORDER BY i, side;
            {ALL_GRADED};
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE);
            """
        )


async def said(asked: Any, *words: str) -> None:
    """Until the answer has come and, given words, has one of them."""
    await eventually(
        lambda: asked.words and any(each in asked.words for each in words or [""]),
        _PATIENCE_SECONDS,
    )


def importing(file: bytes, *words: str) -> Callable[[Any], Awaitable[None]]:
    async def run(discord: Any) -> None:
        asked = await discord.slash(_HEAVY, "casino import", admin=True, file=file)
        await said(asked, *words or ["Nothing was imported"])

    return run


def flooding(name: str, **options: str) -> Callable[[Any], Awaitable[None]]:
    async def run(discord: Any) -> None:
        async with asyncio.TaskGroup() as sent:
            for _ in range(_FLOOD_A_SECOND * _FLOOD_SECONDS):
                sent.create_task(discord.slash(_HEAVY, name, **options))
                await asyncio.sleep(1 / _FLOOD_A_SECOND)

    return run


async def exporting(discord: Any) -> None:
    panel = (await discord.slash(_HEAVY, "mydata")).message
    presses = [discord.press(_HEAVY, "u1:export::0", message=panel) for _ in range(8)]
    for asked in await asyncio.gather(*presses):
        await said(asked)


async def exporting_balances(discord: Any) -> None:
    await said(await discord.slash(_HEAVY, "casino export", admin=True), "balances")


async def changing_rules(discord: Any) -> None:
    panel = (await discord.slash(_HEAVY, "mydata")).message
    async with asyncio.TaskGroup() as sent:
        for decks, hands, soft in list(product(range(1, 9), (2, 3), (False, True)))[:30]:
            rules = replace(Rules(), decks=decks, max_hands=hands, dealer_hits_soft_17=soft)
            chosen = {"values": [f"u1:rules:{encode(rules, rules, rules)}:0"], "admin": True}
            sent.create_task(discord.press(_HEAVY, "u1:rules:value:0", message=panel, **chosen))
            await asyncio.sleep(1 / _FLOOD_A_SECOND)
        start = time.perf_counter()
        await said(await discord.slash(_HEAVY + 1, "rules"), "house edge")
        print(f"  /rules was answered in {time.perf_counter() - start:.1f} s")


async def deleting(discord: Any) -> None:
    opened = await discord.slash(_HEAVY, "mydata")
    await discord.click(_HEAVY, "Delete…", message=opened.message)
    await said(opened, "cannot be undone")
    await discord.click(_HEAVY, "Delete my data", message=opened.message)
    await said(opened, "has been deleted")


def _balances() -> bytes:
    return b"user_id,balance\n" + b"".join(b"%d,5\n" % (_HEAVY + n) for n in range(WALLETS))


CASES: dict[str, Callable[[Any], Awaitable[None]]] = {
    "nothing": lambda _: asyncio.sleep(5),
    "brackets": importing(b"(" * 99_000),
    "headings": importing(b"," * 90_000),
    "lists": importing(b"[" + b"[]," * (33 * 2**20) + b"[]]"),
    "import": importing(_balances(), "Import preview"),
    "balances": exporting_balances,
    "stats": flooding("stats"),
    "leaderboard": flooding("leaderboard", board="profit"),
    "history": flooding("history"),
    "export": exporting,
    "rules": changing_rules,
    "delete": deleting,
}


def megabytes(rig: Rig) -> float:
    """The bot's memory, with that of any process that it has started."""
    bot, total = psutil.Process(rig.process.pid), 0
    for process in (bot, *bot.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


async def beside_play(rig: Rig, name: str) -> bool:
    """The stall is the slowest answer to a button that needs the event loop and nothing else."""
    stall, before = 0.0, megabytes(rig)
    peak, runs = before, list[Run]()
    probed = rig.channels[0]

    async def play() -> None:
        while not case.done():
            runs.append(await rig.at_rate(_CLICKS_A_SECOND, 1))

    start, case = time.perf_counter(), asyncio.ensure_future(CASES[name](rig.discord))
    playing = asyncio.create_task(play())
    while not case.done():
        asked = await rig.discord.press(_PROBE, "u1:probe::0", probed)
        stall, peak = max(stall, asked.latency or 3), max(peak, megabytes(rig))
        await asyncio.sleep(0.02)
    seconds = time.perf_counter() - start
    await asyncio.gather(case, playing)
    lost = sum(run.refused + run.unanswered for run in runs)
    clicks = Run(latencies=[each for run in runs for each in run.latencies])
    print(
        f"{name}: {seconds:.1f} s; longest stall {stall * 1e3:.0f} ms; memory +{peak - before:.0f} "
        f"MB; {lost} of {len(clicks.latencies)} clicks refused, {clicks.latency()}"
    )
    return not lost and stall < _LONGEST_STALL and peak - before < _MOST_RISE_MB


async def measure(names: tuple[str, ...]) -> bool:
    async with rigged() as rig:
        await rig.add_channels(_TABLES)
        await rig.start("text")
        await rig.open_tables()
        await rig.flat_out(1)
        await rig.kill()
        await asyncio.to_thread(fill, rig)
        await rig.start("text")
        await rig.flat_out(2)
        await asyncio.sleep(3)  # for the redraws and the grading
        return all([await beside_play(rig, name) for name in names or CASES])


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
def main(names: tuple[str, ...]) -> None:
    if not asyncio.run(measure(names)):
        raise click.ClickException(
            "Someone else was refused, or a stall or the memory was too much."
        )


if __name__ == "__main__":
    main()
