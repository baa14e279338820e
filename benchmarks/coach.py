"""Times the coach over dealt positions, and the house edge: python -m benchmarks.coach

Positions are dealt to three seats under ``classic``. The bot's caches are not used.
"""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import islice

import bot  # noqa: F401  (it sets NumPy up as the bot runs it)

# isort: split
from blackjack import Round, Shoe
from blackjack.coach.advice import Position, advise, position_of
from blackjack.coach.strategy import strategy
from blackjack.round import Phase
from blackjack.rules import PRESETS
from blackjack.view import view

POSITIONS = 10_000


def dealt() -> Iterator[Position]:
    """The turns of three seats that play their best. Insurance is too easy to count."""
    chance, rules = random.Random(1), PRESETS["classic"]
    while True:
        state = Round.deal(rules, [1] * 3, Shoe.shuffled(rules.decks, chance.randbytes(32), []))
        while not state.over:
            seat = state.waiting_for[0]
            position = position_of(view(state, seat), seat)
            if state.phase is Phase.TURNS:
                yield position
            state = state.play(seat, advise(position).best())


def main() -> None:
    for name, rules in PRESETS.items():
        start = time.perf_counter()
        edge = strategy(rules).house_edge
        print(f"{name}: a house edge of {edge:.3%} in {time.perf_counter() - start:.2f} s")
    times = []
    for position in list(islice(dealt(), POSITIONS)):
        start = time.perf_counter()
        advise(position)
        times.append((time.perf_counter() - start) * 1000)
    print(
        f"Advice: median {statistics.median(times):.2f} ms, 99th percentile "
        f"{statistics.quantiles(times, n=100)[98]:.1f} ms, slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    main()
