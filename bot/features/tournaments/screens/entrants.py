"""What /tournament says."""

from discord import ButtonStyle

from bot.features.tournaments.screens.terms import described, title
from bot.features.tournaments.store.results import Placed, Standings, Upcoming
from bot.store.tournaments.stored import Status, Tournament
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen, button, row
from bot.ui.table import tournament as table
from bot.ui.text import currency

GROUP = "Play in this server's tournament, or see its standings."
COMMANDS = {
    "play": "Enter the tournament, or bring your table in it back.",
    "standings": "See everyone's place in the tournament.",
}


def confirm_fee(tournament: Tournament) -> Screen:
    stays = (
        "Once you are dealt a card, the fee comes back only if the tournament is called off or "
        "nobody else enters. It counts toward today's loss limit, if you have one."
    )
    pay = button(
        f"Pay {currency.plain_figure(tournament.fee)} and enter",
        Id("tpay", "", tournament.number),
        ButtonStyle.success,
    )
    return layout.screen(
        layout.box(f"### {title(tournament.number)}", described(tournament), layout.DIVIDER, stays),
        row(button("Cancel", Id("cancel")), pay),
    )


def superseded(number: int) -> str:
    """For a button of a tournament that a later one has followed."""
    return (
        f"Tournament {number:,} is over, and any winners are in the hall of fame on "
        "`/leaderboard`. `/tournament` has the latest one."
    )


def next_weekly(coming: Upcoming) -> str:
    return f"No tournament is running. The next starts on {text.timestamp(coming.at, 'f')}."


def standings(found: Standings, viewer: str, now: float) -> Screen:
    tournament = found.tournament
    heading = f"### {title(tournament.number)}"
    if tournament.status in (Status.CANCELLING, Status.CANCELLED):
        return layout.screen(layout.box(heading, "It was called off, and every fee went back."))
    named = names(found.listed)
    lines = "\n".join(_line(each, named, tournament.rounds) for each in found.listed)
    running = tournament.takes_moves(now)
    play = (
        [row(button("Play", Id("tplay", "", tournament.number), ButtonStyle.success))]
        if running
        else []
    )
    small_print = f"-# {table.unplayed(tournament.min_bet)}"
    if found.last > 1:
        small_print += f" This is page {found.number:,} of {found.last:,}."
    return layout.screen(
        layout.box(
            f"{heading}\n{_state(tournament, running)}",
            lines or "Nobody has entered.",
            _own(found.own, text.name(viewer), tournament.entrants),
            small_print,
            colour=layout.GOLD,
        ),
        *layout.pager("places", str(tournament.number), found.number, found.last),
        *play,
    )


def names(listed: tuple[Placed, ...]) -> dict[int, str]:
    return {0: text.DELETED()} | text.names({p.user_id: p.name for p in listed if p.user_id})


def _state(tournament: Tournament, running: bool) -> str:
    if not running:
        return f"It ended on {text.timestamp(tournament.ends, 'f')}."
    ends = f"It ends {text.countdown(tournament.ends)}."
    if pot := tournament.pool + tournament.prize:
        return f"{ends} There is {currency.amount(pot, bold=True)} to win."
    return ends


def _line(placed: Placed, named: dict[int, str], rounds: int) -> str:
    name, played = named[placed.user_id], f"{placed.played:,}/{rounds:,}"
    if not placed.rank:
        return f"{name} · no place · {played} played"
    return f"`#{placed.rank:,}` {name} · {text.chips(placed.score)} · {played} played"


def _own(own: Placed | None, viewer: str, entrants: int) -> str:
    if own is None:
        return ""
    if not own.rank:
        return f"{viewer}, you have no place."
    score = text.chips(own.score)
    return f"{viewer}, you are **#{own.rank:,}** of {entrants:,}, with {score}."
