"""What /tournament says."""

from discord import ButtonStyle

from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.screens import table
from bot.features.tournaments.screens.refusals import SENTENCES
from bot.features.tournaments.screens.terms import called_off, cost, described, rules_button, title
from bot.features.tournaments.store.results import Placed, Standings, Upcoming
from bot.features.tournaments.store.stored import Status, Tournament
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, Question, Screen, button, row
from bot.ui.language import D_, _, number, pgettext
from bot.ui.text import currency

UNDER_TERMS = "terms"  # the scope of an Enter button whose message has the terms
GROUP = D_("Play in this server's tournament, or see its standings.")
COMMANDS = {
    "play": D_("Enter the tournament, or bring your table in it back."),
    "standings": D_("See everyone's place in the tournament."),
}


def confirm_fee(tournament: Tournament, *, seen_terms: bool) -> Question:
    back = _(
        "The fee comes back if you never play, if nobody else does, or if the tournament is "
        "called off. It counts toward today's loss limit, if you have one."
    )
    label = _("Pay {fee} and enter", fee=currency.plain_figure(tournament.fee))
    terms = cost(tournament) if seen_terms else described(tournament)
    shown = layout.box(f"### {title(tournament.number)}", terms, layout.DIVIDER, back)
    return Question(layout.screen(shown), label, ButtonStyle.success)


def entered_early(tournament: Tournament) -> Screen:
    words = _(
        "You are in tournament {number}. It starts on {when}, and `/tournament play` then opens "
        "your table.",
        number=number(tournament.number),
        when=text.timestamp(tournament.starts, "f"),
    )
    return layout.screen(words)


def finished(tournament: Tournament) -> Screen:
    buttons = row(standings_button(tournament), _share_button(tournament))
    return layout.screen(SENTENCES[Reason.NO_ROUNDS_LEFT], buttons)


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
    buttons = [_share_button(tournament)] if found.result else []
    if tournament.takes_entries(now):
        way_in = play_button if tournament.takes_moves(now) else enter_button
        buttons = [way_in(tournament), rules_button(tournament), *buttons]
    small_print = f"-# {table.unplayed(tournament.min_bet)}"
    if found.last > 1:
        page, last = number(found.number), number(found.last)
        small_print += " " + _("This is page {page} of {last}.", page=page, last=last)
    return layout.screen(
        layout.box(
            f"{heading}\n{state(tournament, now)}",
            lines(found.listed, tournament.rounds) or _("Nobody has entered."),
            _own(found.own, text.name(viewer), tournament.entrants),
            small_print,
            colour=layout.GOLD,
        ),
        *layout.pager("places", str(tournament.number), found.number, found.last),
        *([row(*buttons)] if buttons else []),
    )


def names(listed: tuple[Placed, ...]) -> dict[int, str]:
    return {0: text.DELETED()} | text.names({p.user_id: p.name for p in listed if p.user_id})


def lines(listed: tuple[Placed, ...], rounds: int) -> str:
    named = names(listed)
    return "\n".join(_line(each, named, rounds) for each in listed)


def enter_button(tournament: Tournament, scope: str = "") -> Component:
    label = pgettext("tournament button", "Enter")
    return button(label, Id("tplay", scope, tournament.number), ButtonStyle.success)


def play_button(tournament: Tournament) -> Component:
    label = pgettext("tournament button", "Play")
    return button(label, Id("tplay", "", tournament.number), ButtonStyle.success)


def standings_button(tournament: Tournament) -> Component:
    return button(_("Standings"), Id("standings", "", tournament.number))


def state(tournament: Tournament, now: float) -> str:
    """The time left, which Discord counts down by itself, and the pot."""
    if not tournament.takes_entries(now):
        return _("The tournament ended on {when}.", when=text.timestamp(tournament.ends, "f"))
    left = _("The tournament ends {countdown}.", countdown=text.countdown(tournament.ends))
    if tournament.yet_to_start(now):
        left = _("The tournament starts {countdown}.", countdown=text.countdown(tournament.starts))
    if pot := tournament.pool + tournament.prize:
        amount = currency.amount(pot, bold=True)
        return f"{left} " + _("The winners share up to {amount}.", amount=amount)
    return left


def _share_button(tournament: Tournament) -> Component:
    return button(table.SHARE, Id("tshare", "", tournament.number))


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
