"""Lets a test read like a game."""

from blackjack import Action, Round, Rules, Shoe
from blackjack.cards import format_cards
from blackjack.record import net_chips


def stack(*hands, dealer, then=""):
    """Cards in the order that deals these hands. A bare rank is a spade."""
    pairs = [hand.split() for hand in (*hands, dealer)]
    cards = [pair[0] for pair in pairs] + [pair[1] for pair in pairs] + then.split()
    return " ".join(card if len(card) == 2 else card + "S" for card in cards)


def game(*hands, dealer, then="", play="", bets=None, **switches):
    """Deal these hands, with 100 on each, and make the decisions in `play`."""
    shoe = Shoe.stacked(stack(*hands, dealer=dealer, then=then))
    state = Round.deal(Rules.parse(switches), bets or [100] * len(hands), shoe)
    for word in play.split():
        state = state.play(state.waiting_for[0], Action(word))
    return state


def game_together(*hands, dealer, then="", play="", **switches):
    """The same, played together. Each decision starts with its seat, as in `1:hit 0:stand`."""
    shoe = Shoe.stacked(stack(*hands, dealer=dealer, then=then))
    state = Round.deal(Rules.parse(switches), [100] * len(hands), shoe, together=True)
    for seat, word in (decision.split(":") for decision in play.split()):
        state = state.play(int(seat), Action(word))
    return state


def net(state):
    assert state.over
    return net_chips(state)


def ranks(cards):
    return " ".join(name[0] for name in format_cards(cards).split())


def hands(state, seat=0):
    return [ranks(hand.cards) for hand in state.seats[seat].hands]


def legal(state):
    return " ".join(state.legal_actions(state.waiting_for[0]))
