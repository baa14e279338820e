"""Every transition of a round.

A round is frozen, and each action gives a new one:

    deal -> INSURANCE (only under an ace) -> peek -> TURNS -> dealer -> OVER

After an action the round runs on by itself to the next decision, so a round that is not over is
always waiting for a player. ``objection`` is the one validator behind both "may I?" and "do it".

Seats play in turns or, in a round dealt ``together``, all at once. Nothing else differs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from reprlib import repr as brief
from typing import NamedTuple

from blackjack.actions import INSURANCE_ANSWERS, Action, Objection
from blackjack.cards import Card, is_natural, total
from blackjack.errors import BadField, IllegalAction
from blackjack.hands import Hand, Outcome, Seat
from blackjack.money import CHIP, MAX_BET_CHIPS
from blackjack.rules import Rules
from blackjack.shoe import Shoe

MAX_SEATS = 7
_ACTIONS = tuple(Action)
_HALF_BETS = {Action.DOUBLE: 2, Action.SPLIT: 2, Action.INSURE: 1}


class Phase(StrEnum):
    """The stage that a round is at."""

    INSURANCE = "insurance"
    TURNS = "turns"
    OVER = "over"


class Turn(NamedTuple):
    """The seat, and which of its hands, that is to move."""

    seat: int
    hand: int


@dataclass(frozen=True, slots=True)
class Round:
    """One round, frozen. Each move gives a new one."""

    rules: Rules
    phase: Phase
    seats: tuple[Seat, ...] = field(repr=False)
    dealer: tuple[Card, ...] = field(repr=False)
    drawn: tuple[Card, ...] = field(repr=False)  # in the order they left the shoe
    shoe: Shoe = field(repr=False)
    moves: tuple[Action, ...] = ()  # the turns' decisions; insurance is kept on the seats
    together: bool = False
    movers: tuple[int, ...] = ()  # together, the seat that made each of the moves

    @staticmethod
    def deal(rules: Rules, bets: Sequence[int], shoe: Shoe, together: bool = False) -> "Round":
        """Start a round. Bets are whole chips, in seat order."""
        _check_bets(bets)
        count = len(bets)
        cards = []
        for _ in range(2 * count + 2):
            card, shoe = shoe.draw()
            cards.append(card)
        seats = tuple(
            Seat(bet * CHIP, (Hand((cards[n], cards[count + 1 + n]), bet * CHIP),))
            for n, bet in enumerate(bets)
        )
        dealer = (cards[count], cards[-1])
        dealt = Round(rules, Phase.INSURANCE, seats, dealer, tuple(cards), shoe, together=together)
        return dealt if cards[count].is_ace else dealt._peek()

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def turn(self) -> Turn | None:
        """Whose turn it is. When seats play together it is nobody's alone: see ``turn_of``."""
        return None if self.together else next(iter(self._turns()), None)

    def turn_of(self, seat: int) -> Turn | None:
        """The hand that this seat may play now."""
        for turn in self._turns():
            if turn.seat == seat:
                return turn
        return None

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that owe a decision: several during insurance or together, or else one."""
        if self.phase is Phase.INSURANCE:
            return tuple(s for s, seat in enumerate(self.seats) if seat.insured is None)
        return tuple([turn.seat for turn in self._turns()])

    def legal_actions(self, seat: int) -> tuple[Action, ...]:
        if seat not in self.waiting_for:
            return ()
        turn = self.turn_of(seat)
        return tuple([action for action in _ACTIONS if not self._objection(seat, action, turn)])

    def objection(self, seat: int, action: Action) -> Objection | None:
        return self._objection(seat, action, self.turn_of(seat))

    def _turns(self) -> list[Turn]:
        """The first hand that is still to be played or, together, each seat's first."""
        turns: list[Turn] = []
        for s, seat in enumerate(self.seats if self.phase is Phase.TURNS else ()):
            for h, hand in enumerate(seat.hands):
                if not hand.finished:
                    turns.append(Turn(s, h))
                    break
            if turns and not self.together:
                break
        return turns

    def _objection(self, seat: int, action: Action, turn: Turn | None) -> Objection | None:
        if self.over:
            return Objection.ROUND_OVER
        if not 0 <= seat < len(self.seats):
            return Objection.NO_SUCH_SEAT
        if self.phase is Phase.INSURANCE:
            if action not in INSURANCE_ANSWERS:
                return Objection.INSURANCE_FIRST
            return None if self.seats[seat].insured is None else Objection.ALREADY_ANSWERED
        if action in INSURANCE_ANSWERS:
            return Objection.NO_INSURANCE
        if turn is None:
            return Objection.SEAT_FINISHED if self.together else Objection.OUT_OF_TURN
        return self._hand_objection(turn, action)

    def cost_cents(self, seat: int, action: Action) -> int:
        """The further stake that an action needs."""
        bet = self.seats[seat].bet_cents
        return bet * _HALF_BETS.get(action, 0) // 2

    def play(self, seat: int, action: Action) -> "Round":
        action = parse_action(action)
        if objection := self.objection(seat, action):
            raise IllegalAction(action, objection)
        if turn := self.turn_of(seat):
            movers = (*self.movers, seat) if self.together else ()
            moved = replace(self._move(turn, action), moves=(*self.moves, action), movers=movers)
            return moved._run_on(seat)
        answered = self._with_seat(seat, replace(self.seats[seat], insured=action is Action.INSURE))
        return answered if answered.waiting_for else answered._peek()

    def outcome(self, hand: Hand) -> Outcome | None:
        if self.over:
            return hand.outcome(self.dealer, self.rules)
        return hand.early_outcome if self.phase is Phase.TURNS else None

    def insurance_net_cents(self, seat: int) -> int | None:
        if self.phase is Phase.INSURANCE:
            return None
        return self.seats[seat].insurance_cents * (2 if is_natural(self.dealer) else -1)

    def net_cents(self, seat: int) -> int | None:
        """A seat's result, insurance included, as soon as nothing can change it."""
        hands = self.seats[seat].hands
        net = self.insurance_net_cents(seat)
        if net is None or not all(map(self.outcome, hands)):
            return None
        for hand in hands:
            net += hand.net_cents(hand.outcome(self.dealer, self.rules), self.rules)
        return net

    def with_hands(self, turn: Turn, *new: Hand) -> "Round":
        """This round with one hand replaced."""
        seat = self.seats[turn.seat]
        hands = (*seat.hands[: turn.hand], *new, *seat.hands[turn.hand + 1 :])
        return self._with_seat(turn.seat, replace(seat, hands=hands))

    def hand(self, turn: Turn) -> Hand:
        return self.seats[turn.seat].hands[turn.hand]

    def _hand_objection(self, turn: Turn, action: Action) -> Objection | None:
        hand, rules = self.hand(turn), self.rules
        if action is Action.STAND:
            return None
        if action is Action.HIT:
            one_card = hand.split_ace and rules.split_aces == "one_card"
            return Objection.SPLIT_ACES if one_card else None
        if action is Action.SURRENDER and not rules.late_surrender:
            return Objection.NO_SURRENDER
        if len(hand.cards) != 2:
            return Objection.NOT_TWO_CARDS
        if action is Action.SPLIT:
            first, second = hand.cards
            if first.points != second.points:
                return Objection.NOT_A_PAIR
            most = rules.max_hands_aces if first.is_ace else rules.max_hands
            return Objection.TOO_MANY_HANDS if len(self.seats[turn.seat].hands) >= most else None
        if hand.split_ace and rules.split_aces != "free":
            return Objection.SPLIT_ACES
        doubling = action is Action.DOUBLE
        after_split = rules.double_after_split if doubling else rules.surrender_after_split
        return Objection.AFTER_SPLIT if hand.split and not after_split else None

    def _move(self, turn: Turn, action: Action) -> "Round":
        hand = self.hand(turn)
        match action:
            case Action.HIT:
                return self._deal_to(turn, hand)
            case Action.DOUBLE:
                doubled = replace(hand, bet_cents=2 * hand.bet_cents, doubled=True)
                return self._deal_to(turn, doubled)
            case Action.SPLIT:
                halves = (Hand((card,), hand.bet_cents, split=True) for card in hand.cards)
                return self.with_hands(turn, *halves)
            case Action.SURRENDER:
                return self.with_hands(turn, replace(hand, surrendered=True))
            case _:
                return self.with_hands(turn, replace(hand, stood=True))

    def _peek(self) -> "Round":
        if is_natural(self.dealer):
            return replace(self, phase=Phase.OVER)
        return replace(self, phase=Phase.TURNS)._run_on(0)

    def _run_on(self, seat: int) -> "Round":
        """Do everything that needs no decision. Only the seat that has moved can have any."""
        state = self
        while turn := state.turn_of(seat):
            hand = state.hand(turn)
            if len(hand.cards) == 1:
                state = state._deal_to(turn, hand)
            elif all(state._hand_objection(turn, act) for act in (Action.HIT, Action.SPLIT)):
                state = state._move(turn, Action.STAND)  # a split ace that has had its one card
            else:
                return state
        return state if state.waiting_for else state._play_dealer()

    def _play_dealer(self) -> "Round":
        dealer, shoe = self.dealer, self.shoe
        standing = any(not hand.early_outcome for seat in self.seats for hand in seat.hands)
        while standing and _dealer_draws(dealer, self.rules):
            card, shoe = shoe.draw()
            dealer = (*dealer, card)
        drawn = self.drawn + dealer[2:]
        return replace(self, phase=Phase.OVER, dealer=dealer, drawn=drawn, shoe=shoe)

    def _deal_to(self, turn: Turn, hand: Hand) -> "Round":
        card, shoe = self.shoe.draw()
        dealt = self.with_hands(turn, replace(hand, cards=(*hand.cards, card)))
        return replace(dealt, drawn=(*self.drawn, card), shoe=shoe)

    def _with_seat(self, index: int, seat: Seat) -> "Round":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def parse_action(word: object) -> Action:
    if not isinstance(word, str) or word not in _ACTIONS:
        raise BadField(f"{brief(word)} is not an action: they are {', '.join(Action)}")
    return Action(word)


def _dealer_draws(cards: tuple[Card, ...], rules: Rules) -> bool:
    points, soft = total(cards)
    return points < 17 or (points == 17 and soft and rules.dealer_hits_soft_17)


def _check_bets(bets: Sequence[int]) -> None:
    if not 1 <= len(bets) <= MAX_SEATS:
        raise BadField(f"a round has 1 to {MAX_SEATS} bets, not {len(bets)}")
    for bet in bets:
        if type(bet) is not int or not 1 <= bet <= MAX_BET_CHIPS:
            raise BadField(
                f"a bet is a whole number of chips from 1 to {MAX_BET_CHIPS:,}, not {brief(bet)}"
            )
