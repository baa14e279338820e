"""What the table's message says, and the private notes that go with it."""

from collections.abc import Iterator
from contextlib import nullcontext

from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.view import RoundView
from bot.store.chips.wallets import Member
from bot.tables.bank import Status
from bot.tables.view import PlayerView, TableView
from bot.ui import text
from bot.ui.language import D_, N_, _, ngettext, pgettext
from bot.ui.table import turns
from bot.ui.text import currency, hands
from bot.ui.text.plain import plain_words

COMMAND = D_("Open this channel's table or join it, and put a bet down.")
BET_OPTION = D_("How much: 250, 1.5k, half, all or max.")
PACE_OPTION = D_("For a table that you open: whether players take turns, or all play at once.")
# Translators: the two paces of a table: players take turns, or all play together.
PACES = {"turns": D_("turns"), "together": D_("together")}
PRIVATE_OPTION = D_("True deals a table that only you can see, or brings it back.")
CLOSED = N_(
    "This table has closed, and any undealt bets went back. Use `/blackjack` to play again."
)
PRIVATE_CLOSED = N_(
    "Your private table has closed, and any undealt bet went back. "
    "Use `/blackjack private:True` to play again."
)
OTHER_SETTINGS = N_(
    "The table took on the limits and rules of this channel, so that click did no more."
)
SHOWN_AGAIN = N_("Your private table is shown in a newer message.")
READY = N_("{name} is ready with {bet}.")
BET_DOWN = N_("{name} has {bet} down.")
SITS_OUT = N_("{name} sits out.")
# Translators: the chip buttons make a new bet, and do not add to the one that Deal would repeat.
_AFRESH = N_("A new bet starts at 0.")
_QUEUE_SHOWN = 5


def title() -> str:
    return "### " + pgettext("the game", "Blackjack")


def fitted(table: TableView, faces: text.Faces | None, room: int) -> tuple[str, str]:
    """A table's cards and its prompt. For room, the currency goes before the cards' look does."""
    first = text.cards if faces is None or plain_words() else faces
    for writing in (first, text.cards, text.packed_cards):
        for unit in (nullcontext, currency.none):
            with unit():
                shown, asked = cards(table, writing), prompt(table)
            if text.length(shown + asked) <= room:
                return shown, asked
    return _short_cards(table), asked


def cards(table: TableView, faces: text.Faces) -> str:
    """The round in play, or the last one's result."""
    if table.round is None:
        return ""
    lines = [hands.dealer_line(table.round, faces)]
    for index, (member, balance) in enumerate(zip(table.members, table.balances, strict=True)):
        tag = table.tags.get(member.user_id, "")
        shown = balance if table.bank.in_currency else None  # or else its status has it
        lines += hands.seat_lines(table.round, index, member.name, shown, faces, tag)
    return "\n".join(lines)


def _short_cards(table: TableView) -> str:
    if (seen := table.round) is None:
        return ""
    seats = (
        hands.short_line(seat, member.name, text.packed_cards, table.tags.get(member.user_id, ""))
        for member, seat in zip(table.members, seen.seats, strict=True)
    )
    return "\n".join([hands.dealer_line(seen, text.packed_cards), *seats])


def prompt(table: TableView) -> str:
    """Whom the table is waiting for, and for how long."""
    if status := table.status():
        return status.closed if table.closed else _with_status(table, status)
    if table.closed:
        return PRIVATE_CLOSED() if table.private else CLOSED()
    if table.round is None or not table.in_play:
        return "\n".join([*_notices(table), _betting(table), *_queue(table)])
    lines = [*_notices(table), _waiting(table, table.round)]
    dealt_in = {member.user_id for member in table.members}
    joining = [
        p for p in table.players if p.bet_cents or not (p.user_id in dealt_in or p.sitting_out)
    ]
    if joining:
        names = ", ".join(_joiner(table, player) for player in joining)
        lines.append("-# " + _("In the next round: {names}", names=names))
    if away := " ".join(_away(table)):
        lines.append(f"-# {away}")
    return "\n".join([*lines, *_queue(table)])


def small_print(table: TableView) -> str:
    """The commitment, while bets are open. During play it would only fill a phone's screen."""
    if table.in_play or not table.takes_bets:
        return ""
    if table.round:
        # Translators: a commitment is the hash that fixes a shuffle before the bets are made.
        return "-# " + _("Next commitment: {commitment}", commitment=table.commitment)
    return "-# " + _("Shuffle commitment: {commitment}", commitment=table.commitment)


