"""The recap that is posted each week."""

from datetime import date, timedelta

from babel.dates import format_skeleton

from bot.features.leaderboard.screens import podium, tournament_winners
from bot.features.leaderboard.store.boards import Board
from bot.features.recap.screens.command import TITLE
from bot.features.recap.store import Recap
from bot.features.tournaments.store.results import Upcoming
from bot.store.guilds.settings import WEEK
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.language import _, ngettext

_MOST_WINNERS = 3


def recap(week: Recap) -> layout.Screen:
    # Plain dates, because a timestamp would show a Sunday or a Tuesday to readers in other zones.
    first, last = week.monday, week.monday + timedelta(days=WEEK - 1)
    dates = _("The week ran from {first} to {last}.", first=_day(first), last=_day(last))
    parts: list[layout.Part] = [
        f"### {TITLE()}\n{dates} {_played(week) if week.players else ''}".rstrip(),
        dict(layout.DIVIDER),
        ""
        if week.winners[Board.PROFIT] or not week.players
        else _("Nobody finished the week with a profit."),
        *("\n".join(podium(board, winners)) for board, winners in week.winners.items()),
        *(tournament_winners(past, _MOST_WINNERS) for past in week.won),
        dict(layout.DIVIDER),
        _tournament(week.tournament) if week.tournament else "",
        "-# " + _("`/leaderboard` has all of last week's places."),
    ]
    return layout.screen(layout.box(*parts, colour=layout.GOLD))


def _played(week: Recap) -> str:
    if week.won or week.tournament:  # whose rounds count toward no board
        return ngettext(
            "{count} member played outside tournaments.",
            "{count} members played outside tournaments.",
            week.players,
        )
    if week.players == 1:
        return _("One member played.")
    return ngettext("{count} member played.", "{count} members played.", week.players)


def _tournament(upcoming: Upcoming) -> str:
    when = text.timestamp(upcoming.at, "f")
    if upcoming.running:
        return _("A tournament is on until {when}. Enter it with `/tournament play`.", when=when)
    if upcoming.takes_entries:
        return _(
            "The next tournament starts on {when}. Enter it with `/tournament play`.", when=when
        )
    return _("The next tournament starts on {when}.", when=when)


def _day(day: date) -> str:
    locale = language.current().locale
    return format_skeleton("MMMMd", day, locale="en_GB" if locale.language == "en" else locale)
