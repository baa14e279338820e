"""What grows and what does not: python -m benchmarks.scale tables|memory|history|small

- tables: memory with 10,000 open, each in its own server, and the time to play again after a kill.
- memory: memory and disk over 100,000 rounds at 100 tables.
- history: clicks beside a million stored rounds, in turns with a new database.
- small: what a small host must hold. Memory when idle; at 100 tables of one to seven players, with
  pictures, reveals and a daily backup; flat out; and beside imports. It is the resident memory of
  the bot and its child processes together, so a library that both load is counted twice. The
  figure without files leaves libraries out, since a host that is short of memory can drop them.
"""

import asyncio
import random
import sqlite3
import statistics
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import closing, suppress
from typing import Any

import click
import psutil

from benchmarks.clicks import grading_lag, ready
from benchmarks.driver import ALL_GRADED, Rig, Run, rigged
from benchmarks.importing import sheet
from tests.support.messages import buttons

TABLES, ROUNDS, STORED = 10_000, 100_000, 1_000_000
_WATCH_SECONDS = 30
BUSY_TABLES, BUSY_MINUTES = 100, 12
_MOVES = ("Deal", "Hit", "Stand", "Double", "Split", "No insurance")


async def tables() -> None:
    """Every table has cards on it, in play or settled, and a server to itself."""
    async with rigged() as rig:
        await rig.add_channels(TABLES)
        await rig.start("picture")
        await rig.open_tables()
        for first in range(0, TABLES, 50):
            await asyncio.gather(*(rig.click(c, Run()) for c in rig.channels[first : first + 50]))
        print(f"{TABLES:,} open tables: {rig.megabytes():.0f} MB")
        await rig.kill()
        in_play = {c for c in rig.channels if "Deal" not in rig.discord.buttons(c)}
        redrawn: list[tuple[float, int]] = []

        start, run = time.perf_counter(), Run()
        await rig.start("picture")
        await rig.click(rig.channels[-1], run)
        assert run.played == 1
        print(f"A click is played {time.perf_counter() - start:.1f} s after a restart")
        rig.discord.watchers.append(lambda place, _: redrawn.append((time.monotonic(), place.id)))
        await asyncio.sleep(_WATCH_SECONDS)
        busiest = max(sum(at <= other < at + 1 for other, _ in redrawn) for at, _ in redrawn)
        dealt = sum(channel in in_play for _, channel in redrawn)
        print(
            f"In {_WATCH_SECONDS} s: {len(redrawn)} redraws, at most {busiest} in a second, "
            f"{dealt} of rounds in play (of {len(in_play):,}); {rig.megabytes():.0f} MB"
        )


async def memory() -> None:
    async with rigged() as rig:
        await ready(rig, "text")
        rounds, step = 0, ROUNDS // 5
        for mark in range(0, ROUNDS + 1, step):
            while rounds < mark:
                rounds += (await rig.flat_out(2)).rounds
            print(f"{rounds:,} rounds: {rig.megabytes():.0f} MB")
        await grading_lag(rig)
        await rig.kill()
        with closing(_opened(rig)) as file:
            (stored,) = file.execute("SELECT count(*) FROM rounds").fetchone()
            (size,) = file.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()
        print(f"{size / stored:.0f} bytes of disk a round")


async def history() -> None:
    async with rigged() as new, rigged() as old:
        await ready(old, "text")
        await old.kill()
        _lengthen_history(old)
        await old.start("text")
        await old.flat_out(10)
        await grading_lag(old)
        await ready(new, "text")
        rigs = {"a new database": new, f"{STORED:,} rounds": old}
        runs: dict[str, list[tuple[Run, Run]]] = {name: [] for name in rigs}
        for _ in range(3):
            for name, rig in rigs.items():
                runs[name].append((await rig.flat_out(3, tables=1), await rig.flat_out(8)))
                await grading_lag(rig)
        for name, pairs in runs.items():
            alone = Run(latencies=[seconds for lone, _ in pairs for seconds in lone.latencies])
            rate = statistics.median(busy.rate for _, busy in pairs)
            print(f"With {name}: {rate:.0f} clicks a second; alone, {alone.latency()}")


