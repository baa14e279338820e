"""Measures the rule against counting: python -m benchmarks.counting counters|players|estimate

Rounds go through the tables' own betting and dealing, on ``vegas`` at the default limits.
Earnings are expected values, so luck is no part of them.

- counters: each knows the table's estimate of the edge, plays perfectly, and never runs out of
  chips. The figure is what it expects to win in a day's first hour.
- players: each plays 100 rounds a day alone, joins shoes at a random depth, and bets from half to
  four times their usual bet. The figure is how often they meet an early shuffle.
- estimate: compares the table's estimate with the coach's exact edge, on shoes of random depth.
"""

import math
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from unittest.mock import patch

from benchmarks.exact_edge import exact_edge
from blackjack import Action
from blackjack.cards import DECK, format_cards
from blackjack.money import CHIP
from blackjack.rules import PRESETS
from bot.store.chips import limits
from bot.store.chips.allowances import Allowance
from bot.store.chips.wallets import Wallet
from bot.store.guilds.settings import Guild, GuildSettings
from bot.tables import betting, dealing, shoe_edge
from bot.tables.draft import Draft, new_table
from bot.tables.settings import TableSettings

RULES = PRESETS["vegas"]
SETTINGS = TableSettings(rules=RULES)
GUILD = Guild(1, GuildSettings(), 0)
COUNTER_ROUNDS = 1_200  # in an hour: three seconds each, with no time lost on a new thread
COUNTER_HOURS = 2
DAY_ROUNDS = 100  # an ordinary player's, in a day
EXACT_SHOES = 60
MEMBER, FRIEND = 1, 2


class Day:
    """A table, and its players' allowances for one day. Wallets never run out."""

    def __init__(self, *, capped: bool = True) -> None:
        self.capped = capped
        self.gained: dict[int, int] = {}
        self.early_shuffles = 0
        self.open_table()

    def open_table(self) -> None:
        self.table = new_table(GUILD.id, 1, SETTINGS)

    def edge(self, seats: int = 1) -> float:
        return shoe_edge.estimate(RULES, self.table.shoe.dealt, seats)

    def room(self, user_id: int) -> int:
        used = Allowance(day=GUILD.day, expected_gain=self.gained.get(user_id, 0))
        return limits.room_to_gain(GUILD, used)

    def play(self, bets: dict[int, int]) -> None:
        """One round. The moves are rough, since they only decide how many cards come out."""
        draft = Draft(self.table, 0, SETTINGS)
        if self.capped:
            draft.room_to_gain = {user_id: self.room(user_id) for user_id in bets}
        for player in self.table.players:
            if player.user_id not in bets:
                betting.leave(draft, _wallet(player.user_id))
        for user_id, bet in bets.items():
            betting.join(draft, _wallet(user_id), str(bet))
        for user_id in bets:
            betting.ready(draft, _wallet(user_id), self.table.round_id, user_id)
        while play := draft.table.in_play:
            seat, action = play.round.waiting_for[0], Action.DECLINE
            if turn := play.round.turn:
                hard = sum(card.points for card in play.round.seats[seat].hands[turn.hand].cards)
                stands_on = 12 if 2 <= play.round.dealer[0].points <= 6 else 17
                action = Action.HIT if hard < stands_on else Action.STAND
            who = _wallet(play.members[seat].user_id)
            dealing.act(draft, who, self.table.round_id, draft.table.decision, action)
        for user_id, gain in draft.expected_gains.items():
            self.gained[user_id] = self.gained.get(user_id, 0) + gain
        self.table = draft.table
        self.early_shuffles += bool(self.table.play and self.table.play.shuffled_early)


def _wallet(user_id: int) -> Wallet:
    return Wallet(user_id, str(user_id), 10**12, 10**12)


def best_bet(day: Day, seats: int = 1) -> int:
    """The most that a good shoe takes without a shuffle, or else the minimum."""
    if (edge := day.edge(seats)) <= 0:
        return SETTINGS.min_bet
    most = int(day.room(MEMBER) / edge / CHIP) if day.capped else SETTINGS.max_bet
    return max(SETTINGS.min_bet, min(SETTINGS.max_bet, most))


def spreads(day: Day) -> None:
    day.play({MEMBER: best_bet(day)})


def sits_out(day: Day) -> None:
    """A friend keeps the cards coming, and the friend's losses are not counted."""
    mine = {MEMBER: best_bet(day, 2)} if day.edge(2) > 0 else {}
    day.play({FRIEND: SETTINGS.min_bet} | mine)


