"""Times clicks in one busy server, against the floor: python -m benchmarks.clicks [--runs N]

The real ``upcard run`` plays 100 tables of one player each, with rate limits off and every commit
synced, in turns with the floor. With pictures, only a click that is answered with one counts.

- Cold is the first six seconds of a new process, and warm is three turns of three seconds after
  that. In both, each table clicks as soon as it is answered.
- At half, clicks arrive at random for eight seconds, at half the warm rate.
- Chat is 1,000 messages a second in another channel.
- Overload offers one and a half times the top rate, across 2,000 tables.
"""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack

import click

from benchmarks.driver import Rig, Run, rigged
from bot.store.db.database import inspect_database
from bot.store.play import cursors
from tests.support.cluster import running_cluster

TABLES, COLD_SECONDS, WARM_SECONDS, TURNS = 100, 6, 5, 3
OVERLOAD_TABLES = 2_000
CHAT_A_SECOND = 1_000

Figures = dict[str, float]


async def grading_lag(rig: Rig) -> float:
    """The seconds until the coach has graded every round."""
    start = time.perf_counter()
    async with inspect_database(rig.location) as database:
        while await database.read(cursors.guilds_behind, "grades", database.shards):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return time.perf_counter() - start


async def ready(rig: Rig, look: str) -> None:
    await rig.add_channels(TABLES, TABLES)
    await rig.start(look)
    await rig.open_tables()
    await rig.flat_out(WARM_SECONDS)
    if look != "floor":
        await grading_lag(rig)


def rate(run: Run, look: str) -> float:
    """With pictures, only the clicks that were answered with one count."""
    return (run.pictures if look == "picture" else run.played) / run.seconds


async def cold(rig: Rig, floor: Rig, look: str) -> Figures:
    """A new database and a new process, between two turns of the floor."""
    await rig.add_channels(TABLES, TABLES)
    before = await floor.flat_out(2)
    await rig.start(look)
    start = time.perf_counter()
    await rig.open_tables()
    opened = time.perf_counter() - start
    run = await rig.flat_out(COLD_SECONDS)
    await grading_lag(rig)
    bare = (before.rate + (await floor.flat_out(2)).rate) / 2
    return {
        "Cold: seconds to open the tables": opened,
        "Cold: clicks a second": rate(run, look),
        "Cold: share of the floor": rate(run, look) / bare,
    }


async def alone_and_at_half(rig: Rig, top: float) -> tuple[Run, Run]:
    return await rig.flat_out(2, tables=1), await rig.at_rate(top / 2, 8)


async def warm(rig: Rig, floor: Rig, look: str) -> Figures:
    floors, runs, lags = [], [], []
    for _ in range(TURNS):  # short ones, so that a machine whose speed drifts slows both
        runs.append(await rig.flat_out(3))
        lags.append(await grading_lag(rig))
        floors.append((await floor.flat_out(1.5)).rate)
    top, bare = statistics.mean(rate(run, look) for run in runs), statistics.mean(floors)
    lone, half = await alone_and_at_half(rig, top)
    await grading_lag(rig)
    floor_lone, floor_half = await alone_and_at_half(floor, bare)
    cpu = sum(run.cpu_seconds for run in runs) / sum(run.played for run in runs)
    return {
        "Warm: clicks a second": top,
        "Warm: share of the floor": top / bare,
        "Warm: the floor's clicks a second": bare,
        "Warm: ms of CPU a click": cpu * 1e3,
        "Warm: seconds to grade 3 s of that": statistics.mean(lags),
        "Alone: median ms": lone.median * 1e3,
        "Alone: requests a click": lone.requests / lone.played,
        "At half: median ms": half.median * 1e3,
        "At half: 99th percentile ms": half.tail * 1e3,
        "At half: that over a lone click": half.tail / lone.median,
        "At half: the floor's 99th percentile ms": floor_half.tail * 1e3,
        "At half: that over its lone click": floor_half.tail / floor_lone.median,
    }


async def beside_chat(rig: Rig, floor: Rig, look: str) -> Figures:
    """The floor parses each message into discord.py's objects, and does nothing with it."""
    figures = {}
    for name, each in (("a message", rig), ("the floor's message", floor)):
        said = await each.chatting(CHAT_A_SECOND, asyncio.sleep(2))
        figures[f"Chat: ms of CPU for {name}"] = said.cpu_seconds / said.messages * 1e3
    quiet = await rig.flat_out(3)
    await grading_lag(rig)
    playing = asyncio.create_task(rig.flat_out(3))
    await rig.chatting(CHAT_A_SECOND, playing)
    return figures | {
        "Chat: share of the quiet rate": rate(await playing, look) / rate(quiet, look)
    }


async def overloaded(rig: Rig, offered: float) -> Figures:
    await rig.add_channels(OVERLOAD_TABLES - TABLES, TABLES)  # so that few clicks are second ones
    await rig.open_tables()
    run = await rig.at_rate(offered, 10)
    clicks = run.played + run.refused + run.unanswered
    return {
        "Overload: offered a second": clicks / 10,
        "Overload: unanswered": run.unanswered,
        "Overload: slowest answer, seconds": max(run.latencies),
        "Overload: share played": run.played / clicks,
        "Overload: share with a picture": run.pictures / clicks,
    }


async def measure(look: str, floor: Rig, environment: dict[str, str], overload: bool) -> Figures:
    async with rigged(environment) as rig:
        figures = await cold(rig, floor, look)
        figures |= await warm(rig, floor, look)
        figures |= await beside_chat(rig, floor, look)
        if overload:
            figures |= await overloaded(rig, 1.5 * figures["Warm: clicks a second"])
    return figures


async def compare(looks: tuple[str, ...], urls: list[str | None], overload: bool) -> None:
    found: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    async with rigged() as floor:
        await ready(floor, "floor")
        for number, url in enumerate(urls):
            look = looks[number % len(looks)]
            environment = {"UPCARD_DATABASE": url} if url else {}
            for name, figure in (await measure(look, floor, environment, overload)).items():
                found[look, name].append(figure)
    for (look, name), figures in found.items():
        each = " ".join(f"{figure:.3g}" for figure in figures)
        print(f"{look:8}{name:42}{statistics.median(figures):8.3f}   ({each})")


@click.command()
@click.option("--runs", default=5, help="Each figure is their median.")
@click.option("--look", "looks", multiple=True, type=click.Choice(["text", "picture"]))
@click.option("--overload", is_flag=True, help="Also offer more clicks than can be played.")
@click.option("--postgres", is_flag=True, help="Start a PostgreSQL, and store the tables there.")
def main(runs: int, looks: tuple[str, ...], overload: bool, postgres: bool) -> None:
    looks = looks or ("text", "picture")
    with ExitStack() as stack:
        cluster = stack.enter_context(running_cluster(durable=True)) if postgres else None
        urls = [cluster.new_url() if cluster else None for _ in range(runs * len(looks))]
        asyncio.run(compare(looks, urls, overload))


if __name__ == "__main__":
    main()