async def small() -> None:
    async with rigged({"UPCARD_BACKUPS": "7"}) as rig:
        (rig.host.folder / ".env").write_text("UPCARD_REVEAL=true\n")  # reading one counts too
        await rig.add_channels(BUSY_TABLES)
        for which in ("a new database", "a restart"):
            await rig.kill()
            start = time.perf_counter()
            await rig.start("picture")
            await rig.host.log(rig.process).shows("Add Upcard")
            print(f"Connected in {time.perf_counter() - start:.1f} s, after {which}")
        await _peak(rig, "Idle", asyncio.sleep(10))

        await rig.discord.slash(7, "preferences", rig.channels[0])  # which loads every language
        drawn: Counter[str] = Counter()

        def count(channel: Any, message: dict[str, Any]) -> None:
            if message is channel.table and (items := message["components"][0].get("items")):
                drawn[items[0]["media"]["url"].rpartition(".")[2]] += 1

        rig.discord.watchers.append(count)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(_keep_busy(rig, channel)) for channel in rig.channels]
            for minute in range(1, BUSY_MINUTES + 1):
                await _peak(rig, f"{BUSY_TABLES} busy tables, minute {minute}", asyncio.sleep(60))
            print(f"They were shown {drawn['png']:,} stills and {drawn['gif']:,} reveals")
            assert drawn["gif"], "no reveal was drawn"
            assert "Backed up" in rig.host.log(rig.process).text, "no backup was made"
            for task in playing:
                task.cancel()

        rig.channels.clear()
        await rig.add_channels(BUSY_TABLES)
        await rig.open_tables()
        await _peak(rig, f"{BUSY_TABLES} more, flat out", rig.flat_out(30))
        for rows in (20_000, 100_000, 500_000):
            await _peak(rig, f"Then reading {rows:,} balances", _preview(rig, sheet(rows)))


async def _keep_busy(rig: Rig, channel: int) -> None:
    """Each of one to seven players presses any move, about every six seconds."""
    chance, discord = random.Random(channel), rig.discord
    users = [chance.randrange(10**17, 10**18) for _ in range(chance.randint(1, 7))]
    await asyncio.sleep(chance.uniform(0, 10))
    for user in users:
        bet = str(chance.randint(5, 50))
        await discord.slash(user, "blackjack", channel, bet=bet, pace="together")
    while True:
        for user in users:
            await asyncio.sleep(chance.expovariate(len(users) / 6))
            if moves := [label for label in discord.live(channel) if label in _MOVES]:
                await discord.click(user, chance.choice(moves), channel)


async def _preview(rig: Rig, file: bytes) -> None:
    channel = rig.channels[0]
    asked = await rig.discord.slash(7, "casino import", channel, admin=True, file=file)
    await rig.discord.until(lambda: "Import" in buttons(asked.message["components"]), channel, 300)


async def _peak(rig: Rig, name: str, work: Awaitable[object]) -> None:
    """Print the most memory that is in use during the work, looking every 20 ms."""
    bot, running = psutil.Process(rig.process.pid), asyncio.ensure_future(work)
    most = own = 0
    while not running.done():
        with suppress(psutil.NoSuchProcess):
            # A child that has yet to start its own program would show the bot's memory again.
            readers = [child for child in bot.children() if child.cmdline() != bot.cmdline()]
            used = [each.memory_info() for each in (bot, *readers)]
            most = max(most, sum(each.rss for each in used))
            own = max(own, sum(each.rss - getattr(each, "shared", 0) for each in used))
        await asyncio.sleep(0.02)
    running.result()
    print(f"{name}: at most {most / 1e6:.0f} MB, or {own / 1e6:.0f} without files", flush=True)


def _opened(rig: Rig) -> sqlite3.Connection:
    return sqlite3.connect(str(rig.location), isolation_level=None)


def _lengthen_history(rig: Rig) -> None:
    """Copies the rounds so far under new ids, for the same members. Only their bulk is real."""
    with closing(_opened(rig)) as file:
        file.executescript(
            """
            PRAGMA cache_size = -1000000;
            BEGIN;
            CREATE TEMP TABLE r AS SELECT * FROM rounds;
            CREATE TEMP TABLE l AS SELECT * FROM ledger;
            CREATE TEMP TABLE p AS SELECT * FROM plays;
            """
        )
        (each,) = file.execute("SELECT count(*) FROM r").fetchone()
        renamed = "substr(round_id, 5) || :salt"
        for copy in range(1, STORED // each + 1):
            for statement in (
                "INSERT INTO rounds (guild_id, round_id, ended, record, notes) "
                f"SELECT guild_id, {renamed}, ended, record, notes FROM r",
                "INSERT INTO ledger (guild_id, user_id, wallet, stake, house, grants, gifts,"
                " reason, channel_id, round_id, at) SELECT guild_id, user_id, wallet, stake, house,"
                f" grants, gifts, reason, channel_id, {renamed}, at FROM l",
                "INSERT INTO plays (guild_id, user_id, number, round_id, net, profit) "
                f"SELECT guild_id, user_id, number + :later, {renamed}, net, profit FROM p",
            ):
                file.execute(statement, {"salt": f"{copy:04x}", "later": copy * each})
        file.execute(ALL_GRADED)
        file.execute("COMMIT")


@click.command()
@click.argument("what", type=click.Choice(["tables", "memory", "history", "small"]))
def main(what: str) -> None:
    asyncio.run({"tables": tables, "memory": memory, "history": history, "small": small}[what]())


if __name__ == "__main__":
    main()
