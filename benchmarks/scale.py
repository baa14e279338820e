"""What grows and what does not: python -m benchmarks.scale tables|memory|history

- tables: memory with 10,000 open, each in its own server, and the time to play again after a kill.
- memory: memory and disk over 100,000 rounds at 100 tables.
- history: clicks beside a million stored rounds, in turns with a new database.
"""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

import click

from benchmarks.clicks import grading_lag, ready
from benchmarks.driver import ALL_GRADED, Rig, Run, rigged

TABLES, ROUNDS, STORED = 10_000, 100_000, 1_000_000
_WATCH_SECONDS = 30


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
@click.argument("what", type=click.Choice(["tables", "memory", "history"]))
def main(what: str) -> None:
    asyncio.run({"tables": tables, "memory": memory, "history": history}[what]())


if __name__ == "__main__":
    main()
