"""A player's hands, and what each is worth against the dealer's."""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.cards import Card, Total, is_natural, total
from blackjack.rules import Rules


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


@dataclass(frozen=True, slots=True)
class Hand:
    """One hand's cards and bet, and what has been done with it."""

    cards: tuple[Card, ...]
    bet_cents: int
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def natural(self) -> bool:
        return not self.split and is_natural(self.cards)

    @property
    def split_ace(self) -> bool:
        return self.split and self.cards[0].is_ace

    @property
    def finished(self) -> bool:
        return self.stood or self.doubled or self.surrendered or self.total.points >= 21

    @property
    def early_outcome(self) -> Outcome | None:
        """The outcome, if after the peek nothing that the dealer draws can change it."""
        if self.surrendered:
            return Outcome.SURRENDER
        if self.total.bust:
            return Outcome.BUST
        return Outcome.BLACKJACK if self.natural else None

    def outcome(self, dealer: tuple[Card, ...], rules: Rules) -> Outcome:
        """The outcome against the dealer's final cards."""
        if is_natural(dealer):
            return Outcome.PUSH if self.natural else Outcome.LOSE
        if early := self.early_outcome:
            return early
        theirs = total(dealer)
        if theirs.bust or self.total.points > theirs.points:
            return Outcome.WIN
        if self.total.points == theirs.points and not rules.ties_lose:
            return Outcome.PUSH
        return Outcome.LOSE

    def net_cents(self, outcome: Outcome, rules: Rules) -> int:
        match outcome:
            case Outcome.BLACKJACK:
                return rules.natural_win(self.bet_cents)
            case Outcome.WIN:
                return self.bet_cents
            case Outcome.PUSH:
                return 0
            case Outcome.SURRENDER:
                return -(self.bet_cents // 2)
            case Outcome.LOSE | Outcome.BUST:
                return -self.bet_cents


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's part in a round. ``insured`` is None until they are asked and answer."""

    bet_cents: int
    hands: tuple[Hand, ...]
    insured: bool | None = None

    @property
    def insurance_cents(self) -> int:
        return self.bet_cents // 2 if self.insured else 0

    @property
    def staked_cents(self) -> int:
        return sum(hand.bet_cents for hand in self.hands) + self.insurance_cents
