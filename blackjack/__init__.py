"""A blackjack engine with no I/O, clock or randomness of its own.

The names in ``__all__`` are the public API, described in docs/engine.md.
"""

from blackjack.actions import Action
from blackjack.errors import BlackjackError
from blackjack.record import replay
from blackjack.round import Round
from blackjack.rules import Rules
from blackjack.shoe import Shoe

__all__ = ["Action", "BlackjackError", "Round", "Rules", "Shoe", "replay"]
