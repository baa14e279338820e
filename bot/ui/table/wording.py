"""What the table's message says, and the private notes that go with it."""

from collections.abc import Iterator
from contextlib import nullcontext

from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.view import RoundView, SeatView
from bot.store.chips.wallets import Member
from bot.tables.view import PlayerView, TableView
from bot.ui import text
from bot.ui.interactions.layout import MOST_TEXT
from bot.ui.language import D_, N_, _, ngettext
from bot.ui.table import phone, seat_lines, turns
from bot.ui.table.seat_lines import Style
from bot.ui.text import currency, hands
from bot.ui.text.plain import plain_words

COMMAND = D_("Open this channel's table or join it, and put a bet down.")
BET_OPTION = D_("How much: 250, 1.5k, half, all or max.")
PACE_OPTION = D_("For a table that you open: whether players take turns, or all play at once.")
# Translators: the two paces of a table: players take turns, or all play together.
PACES = {"turns": D_("turns"), "together": D_("together")}
PRIVATE_OPTION = D_("True deals a table that only you can see, or brings it back.")
CLOSED = N_("This table has closed, and any undealt bets went back.")
PRIVATE_CLOSED = N_("Your private table has closed, and any undealt bet went back.")
FINISH_PRIVATE_HAND = N_("Finish your private hand first. That bet was not placed.")
OTHER_SETTINGS = N_(
    "The table took on the limits and rules of this channel, so that click did no more."
)
SHOWN_AGAIN = N_("Your private table is shown in a newer message.")
_QUEUE_SHOWN = 5
_ID_SHOWN = 8
_FEW = 3  # people. With more under a picture, each finds their balance under More…
_MOST_LINES = 11  # under a picture, which with the buttons is 600 pixels on a phone


def table_text(
    table: TableView,
    faces: text.Faces | None = None,
    *,
    drawn: bool = False,
    earlier: TableView | None = None,
    room: int = MOST_TEXT,
) -> tuple[str, str]:
    """A table's seats and its prompt, in the fullest style that fits a message and a phone.

    ``drawn`` is under a picture, and ``earlier`` is a round whose results were never shown.
    """
    first = Style(faces if faces and not plain_words() else text.joined_cards)
    if drawn and table.settled and not plain_words():
        first = _for_a_phone(table, earlier)
    for style in (first, Style(text.joined_cards), Style(text.packed_cards, short=True)):
        for unit in (nullcontext, currency.none):  # for room, the currency goes before the look
            with unit():
                seats = "\n".join(seat_lines.table_lines(table, style))
                asked = "\n".join(_prompt(table, earlier, drawn))
            if text.length(seats + asked) <= room:
                return seats, asked
    return seats, asked


def _for_a_phone(table: TableView, earlier: TableView | None) -> Style:
    """The fullest style in which a settled round keeps to its height. A split may add lines."""
    *fuller, barest = seat_lines.UNDER_A_PICTURE
    if len(_people(table)) <= _FEW:
        return fuller[0]
    most = _MOST_LINES + sum(len(seat.hands) for seat in _seats(table) if len(seat.hands) > 1)
    most -= phone.lines(_prompt(table, earlier, drawn=True))
    fitting = (each for each in fuller if phone.lines(seat_lines.table_lines(table, each)) <= most)
    return next(fitting, barest)


def _seats(table: TableView) -> tuple[SeatView, ...]:
    return table.round.seats if table.round else ()


def _prompt(table: TableView, earlier: TableView | None, drawn: bool) -> list[str]:
    """Whom the table is waiting for, and for how long."""
    status = table.status()
    if table.closed:
        return [status.closed if status else PRIVATE_CLOSED() if table.private else CLOSED()]
    lines = seat_lines.results(earlier, table) if earlier else []
    lines += [*_notices(table), *(status.lines if status else ())]
    if table.round and table.in_play:
        return [*lines, _waiting(table, table.round), *_next_round(table), *_queue(table)]
    if table.takes_bets:
        lines += _betting(table, drawn)
    return [*lines, *_queue(table), *(status.small_print if status else ())]


