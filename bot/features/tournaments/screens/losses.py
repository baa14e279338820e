"""What a break, a deletion or a reset would cost in tournaments, for its confirmation."""

from collections.abc import Iterable, Sequence

from bot.features.tournaments.store.entries import Entry
from bot.features.tournaments.store.stored import Tournament
from bot.ui import text
from bot.ui.language import _, ngettext, number
from bot.ui.text import currency

_MOST_LISTED = 8


def to_a_break(entered: Sequence[tuple[Tournament, Entry]], until: float) -> list[str]:
    """An entry with no round played is withdrawn with its fee, and a finished one is safe."""
    return _listed(
        _break_line(tournament, entry, until)
        for tournament, entry in entered
        if entry.played and not entry.finished
    )


def to_a_deletion(entered: Sequence[tuple[Tournament, Entry]]) -> list[str]:
    return _listed(
        _("**You lose your entry** in tournament {number}, in {channel}.", **_named(tournament))
        + _fee(entry)
        for tournament, entry in entered
    )


def to_a_reset(tournament: Tournament | None) -> list[str]:
    if not (tournament and tournament.pool):
        return []
    return [
        _(
            "The fees in the tournament's pot go too: **{amount}**, which nobody will win or get "
            "back. Its entrants are told so, and entry becomes free.",
            amount=currency.amount(tournament.pool),
        )
    ]


def _break_line(tournament: Tournament, entry: Entry, until: float) -> str:
    left = tournament.rounds - entry.played
    facts = _named(tournament) | {"when": text.timestamp(tournament.ends, "f")}
    if until < tournament.ends:
        return ngettext(
            "Your {count} unplayed round in tournament {number}, in {channel}, waits for you "
            "until {when}.",
            "Your {count} unplayed rounds in tournament {number}, in {channel}, wait for you "
            "until {when}.",
            left,
            **facts,
        )
    lost = ngettext(
        "**You lose {count} unplayed round** in tournament {number}, in {channel}, which ends on "
        "{when}. It counts as a lost minimum bet.",
        "**You lose {count} unplayed rounds** in tournament {number}, in {channel}, which ends on "
        "{when}. Each counts as a lost minimum bet.",
        left,
        **facts,
    )
    return lost + _fee(entry)


def _named(tournament: Tournament) -> dict[str, str]:
    return {"number": number(tournament.number), "channel": text.channel(tournament.channel_id)}


def _fee(entry: Entry) -> str:
    """A bare figure, since the entry may be in a server with another currency."""
    if not entry.fee:
        return ""
    return " " + _("Your fee of {fee} is not returned.", fee=text.chips(entry.fee))


def _listed(lines: Iterable[str]) -> list[str]:
    listed = list(lines)
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED:] = [_("You are in more tournaments, which end later than these.")]
    return [f"- {line}" for line in listed]
