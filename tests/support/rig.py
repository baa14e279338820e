"""Stacks the shoe under the real bot."""

from contextlib import contextmanager
from unittest.mock import patch

from blackjack import Shoe
from tests.blackjack.games import stack


@contextmanager
def rigged():
    """Gives `rig(hands, dealer=...)`, which stacks the next round, through a restart too."""
    waiting, by_secret, shuffled = [], {}, Shoe.shuffled

    def stacked_or_shuffled(decks, secret, seeds, dealt=""):
        if secret not in by_secret:
            by_secret[secret] = waiting.pop(0) if waiting else None
        cards = by_secret[secret]
        return Shoe.stacked(cards) if cards else shuffled(decks, secret, seeds, dealt)

    with patch.object(Shoe, "shuffled", staticmethod(stacked_or_shuffled)):
        yield lambda *hands, **rest: waiting.append(stack(*hands, **rest))
