"""Times clicks in turns with other checkouts: python -m benchmarks.turns FOLDER... [--look picture]

Each plays 100 tables, in many short turns, and is suspended between them. So a machine whose speed
drifts slows them all alike. With pictures, only a click that is answered with one counts.
"""

import asyncio
import statistics
from contextlib import AsyncExitStack
from pathlib import Path

import click
import psutil

from benchmarks.clicks import TABLES, WARM_SECONDS, rate
from benchmarks.driver import Rig, Run, rigged


async def compare(folders: list[Path], look: str, turns: int, seconds: float) -> None:
    async with AsyncExitStack() as stack:
        rigs: list[Rig] = []
        for folder in folders:
            rigs.append(rig := await stack.enter_async_context(rigged({"PYTHONPATH": str(folder)})))
            await rig.add_channels(TABLES, TABLES)
            await rig.start(look)
            await rig.open_tables()
            await rig.flat_out(WARM_SECONDS)
            psutil.Process(rig.process.pid).suspend()
        busy: dict[Rig, list[Run]] = {rig: [] for rig in rigs}
        lone: dict[Rig, list[Run]] = {rig: [] for rig in rigs}
        for _ in range(turns):
            for rig in rigs:
                psutil.Process(rig.process.pid).resume()
                busy[rig].append(await rig.flat_out(seconds))
                lone[rig].append(await rig.flat_out(seconds / 10, tables=1))
                psutil.Process(rig.process.pid).suspend()
        first = [rate(run, look) for run in busy[rigs[0]]]
        for folder, rig in zip(folders, rigs, strict=True):
            rates = [rate(run, look) for run in busy[rig]]
            gaps = [own - other for own, other in zip(rates, first, strict=True)]
            error = statistics.stdev(gaps) * turns**0.5 / sum(first)  # the standard error
            alone = Run(latencies=[each for run in lone[rig] for each in run.latencies])
            print(
                f"{folder}: {statistics.mean(rates):.0f} a second, "
                f"{sum(rates) / sum(first):.2f} ± {error:.2f} of the first; "
                f"{_cpu(busy[rig])} of CPU each; {rig.megabytes():.0f} MB\n"
                f"  alone: {alone.latency()}; {_cpu(lone[rig])} of CPU each"
            )


def _cpu(runs: list[Run]) -> str:
    return f"{sum(r.cpu_seconds for r in runs) / sum(r.played for r in runs) * 1e3:.2f} ms"


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--look", default="text", type=click.Choice(["text", "picture"]))
@click.option("--turns", default=60, type=click.IntRange(2))
@click.option("--seconds", default=0.5, help="The length of a turn.")
def main(folders: tuple[Path, ...], look: str, turns: int, seconds: float) -> None:
    asyncio.run(compare([folder.resolve() for folder in folders], look, turns, seconds))


if __name__ == "__main__":
    main()
