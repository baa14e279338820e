"""What the table's message says, and the private notes that go with it."""

from collections.abc import Iterator

from blackjack.money import CHIP
from blackjack.round import Phase
from blackjack.view import RoundView
from bot.store.chips.wallets import Member
from bot.tables.view import PlayerView, TableView
from bot.ui import text
from bot.ui.table import tournament
from bot.ui.text import currency, hands

COMMAND = "Open this channel's table or join it, and put a bet down."
BET_OPTION = "How many chips: 250, 1.5k, half, all or max."
PACE_OPTION = "For a table that you open: whether players take turns, or all play at once."
PACES = {"turns": "turns", "together": "together"}
PRIVATE_OPTION = "True deals a table that only you can see, or brings it back."
_QUEUE_SHOWN = 5
_AFRESH = "Chips start from 0."  # they do not add to the bet that Deal would repeat
TITLE = "### Blackjack"
CLOSED = "This table has closed, and any undealt bets went back. Use `/blackjack` to play again."


PRIVATE_CLOSED = (
    "Your private table has closed, and any undealt bet went back. "
    "Use `/blackjack private:True` to play again."
)
OTHER_SETTINGS = (
    "The table took on the limits and rules of this channel, so that click did no more."
)
SHOWN_AGAIN = "Your private table is shown in a newer message."


def cards(table: TableView, faces: text.Faces) -> str:
    """The round in play, or the last one's result."""
    if table.round is None:
        return ""
    lines = [hands.dealer_line(table.round, faces)]
    for index, (member, balance) in enumerate(zip(table.members, table.balances, strict=True)):
        tag = table.tags.get(member.user_id, "")
        shown = None if table.tournament else balance  # a stack has a line of its own
        lines += hands.seat_lines(table.round, index, member.name, shown, faces, tag)
    return "\n".join(lines)


def prompt(table: TableView) -> str:
    """Whom the table is waiting for, and for how long."""
    if table.tournament:
        return tournament.closed(table) if table.closed else _in_tournament(table)
    if table.closed:
        return PRIVATE_CLOSED if table.private else CLOSED
    if table.round is None or not table.in_play:
        return "\n".join([*_notices(table), _betting(table), *_queue(table)])
    lines = [*_notices(table), _waiting(table, table.round)]
    dealt_in = {member.user_id for member in table.members}
    joining = [
        p for p in table.players if p.bet_cents or not (p.user_id in dealt_in or p.sitting_out)
    ]
    if joining:
        lines.append("-# In the next round: " + ", ".join(_joiner(table, p) for p in joining))
    if away := " ".join(_away(table)):
        lines.append(f"-# {away}")
    return "\n".join([*lines, *_queue(table)])


def small_print(table: TableView) -> str:
    """The commitment, while bets are open. During play it would only fill a phone's screen."""
    if table.in_play or not tournament.takes_bets(table):
        return ""
    return f"-# {'Next' if table.round else 'Shuffle'} commitment: {table.commitment}"


def _in_tournament(table: TableView) -> str:
    lines = [*_notices(table), *tournament.standing(table)]
    if table.round and table.in_play:
        return "\n".join([*lines, _waiting(table, table.round)])
    if tournament.takes_bets(table):
        lines.append(_betting(table))
    return "\n".join([*lines, *tournament.small_print(table)])


def _waiting(table: TableView, seen: RoundView) -> str:
    when = text.countdown(table.deadline)
    names = ", ".join(_name(table, table.members[seat]) for seat in seen.waiting_for)
    if seen.phase is Phase.INSURANCE:
        return (
            "**Insurance?** It costs half your bet, and pays 2 to 1 if the dealer has blackjack.\n"
            f"Waiting for {names}.\n-# The offer ends {when}."
        )
    if not seen.together:
        return f"It is {names}'s turn.\n-# The hand stands {when}."
    if len({round(table.deadlines[seat]) for seat in seen.waiting_for}) == 1:
        return f"Still deciding: {names}.\n-# Hands that are not played stand {when}."
    first = min(seen.waiting_for, key=table.deadlines.__getitem__)
    who = _name(table, table.members[first])
    return f"Still deciding: {names}.\n-# Each has their own clock. {who}'s ends first, {when}."


def _notices(table: TableView) -> list[str]:
    """What the table did in this round that nobody clicked for."""
    names = (_name(table, table.members[seat]) for seat in table.stood)
    lines = [f"⏱️ {name} ran out of time, and was stood." for name in names]
    if table.shuffled_early:
        lines.append("-# The shoe was shuffled early for this round. `/rules` says why.")
    return lines


