"""Times clicks against the floor: python -m benchmarks.clicks [--seconds N] [--postgres]"""

import asyncio
import statistics
import time
from contextlib import ExitStack

import click
from sqlalchemy import func, select

from benchmarks.driver import Rig, Run, rigged
from bot.store.db import schema
from bot.store.db.database import inspect_database
from tests.support.cluster import running_cluster

TABLES, WARM_SECONDS, TURNS = 100, 10, 10
OVERLOAD_TABLES = 2_000


async def grading_lag(rig: Rig) -> float:
    """The seconds until the coach has graded every round."""
    start, waiting = time.perf_counter(), select(func.count()).select_from(schema.ungraded)
    async with inspect_database(rig.location) as database:
        while await database.read(lambda c: c.scalar(waiting)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return time.perf_counter() - start


def share(part: int, run: Run) -> str:
    return f"{part / (run.played + run.refused + run.unanswered):.0%}"


async def ready(rig: Rig, look: str) -> None:
    await rig.add_channels(TABLES)
    await rig.start(look)
    await rig.open_tables()
    await rig.flat_out(WARM_SECONDS)
    if look != "floor":
        await grading_lag(rig)


async def measure(look: str, floor: Rig, seconds: float, environment: dict[str, str]) -> None:
    async with rigged(environment) as rig:
        await ready(rig, look)
        print(f"\n{look}")
        floors, rates, runs, lags = [], [], [], []
        # In short turns, so that a machine whose speed drifts slows both.
        for _ in range(TURNS):
            floors.append((await floor.flat_out(seconds / 6)).rate)
            runs.append(run := await rig.flat_out(seconds / 3))
            lags.append(await grading_lag(rig))
            rates.append((run.pictures if look == "picture" else run.played) / run.seconds)
        top, bare = statistics.mean(rates), statistics.mean(floors)
        cpu = sum(run.cpu_seconds for run in runs) / sum(run.played for run in runs)
        every = Run(latencies=[each for run in runs for each in run.latencies])
        print(
            f"  flat out: {top:.0f} a second ({min(rates):.0f} to {max(rates):.0f}), "
            f"floor {bare:.0f} ({min(floors):.0f} to {max(floors):.0f}), ratio {top / bare:.2f}\n"
            f"    {cpu * 1e3:.2f} ms of CPU each; {every.latency()}; graded {max(lags):.1f} s later"
        )
        lone = await rig.flat_out(seconds / 3, tables=1)
        print(f"  alone: {lone.latency()}; {lone.requests / lone.played:.3f} requests a click")
        half = await rig.at_rate(top / 2, 2 * seconds)
        lag = await grading_lag(rig)
        print(f"  at half: {half.latency()}; graded {lag:.1f} s later")
        await rig.add_channels(OVERLOAD_TABLES - TABLES)  # so that few clicks are second ones
        await rig.open_tables()
        over = await rig.at_rate(top * (3 if look == "picture" else 1.5), seconds)
        offered = (len(over.latencies) + over.unanswered) / seconds
        print(
            f"  offered {offered:.0f} a second: {over.latency()}; {over.unanswered} unanswered; "
            f"{share(over.played, over)} played, {share(over.pictures, over)} with a picture"
        )


async def compare(seconds: float, environments: dict[str, dict[str, str]]) -> None:
    async with rigged() as floor:
        await ready(floor, "floor")
        print(f"floor, alone: {(await floor.flat_out(seconds / 3, tables=1)).latency()}")
        for look, environment in environments.items():
            await measure(look, floor, seconds, environment)


@click.command()
@click.option("--seconds", default=12.0, help="Scales the length of each measurement.")
@click.option("--postgres", is_flag=True, help="Start a PostgreSQL, and store the tables there.")
def main(seconds: float, postgres: bool) -> None:
    with ExitStack() as stack:
        environments: dict[str, dict[str, str]] = {"text": {}, "picture": {}}
        if postgres:
            cluster = stack.enter_context(running_cluster(durable=True))
            environments = {look: {"UPCARD_DATABASE": cluster.new_url()} for look in environments}
        asyncio.run(compare(seconds, environments))


if __name__ == "__main__":
    main()
