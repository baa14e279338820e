"""Times clicks in turns with other checkouts: python -m benchmarks.turns FOLDER... [--look picture]

All run at once, each at 100 tables, but only one is clicked at a time. So a machine whose speed
drifts slows them all alike.
"""

import asyncio
import statistics
from contextlib import AsyncExitStack
from pathlib import Path

import click

from benchmarks.clicks import TABLES, WARM_SECONDS
from benchmarks.driver import Rig, Run, rigged

_REST_SECONDS = 1.5  # for the coach to grade the last turn's rounds


async def compare(folders: list[Path], look: str, turns: int, seconds: float) -> None:
    async with AsyncExitStack() as stack:
        rigs: list[Rig] = []
        for folder in folders:
            rigs.append(rig := await stack.enter_async_context(rigged({"PYTHONPATH": str(folder)})))
            await rig.add_channels(TABLES, TABLES)
            await rig.start(look)
            await rig.open_tables()
            await rig.flat_out(WARM_SECONDS)
        busy: dict[Rig, list[Run]] = {rig: [] for rig in rigs}
        lone: dict[Rig, list[Run]] = {rig: [] for rig in rigs}
        for _ in range(turns):
            for rig in rigs:
                await asyncio.sleep(_REST_SECONDS)
                lone[rig].append(await rig.flat_out(seconds / 3, tables=1))
                busy[rig].append(await rig.flat_out(seconds))
        first = statistics.mean(run.rate for run in busy[rigs[0]])
        for folder, rig in zip(folders, rigs, strict=True):
            rate = statistics.mean(run.rate for run in busy[rig])
            alone = Run(latencies=[each for run in lone[rig] for each in run.latencies])
            print(
                f"{folder}: {rate:.0f} a second, {rate / first:.2f} of the first; "
                f"{_cpu(busy[rig])} of CPU each; {rig.megabytes():.0f} MB\n"
                f"  alone: {alone.latency()}; {_cpu(lone[rig])} of CPU each"
            )


def _cpu(runs: list[Run]) -> str:
    return f"{sum(r.cpu_seconds for r in runs) / sum(r.played for r in runs) * 1e3:.2f} ms"


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--look", default="text", type=click.Choice(["text", "picture"]))
@click.option("--turns", default=10)
@click.option("--seconds", default=3.0, help="The length of a turn.")
def main(folders: tuple[Path, ...], look: str, turns: int, seconds: float) -> None:
    asyncio.run(compare([folder.resolve() for folder in folders], look, turns, seconds))


if __name__ == "__main__":
    main()