def _waiting(table: TableView, seen: RoundView) -> str:
    when = text.countdown(table.deadline)
    waiting = turns.waiting(seen, lambda seat: _name(table, table.members[seat]))
    if seen.phase is Phase.INSURANCE:
        waiting = f"**{turns.INSURANCE()}** {turns.INSURANCE_TERMS()}\n{waiting}"
        # Translators: {when} is a countdown, such as "in 30 seconds".
        clock = _("The offer ends {when}.", when=when)
    elif not seen.together:
        # Translators: {when} is a countdown, such as "in 30 seconds". Then it stands by itself.
        clock = _("The hand stands {when}.", when=when)
    elif len({round(table.deadlines[seat]) for seat in seen.waiting_for}) == 1:
        clock = _("Hands that are not played stand {when}.", when=when)
    else:
        first = _name(table, table.members[min(seen.waiting_for, key=table.deadlines.__getitem__)])
        clock = _("Each has their own clock. {name}'s ends first, {when}.", name=first, when=when)
    return f"{waiting}\n-# {clock}"


def _notices(table: TableView) -> list[str]:
    """What the table did in this round that nobody clicked for."""
    names = [_name(table, table.members[seat]) for seat in table.stood]
    lines = ["⏱️ " + _("{name} ran out of time, and was stood.", name=name) for name in names]
    if len(names) > 1:
        lines = ["⏱️ " + _("Out of time, and stood: {names}", names=", ".join(names))]
    if table.shuffled_early:
        lines.append("-# " + _("The shoe was shuffled early for this round. `/rules` says why."))
    return lines


def _next_round(table: TableView) -> Iterator[str]:
    """During a round: who will and will not be in the next, and how it could be quicker."""
    dealt_in = {member.user_id for member in table.members}
    joining = [
        p for p in table.players if p.down_cents or not (p.user_id in dealt_in or p.sitting_out)
    ]
    if joining:
        names = ", ".join(_joiner(table, player) for player in joining)
        yield "-# " + _("In the next round: {names}", names=names)
    if away := " ".join(_away(table)):
        yield f"-# {away}"
    turn = table.round.turn if table.round else None
    behind = _seats(table)[turn.seat + 1 :] if turn else ()
    if (
        table.bank.may_leave
        and not table.together
        and any(seat.net_cents is None for seat in behind)
    ):
        yield "-# " + _("**More…** can let everyone play at once.")


def _away(table: TableView) -> Iterator[str]:
    """A sentence for each player who will not be waited for at the next deal."""
    for player in table.players:
        name = _name(table, player)
        if player.returned_cents:
            bet = currency.brief(player.returned_cents)
            yield _(
                "{name} missed the deal, sits out, and has their {bet} back.", name=name, bet=bet
            )
        elif player.timed_out:
            yield _("{name} timed out, and sits out until they play again.", name=name)
        elif player.sitting_out:
            yield _("{name} sits out.", name=name)
    for member in table.members:
        if not table.player(member.user_id):
            yield _("{name} leaves after this hand.", name=_name(table, member))


def _queue(table: TableView) -> list[str]:
    names = ", ".join(_name(table, member) for member in table.queue[:_QUEUE_SHOWN])
    if (more := len(table.queue) - _QUEUE_SHOWN) > 0:
        line = ngettext(
            "Waiting for a seat: {names} and {count} more.",
            "Waiting for a seat: {names} and {count} more.",
            more,
            names=names,
        )
        return [f"-# {line}"]
    return ["-# " + _("Waiting for a seat: {names}.", names=names)] if names else []


def _name(table: TableView, who: Member | PlayerView) -> str:
    return text.name(who.name, table.tags.get(who.user_id, ""))


def _joiner(table: TableView, player: PlayerView) -> str:
    name = _name(table, player)
    return f"{name} ({currency.brief(player.down_cents)})" if player.down_cents else name


