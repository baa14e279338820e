"""Measures how many rounds each challenge takes: python -m benchmarks.challenges

A lone player follows the chart of /strategy, and so makes the few mistakes that the chart does.
Each round is dealt from a fresh shoe. A challenge that needs company takes one round with it.
"""

import random
import statistics

from blackjack import Action, Round, Rules, Shoe
from blackjack.coach.review import review_steps
from blackjack.coach.strategy import UP_CARDS, Row, row_of, strategy
from blackjack.record import Step
from blackjack.rules import PRESETS
from bot.features.rewards import counting
from bot.features.rewards.challenges import KINDS, Challenge
from bot.features.rewards.counting import Count, Counts, Deed
from bot.store.play.notes import Notes
from bot.tables.settings import TableSettings

DAYS, ROUNDS = 1_000, 40  # a challenge that a day's rounds do not finish counts as one more


def by_the_chart(state: Round) -> Action:
    if state.turn is None:
        return Action.DECLINE
    hand, legal = state.seats[0].hands[state.turn.hand], state.legal_actions(0)
    row = Row("soft" if hand.total.soft else "hard", hand.total.points)
    if Action.SPLIT in legal:
        row = row_of(*(card.points for card in hand.cards))
    line = strategy(state.rules).chart.get(row)
    usual = Action.HIT if hand.total.points < 17 else Action.STAND
    cell = line[UP_CARDS.index(state.dealer[0].points)] if line else ()
    return next(action for action in (*cell, usual, Action.STAND) if action in legal)


def one_round(rules: Rules, chance: random.Random) -> list[Deed]:
    steps = [Step(Round.deal(rules, [5], Shoe.shuffled(rules.decks, chance.randbytes(32), [])))]
    while not (state := steps[-1].round).over:
        action = by_the_chart(state)
        steps.append(Step(state.play(0, action), 0, action))
    return counting.deeds(state, 0, list(review_steps(steps, "")), Notes())


def medians(rules: Rules, days: int, chance: random.Random) -> dict[Challenge, float]:
    table = TableSettings(rules=rules)
    alone = (each for kind in KINDS for each in kind if each.of is not Count.WITH_COMPANY)
    taken: dict[Challenge, list[int]] = {each: [] for each in alone if each.possible(table)}
    for _ in range(days):
        counts: Counts = {}
        rounds = dict.fromkeys(taken, 1)
        for _ in range(ROUNDS):
            counting.add(counts, one_round(rules, chance))
            for each in taken:
                rounds[each] += not each.is_done(counts)
        for each, number in rounds.items():
            taken[each].append(number)
    return {each: statistics.median(numbers) for each, numbers in taken.items()}


def main() -> None:
    found = {name: medians(rules, DAYS, random.Random(1)) for name, rules in PRESETS.items()}
    print(f"{'Median rounds':24}" + "".join(f"{name:>12}" for name in found))
    for each in found["classic"]:
        figures = "".join(f"{preset.get(each, '-'):>12}" for preset in found.values())
        print(f"{f'{each.goal} {each.of}':24}{figures}")


if __name__ == "__main__":
    main()
