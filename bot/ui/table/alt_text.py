"""The alt text of the table's picture, which is enough to play by. It has only the public view."""

from collections.abc import Callable, Iterator, Sequence

from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.view import HandView, RoundView, SeatView
from bot.store.chips.wallets import Member
from bot.tables.view import PlayerView, TableView
from bot.ui import text
from bot.ui.language import _
from bot.ui.table import moments, turns
from bot.ui.text import hands, narration, spoken

LONGEST = 1_024
_SHORT_NAME = 8

_Describe = Callable[[str, SeatView], str]


def alt_text(table: TableView) -> str:
    """The fullest account of the table that Discord will take."""
    accounts = _of_round(table, table.round) if table.round else _of_bets(table)
    status = table.status()
    for sentences in accounts:
        whole = " ".join(filter(None, [*sentences, status and status.alt_text]))
        if text.length(whole) <= LONGEST:
            return whole
    return whole.encode("utf-16-le")[: 2 * (LONGEST - 1)].decode("utf-16-le", "ignore") + "…"


def _of_bets(table: TableView) -> Iterator[list[str]]:
    for short in (False, True):
        yield [_("A blackjack table, open for bets."), _limits(table), *_bets(table, short)]


def _of_round(table: TableView, seen: RoundView) -> Iterator[list[str]]:
    """Ever shorter accounts. What those who must decide need is the last to go."""
    dealer = spoken.ranks(seen.dealer)
    if seen.phase is Phase.OVER:
        dealer = f"{dealer} ({text.points(seen.dealer_total)})"
    dealer = narration.dealer(dealer, seen.dealer_total, seen.dealer_natural)
    steps: tuple[tuple[_Describe, _Describe, bool], ...] = (
        (_in_full, _in_full, False),
        (_in_full, _totals, False),
        (_in_full, _totals, True),
        (_cards_in_play, _totals, True),
        (_cards_in_play, _net, True),
        (_total_in_play, _net, True),
    )
    for deciding, others, short in steps:
        names = _names(table, table.members, short)
        seats = (
            (deciding if index in seen.waiting_for else others)(names[index], seat)
            for index, seat in enumerate(seen.seats)
        )
        told = [_("A blackjack table."), dealer, *seats]
        if others is _in_full:
            told += _moments(table, names)
        if seen.waiting_for and table.bank.seals_bets:  # this is the first that is said of them
            told += (
                _("{name} bet {bet}.", name=name, bet=text.chips(sum(h.bet_cents for h in s.hands)))
                for name, s in zip(names, seen.seats, strict=True)
            )
        if seen.phase is Phase.INSURANCE:
            told += [turns.INSURANCE(), turns.INSURANCE_TERMS()]
        if seen.waiting_for:
            told.append(turns.waiting(seen, names.__getitem__))
        elif table.takes_bets:
            told.append(_("Bets are open."))
            if any(player.down_cents or player.ready for player in table.players):
                yield [*told, *_bets(table, short)]
        yield told


def _moments(table: TableView, names: Sequence[str]) -> Iterator[str]:
    for index, name in enumerate(names):
        if moment := moments.of_seat(table, index):
            yield f"{name}: {moment}."
    if moment := moments.of_table(table):
        yield f"{moment}."


def _names(table: TableView, people: Sequence[Member | PlayerView], short: bool) -> list[str]:
    names = [text.plain_name(each.name) for each in people]
    if short:
        cut = [name[:_SHORT_NAME] for name in names]
        return [f"{name} ({n})" if cut.count(name) > 1 else name for n, name in enumerate(cut, 1)]
    tags = (table.tags.get(each.user_id) for each in people)
    return [f"{name} ({tag})" if tag else name for name, tag in zip(names, tags, strict=True)]


def _limits(table: TableView) -> str:
    low, high = (text.chips(n * CHIP) for n in (table.settings.min_bet, table.settings.max_bet))
    return _("Bet {low} to {high}, and press Deal.", low=low, high=high)


def _bets(table: TableView, short: bool) -> Iterator[str]:
    for name, player in zip(_names(table, table.players, short), table.players, strict=True):
        bet = text.chips(player.bet_cents)
        if player.sitting_out:
            yield _("{name} sits out.", name=name)
        elif not player.bet_cents:  # it is sealed
            yield (
                _("{name} is ready.", name=name)
                if player.ready
                else _("{name} is betting.", name=name)
            )
        elif player.ready:
            yield _("{name} is ready with {bet}.", name=name, bet=bet)
        elif player.down_cents:
            yield _("{name} has {bet} down.", name=name, bet=bet)
        else:
            # Translators: pressing the Deal button would bet this much.
            yield _("{name} bets {bet} on Deal.", name=name, bet=bet)


def _in_full(name: str, seat: SeatView) -> str:
    told = []
    for number, hand in enumerate(seat.hands):
        who, held = turns.on_hand(name, seat, number), _cards(hand)
        if hand.outcome and hand.net_cents is not None:
            net = text.signed(hand.net_cents)
            told.append(narration.OUTCOMES[hand.outcome](name=who, hand=held, net=net))
        else:
            # Translators: {hand} is cards and their total, such as "king, 9 (19)".
            told.append(_("{name} has {hand}.", name=who, hand=held))
    if seat.insurance_net_cents:
        told.append(narration.INSURANCE(name=name, net=text.signed(seat.insurance_net_cents)))
    elif seat.insurance_cents:
        told.append(_("{name} is insured.", name=name))
    if seat.net_cents is not None and len(told) > 1:
        told.append(narration.NET(name=name, net=text.signed(seat.net_cents)))
    return " ".join(told)


def _totals(name: str, seat: SeatView) -> str:
    return _listed(name, [*map(_total, seat.hands), *_result(seat)])


def _cards_in_play(name: str, seat: SeatView) -> str:
    playing = seat.playing or 0
    held = [(_cards if n == playing else _total)(hand) for n, hand in enumerate(seat.hands)]
    return _listed(name, held)


def _total_in_play(name: str, seat: SeatView) -> str:
    return _listed(name, [_total(seat.hands[seat.playing or 0])])


def _net(name: str, seat: SeatView) -> str:
    return _listed(name, _result(seat))


def _result(seat: SeatView) -> list[str]:
    return [] if seat.net_cents is None else [hands.NET(net=text.signed(seat.net_cents))]


def _listed(name: str, values: Sequence[str]) -> str:
    return f"{name}: {'; '.join(values)}." if values else ""


def _cards(hand: HandView) -> str:
    cards = spoken.ranks(hand.cards)
    return f"{cards} ({text.points(hand.total)})" if hand.total else cards


def _total(hand: HandView) -> str:
    """A hand with a card face down has no total to give, so it gives the cards that show."""
    return text.points(hand.total) if hand.total else spoken.ranks(hand.cards)