def _betting(table: TableView, drawn: bool) -> Iterator[str]:
    low, high = table.settings.min_bet * CHIP, table.settings.max_bet * CHIP
    if not table.players:
        yield _("Every seat is free. Deal alone bets {bet}.", bet=currency.brief(low))
    if not drawn or plain_words():  # or else the felt has the limits
        limits = {"low": text.chips(low), "high": currency.figure(high)}
        yield "**" + _("Bet {low} to {high}, and press Deal.", **limits) + "**"
    elif table.round is None and table.bank.seals_bets:
        yield "**" + _("Choose a bet in secret, and press Deal.") + "**"
    elif table.round is None:
        yield "**" + _("Press Deal.") + "**"
    if table.counting_down:
        # Translators: {when} is a countdown, such as "in 15 seconds".
        yield "-# " + _("Cards come {when} at the latest.", when=text.countdown(table.deadline))
    together = _("Playing together") if table.together else ""
    start = table.commitment[:_ID_SHOWN]
    number = _("Next round {id}", id=start) if table.round else _("Round {id}", id=start)
    balances, rest = _balances(table, drawn), hands.joined(_shoe(table), together, number)
    apart = balances and len(_people(table)) > 1
    yield from (f"-# {balances}", f"-# {rest}") if apart else ["-# " + hands.joined(balances, rest)]


def _people(table: TableView) -> list[tuple[Member | PlayerView, int]]:
    """Everyone who has a line, with their balance."""
    found: dict[int, tuple[Member | PlayerView, int]] = {
        member.user_id: (member, cents)
        for member, cents in zip(table.members, table.balances, strict=True)
    }
    return list((found | {p.user_id: (p, p.balance_cents) for p in table.players}).values())


def _balances(table: TableView, drawn: bool) -> str:
    people = _people(table)
    if not (people and table.bank.in_currency) or (drawn and len(people) > _FEW):
        return ""
    if len(people) == 1:
        return _("Balance {balance}", balance=currency.brief(people[0][1]))
    each = (f"{_name(table, who)} {currency.brief(cents)}" for who, cents in people)
    return _("Balances: {balances}", balances=", ".join(each))


def _shoe(table: TableView) -> str:
    if not table.settings.rules.penetration:
        return ""
    if not table.cards_dealt:
        return _("New shoe")
    # Translators: how many cards have left the shoe since it was shuffled.
    return ngettext("{count} card out", "{count} cards out", table.cards_dealt)


def seated(table: TableView, user_id: int, link: str | None) -> str:
    """The private answer to someone who joins without moving the table."""
    if (player := table.player(user_id)) is None:
        return CLOSED()
    bet = currency.figure(player.bet_cents)
    if table.in_play and player.down_cents:
        note = _(
            "You joined for the next round with {bet} down. Press Deal when bets open.", bet=bet
        )
    elif table.in_play:
        note = _("You joined for the next round. Press Deal when bets open.")
    elif player.sitting_out:
        note = _(
            "You were sitting out. To play again, choose a bet, or press Deal to bet {bet}.",
            bet=bet,
        )
    elif player.ready:
        note = _("You were ready with {bet}.", bet=bet)
    elif player.down_cents:
        note = _("You put {bet} down. Press Deal when you are ready.", bet=bet)
    else:
        note = _("You took a seat. Choose a bet, or just press Deal to bet {bet}.", bet=bet)
    note += " " + _("Your balance was {balance}.", balance=currency.figure(player.balance_cents))
    label = _("Go to the table")
    return f"{note} [{label}]({link})" if link else note


def sealed_bet(player: PlayerView) -> str:
    """What one player alone is told of a bet that the bank seals."""
    bet = currency.figure(player.bet_cents, bold=True)
    if player.ready:
        return _("You are ready with {bet}. Nobody else sees that until the cards come.", bet=bet)
    return _("Your bet is {bet}, and only you see it. Press **Deal** to play it.", bet=bet)


def moved(link: str | None) -> str:
    if link is None:
        return _("This table has moved. Use `/blackjack` to bring it back.")
    return _("This table has [moved down the channel]({link}).", link=link)


def voided(round_id: str | None) -> str:
    if round_id is None:
        notice = _("This table could not be resumed after a restart, so it has closed.")
    else:
        notice = _(
            "Round `{round_id}` could not be resumed after a restart, so it is void. "
            "Verify shows its secret.",
            round_id=round_id,
        )
    return f"{notice} " + _("The stakes still in play have gone back.")


def own_cards(seen: RoundView, seat: int, name: str) -> str:
    return "\n".join([hands.dealer_line(seen), *hands.seat_lines(seen, seat, text.name(name))])
