"""What a member is told when a request about a tournament is refused."""

from enum import Enum

from bot.features.tournaments.refusals import Reason
from bot.ui.language import N_, Message

SENTENCES: dict[Enum, Message] = {
    Reason.NO_TOURNAMENT: N_(
        "No tournament is running. An admin can start one with `/casino tournament start`."
    ),
    Reason.TOURNAMENT_RUNNING: N_(
        "A server has one tournament at a time, and this one's ends on {when}. "
        "`/casino tournament end` ends it sooner."
    ),
    Reason.TOURNAMENT_OVER: N_(
        "That tournament is over. `/tournament standings` shows how it ended."
    ),
    Reason.NOT_STARTED: N_("The tournament has not started. You can play from {when}."),
    Reason.SPANS_RESET: N_(
        "Every balance is reset on {when}, which would take this tournament's fees. "
        "Have it end before then, make it free, or start it afterwards."
    ),
    Reason.NO_SERIES: N_("This server has no weekly tournament to stop."),
    Reason.NOT_ENTERED: N_("You are not in this tournament. `/tournament play` enters it."),
    Reason.ENTERED_BEFORE: N_(
        "You entered this tournament before you deleted your data, and everyone has one entry."
    ),
    Reason.NO_ROUNDS_LEFT: N_("You have finished this tournament, so you can bet no more in it."),
    Reason.TOO_NEW_TO_PAY: N_(
        "New accounts and new members cannot pay a fee yet. You can from {when}."
    ),
    Reason.CANNOT_COVER_FEE: N_(
        "The fee is {fee_with_unit}, and you have {have} that are not on a table."
    ),
    Reason.NOTHING_TO_SHARE: N_(
        "You have no result to share. That takes a place in the tournament, and no round left."
    ),
    Reason.NO_PRIZES: N_("The house adds no prize while the cashier is open. A `fee` makes a pot."),
    Reason.PRIZE_PROMISED: N_(
        "The open tournament has a prize from the house. End it or cancel it first."
    ),
    Reason.NO_HINTS: N_("Hints are off in tournaments. **Review** still goes over each round."),
}
