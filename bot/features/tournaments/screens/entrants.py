"""What /tournament says."""

from discord import ButtonStyle

from bot.features.tournaments.screens import table
from bot.features.tournaments.screens.terms import called_off, described, rules_button, title
from bot.features.tournaments.store.results import Placed, Standings, Upcoming
from bot.features.tournaments.store.stored import Status, Tournament
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Question, Screen, button, row
from bot.ui.language import D_, _, number, pgettext
from bot.ui.text import currency

GROUP = D_("Play in this server's tournament, or see its standings.")
COMMANDS = {
    "play": D_("Enter the tournament, or bring your table in it back."),
    "standings": D_("See everyone's place in the tournament."),
}


def confirm_fee(tournament: Tournament) -> Question:
    back = _(
        "The fee comes back if you never play, if nobody else does, or if the tournament is "
        "called off. It counts toward today's loss limit, if you have one."
    )
    label = _("Pay {fee} and enter", fee=currency.plain_figure(tournament.fee))
    shown = layout.box(
        f"### {title(tournament.number)}", described(tournament), layout.DIVIDER, back
    )
    return Question(layout.screen(shown), label, ButtonStyle.success)


def superseded(tournament_number: int) -> str:
    """For a button of a tournament that a later one has followed."""
    return _(
        "Tournament {number} is over, and any winners are in the hall of fame on "
        "`/leaderboard`. `/tournament` has the latest one.",
        number=number(tournament_number),
    )


def next_weekly(coming: Upcoming) -> str:
    when = text.timestamp(coming.at, "f")
    return _("No tournament is running. The next starts on {when}.", when=when)


def standings(found: Standings, viewer: str, now: float) -> Screen:
    tournament = found.tournament
    heading = f"### {title(tournament.number)}"
    if tournament.status in (Status.CANCELLING, Status.CANCELLED):
        return layout.screen(layout.box(heading, called_off(tournament)))
    named = names(found.listed)
    lines = "\n".join(_line(each, named, tournament.rounds) for each in found.listed)
    running = tournament.takes_moves(now)
    label = pgettext("tournament button", "Play")
    play = button(label, Id("tplay", "", tournament.number), ButtonStyle.success)
    small_print = f"-# {table.unplayed(tournament.min_bet)}"
    if found.last > 1:
        page, last = number(found.number), number(found.last)
        small_print += " " + _("This is page {page} of {last}.", page=page, last=last)
    return layout.screen(
        layout.box(
            f"{heading}\n{_state(tournament, running)}",
            lines or _("Nobody has entered."),
            _own(found.own, text.name(viewer), tournament.entrants),
            small_print,
            colour=layout.GOLD,
        ),
        *layout.pager("places", str(tournament.number), found.number, found.last),
        *([row(play, rules_button(tournament))] if running else []),
    )


def names(listed: tuple[Placed, ...]) -> dict[int, str]:
    return {0: text.DELETED()} | text.names({p.user_id: p.name for p in listed if p.user_id})


def _state(tournament: Tournament, running: bool) -> str:
    if not running:
        return _("The tournament ended on {when}.", when=text.timestamp(tournament.ends, "f"))
    ends = _("The tournament ends {countdown}.", countdown=text.countdown(tournament.ends))
    if pot := tournament.pool + tournament.prize:
        amount = currency.amount(pot, bold=True)
        return f"{ends} " + _("The winners share up to {amount}.", amount=amount)
    return ends


def _line(placed: Placed, named: dict[int, str], rounds: int) -> str:
    # Translators: rounds played out of all, as in 3/20. Keep it short, for a phone.
    played = _("{played}/{rounds} played", played=number(placed.played), rounds=number(rounds))
    name = named[placed.user_id]
    if not placed.rank:
        return " · ".join([name, pgettext("in a tournament's standings", "no place"), played])
    return f"`#{number(placed.rank)}` {name} · {text.chips(placed.score)} · {played}"


def _own(own: Placed | None, viewer: str, entrants: int) -> str:
    if own is None:
        return ""
    if not own.rank:
        return _("{name}, you have no place.", name=viewer)
    return _(
        "{name}, you are **#{rank}** of {members}, with {score}.",
        name=viewer,
        rank=number(own.rank),
        members=number(entrants),
        score=text.chips(own.score),
    )
