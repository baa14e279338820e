"""The sentences for refusals about duels."""

from enum import Enum

from bot.features.duels.refusals import Reason
from bot.ui.language import N_, Message

SENTENCES: dict[Enum, Message] = {
    Reason.OFF: N_("Duels are turned off in this server."),
    Reason.YOURSELF: N_("You cannot duel yourself. Leave `member` out to challenge anyone."),
    Reason.ROUNDS: N_("A duel has from 1 to 20 rounds."),
    Reason.NOT_A_STAKE: N_(
        "{cause} A stake is a whole amount, such as `250`. Leave it out to duel for honour."
    ),
    Reason.IN_A_DUEL: N_("You are in a duel. Finish it first."),
    Reason.THEY_ARE_IN_A_DUEL: N_("{name} is in a duel just now. Try again when it is over."),
    Reason.ONE_CHALLENGE: N_(
        "You have a challenge open until {when}. Press **Decline** on it to withdraw it."
    ),
    Reason.ASKED_LATELY: N_("You have just challenged {name}. Wait a few minutes to ask again."),
    Reason.NOT_TAKING_CHALLENGES: N_("{name} is not taking challenges."),
    Reason.NO_STAKES: N_("Gifts are turned off in this server, so duels are for honour only."),
    Reason.TOO_NEW_TO_STAKE: N_(
        "New accounts and new members can duel only for honour. You can stake from {when}."
    ),
    Reason.CANNOT_COVER_STAKE: N_(
        "The stake is {stake_with_unit}, and you have only {have} that are not on a table."
    ),
    Reason.OVER_THE_CAPS: N_(
        "A stake counts toward the caps on gifts and balances, which leave you "
        "{left_with_unit} to stake today."
    ),
    Reason.CHALLENGER_CANNOT: N_("{name} cannot play this duel just now. Nothing was staked."),
    Reason.CHALLENGE_GONE: N_("That challenge is no longer open. `/duel` makes another."),
    Reason.NOT_FOR_YOU: N_("That is not yours to answer. `/duel` makes a challenge of your own."),
    Reason.OWN_CHALLENGE: N_("That is your own challenge. **Decline** withdraws it."),
    Reason.NOT_IN_IT: N_("You are not in this duel. `/duel` makes a challenge of your own."),
    Reason.OVER: N_("This duel is over."),
    Reason.NO_HINTS: N_("Hints are off in a duel."),
}