def _away(table: TableView) -> Iterator[str]:
    """A sentence for each player who will not be waited for at the next deal."""
    for player in table.players:
        name = _name(table, player)
        if player.returned_cents:
            bet = currency.brief(player.returned_cents)
            yield f"{name} missed the deal, sits out, and has their {bet} back."
        elif player.timed_out:
            yield f"{name} timed out, and sits out until they play again."
        elif player.sitting_out:
            yield f"{name} sits out."
    seated = {player.user_id for player in table.players}
    for member in table.members:
        if member.user_id not in seated:
            yield f"{_name(table, member)} leaves after this hand."


def _queue(table: TableView) -> list[str]:
    names = ", ".join(_name(table, member) for member in table.queue[:_QUEUE_SHOWN])
    if (more := len(table.queue) - _QUEUE_SHOWN) > 0:
        return [f"-# Waiting for a seat: {names} and {more} more."]
    return [f"-# Waiting for a seat: {names}."] if names else []


def _name(table: TableView, who: Member | PlayerView) -> str:
    return text.name(who.name, table.tags.get(who.user_id, ""))


def _joiner(table: TableView, player: PlayerView) -> str:
    name = _name(table, player)
    return f"{name} ({currency.brief(player.bet_cents)})" if player.bet_cents else name


def _betting(table: TableView) -> str:
    low, high = table.settings.min_bet * CHIP, table.settings.max_bet * CHIP
    lines = [f"**Bet {text.chips(low)} to {currency.figure(high)}, and press Deal.**"]
    seated = [player for player in table.players if not player.sitting_out]
    repeating = [player for player in seated if player.can_repeat and not player.bet_cents]
    lines += [_bettor(table, player) for player in seated if player not in repeating]
    if repeating:  # on one line, which keeps three players' results on a phone's screen
        lines.append("-# " + " ".join([*(_bettor(table, p) for p in repeating), _AFRESH]))
    if away := [_name(table, player) for player in table.players if player.sitting_out]:
        repeats = (p.repeat_cents for p in table.players if p.sitting_out)
        listed = (
            f"{name} ({currency.brief(bet)})" for name, bet in zip(away, repeats, strict=True)
        )
        lines.append("-# Sitting out, with what Deal would bet: " + ", ".join(listed))
    if not table.players:
        lines.append(f"Every seat is free. Deal alone bets {currency.brief(low)}.")
    if table.together:
        lines.append("-# Everyone plays their hands at once.")
    if table.counting_down:
        lines.append(f"-# Cards come when all are ready, or {text.countdown(table.deadline)}.")
    if table.settings.rules.penetration:
        lines.append(_shoe(table))
    return "\n".join(lines)


def _bettor(table: TableView, player: PlayerView) -> str:
    name, bet = _name(table, player), currency.brief(player.bet_cents or player.repeat_cents)
    if player.ready:
        line = f"✅ {name} is ready with {bet}."
    elif player.bet_cents:
        line = f"🟡 {name} has {bet} down."
    elif player.can_repeat:
        line = f"{name} bets {bet} on Deal."
    else:
        line = f"⚪ {name} cannot bet {bet} now."
    if table.tournament or any(member.user_id == player.user_id for member in table.members):
        return line  # their balance stands under their result
    return f"{line} Balance {currency.brief(player.balance_cents)}."


def _shoe(table: TableView) -> str:
    if not table.cards_dealt:
        return "-# The shoe is freshly shuffled."
    return f"-# {table.cards_dealt} cards are out of this shoe."


def seated(table: TableView, user_id: int, link: str | None) -> str:
    """The private answer to someone who joins without moving the table."""
    player = next((player for player in table.players if player.user_id == user_id), None)
    if player is None:
        return CLOSED
    bet = currency.figure(player.bet_cents or player.repeat_cents)
    if table.in_play and player.bet_cents:
        note = f"You joined for the next round with {bet} down. Press Deal when bets open."
    elif table.in_play:
        note = "You joined for the next round. Press Deal when bets open."
    elif player.sitting_out:
        note = f"You were sitting out. To play again, add chips, or press Deal to bet {bet}."
    elif player.ready:
        note = f"You were ready with {bet}."
    elif player.bet_cents:
        note = f"You put {bet} down. Press Deal when you are ready."
    else:
        note = f"You took a seat. Add chips, or just press Deal to bet {bet}."
    note += f" Your balance was {currency.figure(player.balance_cents)}."
    return f"{note} [Go to the table]({link})" if link else note


def moved(link: str | None) -> str:
    if link is None:
        return "This table has moved. Use `/blackjack` to bring it back."
    return f"This table has [moved down the channel]({link})."


def voided(round_id: str | None) -> str:
    if round_id is None:
        notice = "This table could not be resumed after a restart, so it has closed."
    else:
        notice = (
            f"Round `{round_id}` could not be resumed after a restart, so it is void. "
            "Verify shows its secret."
        )
    return f"{notice} The stakes still in play have gone back. Use `/blackjack` to play again."


def own_cards(seen: RoundView, seat: int, name: str) -> str:
    return "\n".join([hands.dealer_line(seen), *hands.seat_lines(seen, seat, name)])
