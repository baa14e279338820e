"""The engine's errors, split by whose fault they are."""

from blackjack.actions import Action, Objection


class BlackjackError(ValueError):
    """Anything that the engine refuses."""


class BadField(BlackjackError):
    """A card, switch, bet or record is malformed."""


class IllegalAction(BlackjackError):
    """A player asked for something that the rules do not allow now."""

    def __init__(self, action: Action, objection: Objection) -> None:
        super().__init__(f"cannot {action}: {objection.value}")
        self.action = action
        self.objection = objection


class OutOfCards(BlackjackError):
    """A stacked shoe holds fewer cards than the round needs."""
