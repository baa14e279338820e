"""The soak: python -m tests.simulation --steps 1000000 [--seed N] [--postgres]"""

import argparse
import hashlib
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.simulation.world import Failed, simulate
from tests.support.cluster import running_cluster
from tests.support.databases import sharing_statements

STEPS_A_SEED = 4_000
_MEMORY = Path("/dev/shm")


@contextmanager
def empty_database(cluster):
    if cluster:
        location = cluster.new_location()
        yield location
        cluster.sql(f"DROP DATABASE {location.database} WITH (FORCE)")
    else:
        with tempfile.TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None) as folder:
            yield Path(folder, "upcard.db")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--steps", type=int, default=STEPS_A_SEED)
    parser.add_argument(
        "--seed", type=int, default=0, help=f"the first; the next follows {STEPS_A_SEED} steps on"
    )
    parser.add_argument("--postgres", action="store_true", help="on a scratch server of its own")
    options = parser.parse_args()
    counts, trace, began = Counter(), hashlib.sha256(), time.monotonic()
    with ExitStack() as stack, sharing_statements():
        cluster = stack.enter_context(running_cluster()) if options.postgres else None
        for seed, done in enumerate(range(0, options.steps, STEPS_A_SEED), options.seed):
            steps = min(STEPS_A_SEED, options.steps - done)
            try:
                with empty_database(cluster) as location:
                    world = simulate(location, seed, steps)
            except Failed as failure:
                traceback.print_exception(failure.__cause__)
                again = f"--seed {seed} --steps {steps}" + (
                    " --postgres" if options.postgres else ""
                )
                raise SystemExit(f"Failed at {failure}\nRepeat it with {again}") from None
            counts += world.counts
            trace.update(world.trace.digest())
            print(f"seed {seed} passed: {world.trace.hexdigest()[:16]}", flush=True)
    seconds = time.monotonic() - began
    for event, count in sorted(counts.items()):
        print(f"{count:>12,}  {event}")
    print(f"{options.steps:,} steps in {seconds:.0f} s, {options.steps / seconds:,.0f} a second")
    print(f"trace {trace.hexdigest()}")


if __name__ == "__main__":
    main()
