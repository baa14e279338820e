"""What /casino tournament says."""

from discord import ButtonStyle

from bot.core.amounts import BadAmount
from bot.features.tournaments import terms as limits
from bot.features.tournaments.screens.terms import described, title
from bot.features.tournaments.store.starting import Series
from bot.features.tournaments.terms import Terms
from bot.store.tournaments.stored import Status, Tournament
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen, button, row
from bot.ui.text import refusals

GROUP = "Start a tournament, or end one."
COMMANDS = {
    "start": "Start a tournament, and announce it in this channel.",
    "end": "End the tournament now, and pay its winners.",
    "cancel": "Call the tournament off, and return every fee.",
    "stop": "Stop the weekly tournaments. The one in play goes on.",
}
OPTIONS = {
    "rounds": f"How many rounds each member plays. {Terms().rounds}, unless you choose.",
    "hours": f"How many hours it is open for. {Terms().hours}, unless you choose.",
    "fee": "The chips that an entry costs, such as 100 or 2.5k. Free, unless you choose.",
    "prize": "The chips that the house adds to the fees, such as 5k.",
    "weekly": "True starts it again at this time every week.",
}
NOTHING = ("", "free", "none", "no")  # ways to type an amount of 0
OUT_OF_RANGE = {
    "rounds": f"A tournament has from 1 to {limits.MOST_ROUNDS:,} rounds, so none was started.",
    "hours": (
        f"A tournament lasts from 1 to {limits.MOST_HOURS} hours, and a weekly one under seven "
        f"days: {limits.MOST_WEEKLY_HOURS} hours at most. None was started."
    ),
    "fee": f"A fee is at most {limits.MOST_FEE:,} chips, so no tournament was started.",
    "prize": f"A prize is at most {limits.MOST_PRIZE:,} chips, so no tournament was started.",
}
SERIES_STOPPED = "No more weekly tournaments will start. One that is in play goes on."
_NOT_AN_AMOUNT = {
    "fee": "{cause} The fee is a number of chips, such as `100` or `2.5k`.",
    "prize": "{cause} The prize is a number of chips, such as `5000` or `5k`.",
}


def not_an_amount(option: str, bad: BadAmount) -> str:
    return _NOT_AN_AMOUNT[option].format(cause=refusals.bad_amount(bad))


def confirm_start(planned: Tournament, terms: Terms, series: Series | None) -> Screen:
    notes = ["It will be announced here, and played by this channel's rules as they are now."]
    if terms.weekly:
        notes.append("It will start again at this time every week, unless another is running.")
    if terms.weekly and series:
        notes.append("That replaces the weekly tournament that this server has now.")
    elif series and series.next_start < planned.ends:
        when = text.timestamp(series.next_start, "f")
        notes.append(f"The weekly tournament of {when} will be skipped if this is still running.")
    start = Id("tstart", "_".join(str(int(each)) for each in terms))
    return layout.screen(
        layout.box(
            f"### Start tournament {planned.number:,}?",
            described(planned),
            layout.DIVIDER,
            " ".join(notes),
        ),
        row(button("Cancel", Id("cancel")), button("Start", start, ButtonStyle.success)),
    )


def terms_in(target: Id) -> Terms | None:
    """The terms that a confirmation showed."""
    *figures, weekly = target.scope.split("_")
    if len(figures) != len(Terms._fields) - 1 or not all(map(str.isdigit, figures)):
        return None
    rounds, hours, fee, prize = map(int, figures)
    return Terms(rounds, hours, fee, prize, weekly == "1")


def started(tournament: Tournament, *, weekly: bool) -> Screen:
    words = f"{title(tournament.number)} has started, and ends {text.countdown(tournament.ends)}."
    if weekly:
        words += " `/casino tournament stop` stops it from repeating."
    return layout.screen(words)


def confirm_stop(tournament: Tournament, status: Status) -> Screen:
    number = tournament.number
    if status is Status.CANCELLING:
        words = (
            f"Call off tournament {number:,}? Every fee goes back, and nobody wins. "
            "This cannot be undone."
        )
        return layout.confirm(words, "Call it off", Id("tcancel", "", number))
    words = (
        f"End tournament {number:,} now? Hands in play stand, each unplayed round counts as a "
        "lost minimum bet, and the winners are paid. This cannot be undone."
    )
    return layout.confirm(words, "End it now", Id("tend", "", number))


def stopped(number: int, status: Status, series: Series | None) -> Screen:
    words = f"Tournament {number:,} has ended. Its result goes to the channel where it began."
    if status is Status.CANCELLING:
        words = f"Tournament {number:,} is called off, and every fee has gone back."
    if series:
        words += (
            f" The next weekly one starts on {text.timestamp(series.next_start, 'f')}, "
            "unless you use `/casino tournament stop`."
        )
    return layout.screen(words)


def still_stopping(number: int) -> Screen:
    return layout.screen(
        f"Tournament {number:,} is over, but Upcard cannot reach its database. "
        "It will finish paying out as soon as it can."
    )
