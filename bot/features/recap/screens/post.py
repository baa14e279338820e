"""The recap that is posted each week."""

from datetime import timedelta

from bot.features.leaderboard.screens import podium
from bot.features.leaderboard.store.boards import Board
from bot.features.recap.store import Recap
from bot.features.tournaments.store.results import Upcoming
from bot.store.guilds.settings import WEEK
from bot.ui import text
from bot.ui.interactions import layout


def recap(week: Recap) -> layout.Screen:
    # Plain dates, because a timestamp would show a Sunday or a Tuesday to readers in other zones.
    first, last = week.monday, week.monday + timedelta(days=WEEK - 1)
    dates = f"The week ran from {first.day} {first:%B} to {last.day} {last:%B}."
    played = "One member played." if week.players == 1 else f"{week.players:,} members played."
    parts: list[layout.Part] = [
        f"### Weekly recap\n{dates} {played}",
        dict(layout.DIVIDER),
        "" if week.winners[Board.PROFIT] else "Nobody finished the week with a profit.",
        *("\n".join(podium(board, winners)) for board, winners in week.winners.items()),
        dict(layout.DIVIDER),
        _tournament(week.tournament) if week.tournament else "",
        "-# `/leaderboard` has all of last week's places.",
    ]
    return layout.screen(layout.box(*parts, colour=layout.GOLD))


def _tournament(upcoming: Upcoming) -> str:
    when = text.timestamp(upcoming.at, "f")
    if upcoming.running:
        return f"A tournament is on until {when}. Enter it with `/tournament play`."
    return f"The next tournament starts on {when}."
