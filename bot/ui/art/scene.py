"""What a picture of the table shows. All its words come from bot.ui.table.picture."""

from dataclasses import dataclass

from blackjack.cards import Card
from blackjack.hands import Outcome


@dataclass(frozen=True, slots=True)
class HandScene:
    """One hand's cards and labels."""

    cards: tuple[Card | None, ...] = ()
    crosswise: bool = False  # its last card
    active: bool = False
    totals: tuple[str, ...] = ()  # longest first; the first that fits is drawn
    outcome: Outcome | None = None
    verdict: str = ""
    net: str = ""


@dataclass(frozen=True, slots=True)
class SeatScene:
    """One seat's name, chips and hands."""

    name: str
    bet_cents: int
    amount: str  # the bet on its hands, and never a result
    hands: tuple[HandScene, ...] = ()  # none before the deal
    note: str = ""
    active: bool = False
    insurance: tuple[str, ...] = ()  # longest first; the first that fits is drawn
    insurance_outcome: Outcome | None = None
    moment: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything in one picture."""

    headline: str
    small_print: tuple[str, ...]
    dealer: HandScene
    seats: tuple[SeatScene, ...]
    four_colours: bool = False
    invitation: str = ""  # where the dealer's cards will be
    moment: str = ""  # the whole table's
    felt: str = ""  # one of the palette's
