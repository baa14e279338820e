"""The words on the table's picture. They come from the public view alone."""

from collections.abc import Mapping

from blackjack.cards import Total, total
from blackjack.hands import Outcome
from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.rules import Rules
from blackjack.view import HandView, RoundView, SeatView
from bot.tables.view import TableView
from bot.ui import language, text
from bot.ui.art.lettering import drawable
from bot.ui.art.scene import HandScene, Scene, SeatScene
from bot.ui.language import NP_, ngettext, pgettext
from bot.ui.table import moments
from bot.ui.table.tags import tagged
from bot.ui.text import currency

_LONGEST_PRINT = 32  # characters in a corner of the felt. More would be squeezed past reading
_VERDICTS = {
    # Translators: a badge on a hand in the picture. Keep it short, to leave room for the amount.
    Outcome.BLACKJACK: NP_("picture", "BLACKJACK"),
    Outcome.WIN: NP_("picture", "WIN"),
    Outcome.PUSH: NP_("picture", "PUSH"),
    Outcome.LOSE: NP_("picture", "LOSE"),
    Outcome.BUST: NP_("picture", "BUST"),
    Outcome.SURRENDER: NP_("picture", "SURRENDER"),
}
_LARGE = (
    # Translators: trillions, billions, millions and thousands of chips, on a very small label.
    (10**12, NP_("short amount", "{number}T")),
    (10**9, NP_("short amount", "{number}B")),
    (10**6, NP_("short amount", "{number}M")),
)
_THOUSANDS = NP_("short amount", "{number}k")


def scene(
    table: TableView, usernames: Mapping[int, str], four_colours: bool, felt: str = ""
) -> Scene:
    """The round in play or the last one's result, and before any round, the bets."""

    tags = tagged(table, usernames, drawn=True).tags

    def name(user_id: int, shown: str) -> str:
        return tags.get(user_id) or drawable(text.plain_name(shown)) or ""

    if seen := table.round:
        dealer = _dealer(seen)
        seats = [
            _seat(seen, n, name(m.user_id, m.name), moments.of_seat(table, n))
            for n, m in enumerate(table.members)
        ]
    else:
        dealer = HandScene()
        seats = [
            SeatScene(
                name(player.user_id, player.name),
                0 if player.sitting_out else player.bet_cents,
                "" if player.sitting_out else _short(player.bet_cents) if player.bet_cents else "?",
                note=pgettext("picture", "READY") if player.ready else "",
            )
            for player in table.players
        ]
    rules = seen.rules if seen else table.settings.rules
    won, staked = rules.blackjack_pays.split(":")
    headline = pgettext("picture", "BLACKJACK PAYS {won} TO {staked}", won=won, staked=staked)
    invitation = "" if seen else pgettext("picture", "PLACE YOUR BETS")
    printed, moment = _small_print(rules, table), moments.of_table(table).upper()
    return Scene(headline, printed, dealer, tuple(seats), four_colours, invitation, moment, felt)


def lone_scene(seen: RoundView, name: str, headline: str, four_colours: bool) -> Scene:
    """A round of one seat that is played at no table."""
    seat = _seat(seen, 0, drawable(text.plain_name(name)) or "", "")
    return Scene(headline, (), _dealer(seen), (seat,), four_colours)


def dealers_steps(seen: RoundView) -> list[HandScene]:
    """The dealer's hand as the hole card turns, and after each card that is drawn."""
    cards = [card for card in seen.dealer if card]
    hands = (tuple(cards[:count]) for count in range(2, len(cards)))
    return [*(HandScene(hand, totals=_totals(total(hand))) for hand in hands), _dealer(seen)]


def _small_print(rules: Rules, table: TableView) -> tuple[str, ...]:
    low, high = (_short(n * CHIP) for n in (table.settings.min_bet, table.settings.max_bet))
    # Translators: this and the rules after it are printed in the felt's corners: 25 letters fit.
    limits = pgettext("picture", "Bets {low} to {high}", low=low, high=high)
    if name := drawable(currency.plain_name()):
        high = f"{high} {name}"
        named = pgettext("picture", "Bets {low} to {high}", low=low, high=high)
        limits = named if len(named) <= _LONGEST_PRINT else limits
    return (
        pgettext("picture", "Dealer hits soft 17")
        if rules.dealer_hits_soft_17
        else pgettext("picture", "Dealer stands on all 17s"),
        pgettext("picture", "Dealer wins ties")
        if rules.ties_lose
        else pgettext("picture", "Insurance pays 2 to 1"),
        limits,
        pgettext("picture", "One deck")
        if rules.decks == 1
        else ngettext("{count} deck", "{count} decks", rules.decks),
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
        verdict=_VERDICTS[outcome]() if outcome else "",
    )


def _seat(seen: RoundView, index: int, name: str, moment: str) -> SeatScene:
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
        moment=moment.upper(),
    )


def _insurance(seat: SeatView) -> tuple[tuple[str, ...], Outcome | None]:
    """The wordings of a seat's insurance label, longest first, and how that bet ended."""
    if not seat.insurance_cents:
        return (), None
    if (net := seat.insurance_net_cents) is None:
        insured = pgettext("picture", "INSURED FOR {amount}", amount=_short(seat.insurance_cents))
        return (insured, pgettext("picture", "INSURED")), None
    wordings = (
        pgettext("picture", "INSURANCE {net}", net=short_net(net)),
        # Translators: "insurance", cut to about four letters.
        pgettext("picture", "INS. {net}", net=short_net(net)),
    )
    return wordings, Outcome.WIN if net > 0 else Outcome.LOSE


def _hand(hand: HandView, active: bool) -> HandScene:
    return HandScene(
        cards=hand.cards,
        crosswise=hand.doubled,
        active=active,
        totals=_totals(hand.total) if hand.total and hand.outcome is not Outcome.BLACKJACK else (),
        outcome=hand.outcome,
        verdict=_VERDICTS[hand.outcome]() if hand.outcome else "",
        net=short_net(hand.net_cents or 0),
    )


def _totals(value: Total) -> tuple[str, ...]:
    return text.points(value), str(value.points)


def short_net(cents: int) -> str:
    return ("+" if cents > 0 else "\u2212") + _short(abs(cents)) if cents else ""


def _short(cents: int) -> str:
    """Exact below 100,000 chips. Above, it is cut to three figures, and the text has the rest."""
    chips = cents // CHIP
    if chips < 100_000:
        return text.chips(cents)
    for scale, words in _LARGE:
        if chips >= scale:
            figures = f"{chips * 100 // scale / 100:.2f}"[:4].rstrip("0").removesuffix(".")
            return words(number=figures.translate(language.current().marks))
    return _THOUSANDS(number=chips // 1000)