def _with_status(table: TableView, status: Status) -> str:
    lines = [*_notices(table), *status.lines]
    if table.round and table.in_play:
        return "\n".join([*lines, _waiting(table, table.round)])
    if table.takes_bets:
        lines.append(_betting(table))
    return "\n".join([*lines, *status.small_print])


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
    names = (_name(table, table.members[seat]) for seat in table.stood)
    lines = ["⏱️ " + _("{name} ran out of time, and was stood.", name=name) for name in names]
    if table.shuffled_early:
        lines.append("-# " + _("The shoe was shuffled early for this round. `/rules` says why."))
    return lines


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
            yield SITS_OUT(name=name)
    seated = {player.user_id for player in table.players}
    for member in table.members:
        if member.user_id not in seated:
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
    return f"{name} ({currency.brief(player.bet_cents)})" if player.bet_cents else name


def _betting(table: TableView) -> str:
    low, high = table.settings.min_bet * CHIP, table.settings.max_bet * CHIP
    ask = _("Bet {low} to {high}, and press Deal.", low=text.chips(low), high=currency.figure(high))
    lines = [f"**{ask}**"]
    seated = [player for player in table.players if not player.sitting_out]
    repeating = [player for player in seated if player.can_repeat and not player.bet_cents]
    lines += [_bettor(table, player) for player in seated if player not in repeating]
    if repeating:  # on one line, which keeps three players' results on a phone's screen
        lines.append("-# " + " ".join([*(_bettor(table, p) for p in repeating), _AFRESH()]))
    if away := [_name(table, player) for player in table.players if player.sitting_out]:
        repeats = (p.repeat_cents for p in table.players if p.sitting_out)
        listed = (
            f"{name} ({currency.brief(bet)})" for name, bet in zip(away, repeats, strict=True)
        )
        lines.append(
            "-# " + _("Sitting out, with what Deal would bet: {names}", names=", ".join(listed))
        )
    if not table.players:
        lines.append(_("Every seat is free. Deal alone bets {bet}.", bet=currency.brief(low)))
    if table.together:
        lines.append("-# " + _("Everyone plays their hands at once."))
    if table.counting_down:
        when = text.countdown(table.deadline)
        # Translators: {when} is a countdown, such as "in 15 seconds".
        lines.append("-# " + _("Cards come when all are ready, or {when}.", when=when))
    if table.settings.rules.penetration:
        lines.append(_shoe(table))
    return "\n".join(lines)


def _bettor(table: TableView, player: PlayerView) -> str:
    name, bet = _name(table, player), currency.brief(player.bet_cents or player.repeat_cents)
    if player.ready:
        line = _marked("✅", READY(name=name, bet=bet))
    elif player.bet_cents:
        line = _marked("🟡", BET_DOWN(name=name, bet=bet))
    elif player.can_repeat:
        # Translators: pressing the Deal button would bet this much.
        line = _("{name} bets {bet} on Deal.", name=name, bet=bet)
    else:
        line = _marked("⚪", _("{name} cannot bet {bet} now.", name=name, bet=bet))
    if not table.bank.in_currency or any(
        member.user_id == player.user_id for member in table.members
    ):
        return line  # their balance stands under their result
    return f"{line} " + _("Balance {balance}.", balance=currency.brief(player.balance_cents))


def _marked(emoji: str, line: str) -> str:
    """The emoji only repeats the words, so plain words do without it."""
    return line if plain_words() else f"{emoji} {line}"


def _shoe(table: TableView) -> str:
    if not table.cards_dealt:
        return "-# " + _("The shoe is freshly shuffled.")
    return "-# " + ngettext(
        "{count} card is out of this shoe.",
        "{count} cards are out of this shoe.",
        table.cards_dealt,
    )


def seated(table: TableView, user_id: int, link: str | None) -> str:
    """The private answer to someone who joins without moving the table."""
    player = next((player for player in table.players if player.user_id == user_id), None)
    if player is None:
        return CLOSED()
    bet = currency.figure(player.bet_cents or player.repeat_cents)
    if table.in_play and player.bet_cents:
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
    elif player.bet_cents:
        note = _("You put {bet} down. Press Deal when you are ready.", bet=bet)
    else:
        note = _("You took a seat. Choose a bet, or just press Deal to bet {bet}.", bet=bet)
    note += " " + _("Your balance was {balance}.", balance=currency.figure(player.balance_cents))
    label = _("Go to the table")
    return f"{note} [{label}]({link})" if link else note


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
    refund = _("The stakes still in play have gone back. Use `/blackjack` to play again.")
    return f"{notice} {refund}"


def own_cards(seen: RoundView, seat: int, name: str) -> str:
    return "\n".join([hands.dealer_line(seen), *hands.seat_lines(seen, seat, name)])
