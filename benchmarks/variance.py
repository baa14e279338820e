"""Measures how widely results spread, for /verify's range: python -m benchmarks.variance"""

import random
import statistics

from blackjack import Action, Round, Rules, Shoe
from blackjack.coach.advice import advise, position_of
from blackjack.view import view

ROUNDS = 100_000


def main() -> None:
    chance, rules = random.Random(1), Rules()
    first, second = [], []
    for _ in range(ROUNDS):
        state = Round.deal(rules, [1, 1], Shoe.shuffled(rules.decks, chance.randbytes(32), []))
        while not state.over:
            seat = state.waiting_for[0]
            best = advise(position_of(view(state, seat), seat)).best() if state.turn else None
            state = state.play(seat, best or Action.DECLINE)
        first.append((state.net_cents(0) or 0) / 100)
        second.append((state.net_cents(1) or 0) / 100)
    print(f"Variance of a seat: {statistics.variance(first + second):.2f}")
    print(f"Covariance of two seats: {statistics.covariance(first, second):.2f}")


if __name__ == "__main__":
    main()
