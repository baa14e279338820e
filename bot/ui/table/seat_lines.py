"""The table's text, one line a seat: who, their cards, their result and their next bet."""

from collections.abc import Iterator
from typing import NamedTuple

from blackjack.view import HandView, SeatView
from bot.store.chips.wallets import Member
from bot.tables.view import PlayerView, TableView
from bot.ui import text
from bot.ui.language import _, pgettext
from bot.ui.table import moments
from bot.ui.text import currency, hands
from bot.ui.text.hands import joined
from bot.ui.text.plain import plain_words

_SHORT_NAME = 9
_MOMENT, _READY, _INSURED = "⭐", "✅", "🛡️"


class Style(NamedTuple):
    """How much of each seat is written."""

    faces: text.Faces | None  # with None, a settled round's cards are left to the picture
    short: bool = False  # names are cut, and plain words leave out what the others do
    totals: bool = True
    moments: bool = True  # or else a star alone, and the picture has the words


# For a settled round under a picture, from the fullest to the narrowest.
UNDER_A_PICTURE = (
    Style(text.joined_cards),
    Style(text.joined_cards, short=True),
    Style(None),
    Style(None, short=True),
    Style(None, short=True, totals=False),
    Style(None, short=True, totals=False, moments=False),
)


def table_lines(table: TableView, style: Style) -> list[str]:
    """The round in play or else the last one, and between rounds every seat's bet."""
    lines, dealt_in = [], {member.user_id for member in table.members}
    in_words = plain_words() and not style.short
    if seen := table.round:
        dealer = hands.dealer_line(seen, style.faces or text.joined_cards)
        lines.append(_with_moment(dealer, moments.of_table(table)))
        for index in range(len(seen.seats)):
            lines += (_in_words if plain_words() else _seat)(table, index, style)
    if not table.in_play:
        others = (p for p in table.players if in_words or p.user_id not in dealt_in)
        lines += [joined(_name(table, p, style), _next_bet(table, p.user_id)) for p in others]
    return lines


def results(earlier: TableView, table: TableView) -> list[str]:
    """An earlier round's results in one line, for those who dealt again before they showed."""
    told = [
        _with_moment(
            f"{_name(earlier, member, Style(None))} {_net(earlier.round.seats[n].net_cents)}",
            moments.of_seat(earlier, n),
        )
        for n, member in enumerate(earlier.members)
        if earlier.round and table.player(member.user_id)  # they may have deleted their data
    ]
    return [_("Previous round: {results}", results=", ".join(told))] if told else []


def _seat(table: TableView, index: int, style: Style) -> Iterator[str]:
    assert table.round is not None
    seat, member = table.round.seats[index], table.members[index]
    who = _name(table, member, style) + (f" {_INSURED}" if seat.insurance_cents else "")
    net, bet = _net(seat.net_cents), _next_bet(table, member.user_id)
    if len(seat.hands) == 1:
        who = f"{hands.TURN} {who}" if seat.playing is not None else who
        held = f"{who} {_held(seat.hands[0], style)}".rstrip()
        line = joined(held, net, _stake(table, seat.hands[0]), bet)
    else:
        line = joined(who, net, bet)
    words, mark = _beside(table, index)
    yield _with_moment(line, words, mark) if style.moments or not words else f"{line} {mark}"
    if len(seat.hands) > 1:
        yield from _split(table, seat, style)


def _split(table: TableView, seat: SeatView, style: Style) -> Iterator[str]:
    for number, hand in enumerate(seat.hands):
        mark = f"↳ {hands.TURN}" if seat.playing == number else "↳"
        net = "" if hand.net_cents is None else hands.result(hand.net_cents)
        yield f"{mark} {joined(_held(hand, style), net, _stake(table, hand))}"


def _in_words(table: TableView, index: int, style: Style) -> Iterator[str]:
    assert table.round is not None
    member, faces = table.members[index], style.faces or text.cards
    if style.short:
        seat = table.round.seats[index]
        held = (_held(hand, style) for hand in seat.hands)
        who, bet = _name(table, member, style), _next_bet(table, member.user_id)
        yield joined(who, *held, _net(seat.net_cents), bet)
        return
    first, *rest = hands.seat_lines(table.round, index, _name(table, member, style), faces)
    yield from (_with_moment(first, *_beside(table, index)), *rest)


def _held(hand: HandView, style: Style) -> str:
    total = text.total(hand.total) if hand.total and style.totals else ""
    return f"{style.faces(hand.cards) if style.faces else ''} {total}".strip()


def _stake(table: TableView, hand: HandView) -> str:
    return hands.stake(hand) if table.in_play and hand.net_cents is None else ""


def _next_bet(table: TableView, user_id: int) -> str:
    """A seat's one bet, and whatever keeps it from being dealt."""
    player = table.player(user_id)
    if player is None or table.in_play or not table.takes_bets:
        return ""
    if not player.bet_cents:
        ready = pgettext("a seat", "ready") if plain_words() else _READY
        return ready if player.ready else pgettext("a seat", "betting")
    # A result on the same line has the currency's emoji already.
    played = any(member.user_id == user_id for member in table.members)
    bet = text.chips(player.bet_cents) if played else currency.compact(player.bet_cents)
    if player.ready:
        return _("ready with {bet}", bet=bet) if plain_words() else f"{_READY} {bet}"
    if not player.can_bet:
        return joined(_away(player), _("cannot bet {bet}", bet=bet))
    return joined(_away(player), pgettext("what a hand has staked", "bet {bet}", bet=bet))


def _away(player: PlayerView) -> str:
    """Why the next deal will not wait for a player, if it will not."""
    if player.returned_cents:
        # Translators: this and the next two follow a name, on a line that is tight on a phone.
        return _("missed the deal, {bet} returned", bet=text.chips(player.returned_cents))
    if player.missed:
        return _("missed the deal")
    return _("sits out") if player.sitting_out else ""


def _net(cents: int | None) -> str:
    return "" if cents is None else f"**{hands.result(cents)}**"


def _beside(table: TableView, index: int) -> tuple[str, str]:
    """The words that end a seat's line, and their mark. A note takes a moment's place."""
    if note := table.notes.get(table.members[index].user_id):
        return note.words(), note.mark
    return moments.of_seat(table, index), _MOMENT


def _with_moment(line: str, moment: str, mark: str = _MOMENT) -> str:
    if moment and not plain_words():
        return f"{line} {mark}\N{NO-BREAK SPACE}{moment}"
    return joined(line, moment)


def _name(table: TableView, who: Member | PlayerView, style: Style) -> str:
    name = text.plain_name(who.name)
    if style.short and len(name) > _SHORT_NAME + 1:
        everyone = {m.name for m in table.members} | {p.name for p in table.players}
        start = name[:_SHORT_NAME]
        if not any(text.plain_name(other).startswith(start) for other in everyone - {who.name}):
            name = start.rstrip() + "…"
    return text.name(name, table.tags.get(who.user_id, ""))