def opens_threads(day: Day) -> None:
    if day.edge() < shoe_edge.estimate(RULES, "", 1):
        day.open_table()
    spreads(day)


def opens_threads_at_the_maximum(day: Day) -> None:
    if day.edge() < shoe_edge.estimate(RULES, "", 1):
        day.open_table()
    day.play({MEMBER: SETTINGS.max_bet})


COUNTERS = (spreads, sits_out, opens_threads, opens_threads_at_the_maximum)


def hour(counter: Callable[[Day], None], *, capped: bool, rounds: int = COUNTER_ROUNDS) -> float:
    """The chips that a counter can expect from the first hour of a day."""
    day = Day(capped=capped)
    for _ in range(rounds):
        counter(day)
    return day.gained.get(MEMBER, 0) / CHIP


def counters(chance: random.Random) -> None:
    print(f"Chips in {COUNTER_ROUNDS:,} rounds. The daily bonus is {GUILD.settings.daily_chips}.")
    for counter in COUNTERS:
        hours = ", ".join(f"{hour(counter, capped=True):,.0f}" for _ in range(COUNTER_HOURS))
        print(f"{counter.__name__}: {hours}; with no rule, {hour(counter, capped=False):,.0f}")


def ordinary_day(usual: int, chance: random.Random) -> int:
    """The early shuffles of someone who joins shoes midway, varies their bet, and leaves."""
    day = Day()
    for number in range(DAY_ROUNDS):
        if not number or chance.random() < 1 / 20:
            day.open_table()
            dealt = _some_cards(chance)
            shoe = replace(day.table.shoe, number=1 + bool(dealt), dealt=dealt)
            day.table = replace(day.table, shoe=shoe)
        day.play({MEMBER: int(usual * chance.choice((0.5, 1, 1, 1, 2, 4)))})
    return day.early_shuffles


def players(chance: random.Random) -> None:
    for usual, days in ((25, 30), (100, 60), (500, 30), (2_500, 30)):
        early = [ordinary_day(usual, chance) for _ in range(days)]
        error = statistics.stdev(early) / math.sqrt(days)
        print(
            f"Bets of {usual // 2:,} to {usual * 4:,}: an early shuffle in "
            f"{statistics.mean(early) / DAY_ROUNDS:.2%} ± {error / DAY_ROUNDS:.2%} of "
            f"{days * DAY_ROUNDS:,} rounds, and on {sum(map(bool, early))} of {days} days"
        )


def _some_cards(chance: random.Random) -> str:
    shoe = list(DECK) * RULES.decks
    return format_cards(chance.sample(shoe, chance.randrange(int(len(shoe) * RULES.penetration))))


def _seat_margins(chance: random.Random, out: int) -> Iterator[float]:
    """What a full table's margin has to spare over knowing its 18 other cards before the deal."""
    shoe = list(DECK) * RULES.decks
    chance.shuffle(shoe)
    dealt, rest = shoe[:out], shoe[out:]
    for _ in range(150):
        chance.shuffle(rest)
        # Every card is in three of these groups, which cancels most of the luck.
        groups = ((rest * 18)[n * 18 : n * 18 + 18] for n in range(len(rest) // 6))
        known = (shoe_edge.estimate(RULES, format_cards(dealt + group)) for group in groups)
        yield shoe_edge.estimate(RULES, format_cards(dealt), 7) - statistics.mean(known)


def estimate(chance: random.Random) -> None:
    excess = [
        shoe_edge.estimate(RULES, dealt) - exact_edge(RULES, shoe_edge.cards_left(RULES, dealt))
        for dealt in (_some_cards(chance) for _ in range(EXACT_SHOES))
    ]
    print(
        f"The estimate less the exact edge, over {EXACT_SHOES} shoes: least {min(excess):.3%}, "
        f"mean {statistics.mean(excess):.3%}, most {max(excess):.3%}"
    )
    spare = list(_seat_margins(chance, 222))
    error = statistics.stdev(spare) / math.sqrt(len(spare))
    print(f"To spare with seven seats and 90 cards: {statistics.mean(spare):.3%} ± {error:.3%}")


def main() -> None:
    parts = {part.__name__: part for part in (counters, players, estimate)}
    if len(sys.argv) != 2 or sys.argv[1] not in parts:
        sys.exit(f"Name one of: {', '.join(parts)}")
    chance = random.Random(1)
    with patch("secrets.token_bytes", chance.randbytes):
        parts[sys.argv[1]](chance)


if __name__ == "__main__":
    main()
