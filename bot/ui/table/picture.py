"""The words on the table's picture, and its alt text. Both come from the public view alone."""

from collections.abc import Mapping

from blackjack.cards import Card, Total
from blackjack.hands import Outcome
from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.rules import Rules
from blackjack.view import HandView, RoundView, SeatView
from bot.tables.view import TableView
from bot.ui import text
from bot.ui.art.lettering import drawable
from bot.ui.art.scene import HandScene, Scene, SeatScene
from bot.ui.table.tags import tagged
from bot.ui.text import currency

_LONGEST_ALT = 1_024
_LONGEST_PRINT = 32  # characters in a corner of the felt. More would be squeezed past reading
_VERDICTS = {
    Outcome.BLACKJACK: "BLACKJACK",
    Outcome.WIN: "WIN",
    Outcome.PUSH: "PUSH",
    Outcome.LOSE: "LOSE",
    Outcome.BUST: "BUST",
    Outcome.SURRENDER: "SURRENDER",
}
_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}


def scene(table: TableView, usernames: Mapping[int, str], four_colours: bool) -> Scene:
    """The round in play or the last one's result, and before any round, the bets."""

    tags = tagged(table, usernames, drawn=True).tags

    def name(user_id: int, shown: str) -> str:
        return tags.get(user_id) or drawable(text.plain_name(shown)) or ""

    if seen := table.round:
        dealer = _dealer(seen)
        seats = [_seat(seen, n, name(m.user_id, m.name)) for n, m in enumerate(table.members)]
    else:
        dealer = HandScene()
        seats = [
            SeatScene(
                name(player.user_id, player.name),
                player.bet_cents,
                _short(player.bet_cents) if player.bet_cents else "",
                note="READY" if player.ready else "",
            )
            for player in table.players
        ]
    rules = seen.rules if seen else table.settings.rules
    headline = "BLACKJACK PAYS {} TO {}".format(*rules.blackjack_pays.split(":"))
    invitation = "" if seen else "PLACE YOUR BETS"
    return Scene(
        headline, _small_print(rules, table), dealer, tuple(seats), four_colours, invitation
    )


def alt_text(table: TableView) -> str:
    seen = table.round
    if seen is None:
        return "A blackjack table, open for bets. The text below lists the players."
    dealer = f"A blackjack table. The dealer has {_spoken(seen.dealer)}."
    names, seats, deciding = [], [], []
    for member, seat in zip(table.members, seen.seats, strict=True):
        hands = "; and ".join(_spoken(hand.cards) for hand in seat.hands)
        name, tag = text.plain_name(member.name), table.tags.get(member.user_id)
        names.append(who := f"{name} ({tag})" if tag else name)
        seats.append(
            f"{who} is insured, and has {hands}." if seat.insurance_cents else f"{who} has {hands}."
        )
    if seen.waiting_for and seen.turn is None:  # several may decide at once
        deciding.append(f"Still deciding: {', '.join(names[n] for n in seen.waiting_for)}.")
    whole = " ".join([dealer, *seats, *deciding])
    if text.length(whole) > _LONGEST_ALT:
        return " ".join([dealer, "The text below lists the players' hands.", *deciding])
    return whole


def _spoken(cards: tuple[Card | None, ...]) -> str:
    return ", ".join(_RANKS.get(c.rank, c.rank) if c else "a face-down card" for c in cards)


def _small_print(rules: Rules, table: TableView) -> tuple[str, ...]:
    low, high = (_short(n * CHIP) for n in (table.settings.min_bet, table.settings.max_bet))
    limits = f"Bets {low} to {high}"
    if name := drawable(currency.plain_name()):
        named = f"Bets {low} to {high} {name}"
        limits = named if len(named) <= _LONGEST_PRINT else limits
    return (
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on all 17s",
        "Dealer wins ties" if rules.ties_lose else "Insurance pays 2 to 1",
        limits,
        "One deck" if rules.decks == 1 else f"{rules.decks} decks",
    )


def _dealer(seen: RoundView) -> HandScene:
    outcome = None
    if seen.dealer_natural:
        outcome = Outcome.BLACKJACK
    elif seen.dealer_total.bust:
        outcome = Outcome.BUST
    return HandScene(
        cards=seen.dealer,
        totals=_totals(seen.dealer_total) if seen.phase is Phase.OVER else (),
        outcome=outcome,
        verdict=_VERDICTS[outcome] if outcome else "",
    )


def _seat(seen: RoundView, index: int, name: str) -> SeatScene:
    seat = seen.seats[index]
    staked = sum(hand.bet_cents for hand in seat.hands)
    insurance, insurance_outcome = _insurance(seat)
    return SeatScene(
        name=name,
        bet_cents=staked,
        amount=_short(staked),
        hands=tuple(_hand(hand, seat.playing == n) for n, hand in enumerate(seat.hands)),
        active=index in seen.waiting_for,
        insurance=insurance,
        insurance_outcome=insurance_outcome,
    )


def _insurance(seat: SeatView) -> tuple[tuple[str, ...], Outcome | None]:
    """The wordings of a seat's insurance label, longest first, and how that bet ended."""
    if not seat.insurance_cents:
        return (), None
    if (net := seat.insurance_net_cents) is None:
        return (f"INSURED FOR {_short(seat.insurance_cents)}", "INSURED"), None
    wordings = (f"INSURANCE {short_net(net)}", f"INS. {short_net(net)}")
    return wordings, Outcome.WIN if net > 0 else Outcome.LOSE


def _hand(hand: HandView, active: bool) -> HandScene:
    return HandScene(
        cards=hand.cards,
        crosswise=hand.doubled,
        active=active,
        totals=_totals(hand.total) if hand.total and hand.outcome is not Outcome.BLACKJACK else (),
        outcome=hand.outcome,
        verdict=_VERDICTS[hand.outcome] if hand.outcome else "",
        net=short_net(hand.net_cents or 0),
    )


def _totals(total: Total) -> tuple[str, ...]:
    return text.total(total), str(total.points)


def short_net(cents: int) -> str:
    return ("+" if cents > 0 else "\u2212") + _short(abs(cents)) if cents else ""


def _short(cents: int) -> str:
    """Exact below 100,000 chips. Above, it is cut to three figures, and the text has the rest."""
    chips = cents // CHIP
    for scale, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if chips >= scale:
            return f"{chips * 100 // scale / 100:.2f}"[:4].rstrip("0").removesuffix(".") + suffix
    return f"{chips // 1000}k" if chips >= 100_000 else text.chips(cents)
