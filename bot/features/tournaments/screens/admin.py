"""What /casino tournament says."""

from discord import ButtonStyle

from bot.core.amounts import BadAmount
from bot.features.tournaments.screens.terms import called_off, described
from bot.features.tournaments.store.starting import Series
from bot.features.tournaments.store.stored import Status, Tournament
from bot.features.tournaments.terms import Terms
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.layout import Question, Screen
from bot.ui.language import D_, N_, _, number, pgettext
from bot.ui.text import refusals

GROUP = D_("Start a tournament, or end one.")
COMMANDS = {
    "start": D_("Start a tournament, and announce it in this channel."),
    "end": D_("End the tournament now, and pay its winners."),
    "cancel": D_("Call the tournament off, and return every fee."),
    "stop": D_("Stop the weekly tournaments. The one in play goes on."),
}
OPTIONS = {
    "rounds": D_("How many rounds each member plays. 20, unless you choose."),
    "hours": D_("How many hours it is open for. 24, unless you choose."),
    "fee": D_("The chips that an entry costs, such as 100 or 2.5k. Free, unless you choose."),
    "prize": D_("The chips that the house adds to the fees, such as 5k."),
    "weekly": D_("True starts it again at this time every week."),
}
SERIES_STOPPED = N_("No more weekly tournaments will start. One that is in play goes on.")
_OUT_OF_RANGE = {
    "rounds": N_("No tournament was started: its number of rounds must be from 1 to {most}."),
    "hours": N_(
        "No tournament was started: its number of hours must be from 1 to {most}. "
        "A weekly one must last under seven days."
    ),
    "fee": N_("No tournament was started: its fee can be at most {most}."),
    "prize": N_("No tournament was started: its prize can be at most {most}."),
}
_NOT_AN_AMOUNT = {
    "fee": N_("The fee is an amount, such as `100` or `2.5k`."),
    "prize": N_("The prize is an amount, such as `5000` or `5k`."),
}


def not_an_amount(option: str, bad: BadAmount) -> str:
    return f"{refusals.bad_amount(bad)} {_NOT_AN_AMOUNT[option]()}"


def out_of_range(option: str, most: int) -> str:
    return _OUT_OF_RANGE[option](most=number(most))


def confirm_start(planned: Tournament, terms: Terms, series: Series | None) -> Question:
    notes = [_("It will be announced here, and played by this channel's rules as they are now.")]
    if terms.weekly:
        notes.append(_("It will start again at this time every week, unless another is running."))
    if terms.weekly and series:
        notes.append(_("That replaces the weekly tournament that this server has now."))
    elif series and series.next_start < planned.ends:
        when = text.timestamp(series.next_start, "f")
        notes.append(
            _(
                "The weekly tournament of {when} will be skipped if this is still running.",
                when=when,
            )
        )
    if terms.fee:
        notes.append(
            _(
                "Fees are outside the cap on gifts: members who lose on purpose can pass theirs "
                "to a friend."
            )
        )
    heading = "### " + _("Start tournament {number}?", number=number(planned.number))
    shown = layout.box(heading, described(planned), layout.DIVIDER, " ".join(notes))
    return Question(
        layout.screen(shown), pgettext("tournament button", "Start"), ButtonStyle.success
    )


def started(tournament: Tournament, *, weekly: bool) -> Screen:
    facts = {"number": number(tournament.number), "countdown": text.countdown(tournament.ends)}
    words = _("Tournament {number} has started, and ends {countdown}.", **facts)
    if weekly:
        words += " " + _("`/casino tournament stop` stops it from repeating.")
    return layout.screen(words)


def confirm_stop(tournament: Tournament, status: Status) -> Question:
    which = number(tournament.number)
    if status is Status.CANCELLING:
        said = [_("Call off tournament {number}? Nobody wins.", number=which)]
        said += [_("Every fee goes back.")] if tournament.fee else []
        words = " ".join([*said, _("This cannot be undone.")])
        return layout.question(words, pgettext("tournament button", "Call it off"))
    words = _(
        "End tournament {number} now? Hands in play stand, each unplayed round counts as a "
        "lost minimum bet, and the winners are paid. This cannot be undone.",
        number=which,
    )
    return layout.question(words, pgettext("tournament button", "End it now"))


def stopped(tournament: Tournament, status: Status, series: Series | None) -> Screen:
    words = _(
        "Tournament {number} has ended. Its result goes to the channel where it began.",
        number=number(tournament.number),
    )
    if status is Status.CANCELLING:
        words = called_off(tournament)
    if series:
        words += " " + _(
            "The next weekly one starts on {when}, unless you use `/casino tournament stop`.",
            when=text.timestamp(series.next_start, "f"),
        )
    return layout.screen(words)


def still_stopping(tournament_number: int) -> Screen:
    return layout.screen(
        _(
            "Tournament {number} is over, but Upcard cannot reach its database. "
            "It will finish paying out as soon as it can.",
            number=number(tournament_number),
        )
    )
