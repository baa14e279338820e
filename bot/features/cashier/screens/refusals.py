"""The sentences for the cashier's refusals."""

from enum import Enum

from bot.features.cashier.refusals import Reason
from bot.ui.language import N_, Message

SENTENCES: dict[Enum, Message] = {
    Reason.OFF: N_("This server has no cashier. An admin can open one with `/casino cashier on`."),
    Reason.NO_TOKEN: N_("The bot's host has removed its UnbelievaBoat token, so nothing moved."),
    Reason.BAD_TOKEN: N_(
        "UnbelievaBoat refuses the bot's token, so nothing moved. The bot's host must renew it."
    ),
    Reason.NOT_AUTHORISED: N_(
        "UnbelievaBoat does not let the bot use this server's economy, so nothing moved. "
        "`/casino cashier on` gives an admin the link that allows it."
    ),
    Reason.UNREACHABLE: N_("UnbelievaBoat is not answering, and nothing moved. Try again later."),
    Reason.ONE_AT_A_TIME: N_("Your last transfer is still under way. Wait for its answer."),
    Reason.WAITING: N_(
        "UnbelievaBoat did not confirm your transfer {id}. Nothing is lost: ask an admin to settle "
        "it with `/casino cashier pending`. Until then you cannot buy or sell."
    ),
    Reason.NOT_AN_AMOUNT: N_("{cause} Give a whole amount, such as `500`, `half` or `max`."),
    Reason.TOO_LITTLE: N_("The least that the cashier exchanges is {least_with_unit}."),
    Reason.TOO_LITTLE_CASH: N_(
        "Your UnbelievaBoat cash buys {most_with_unit} at most. Withdraw from its bank for more."
    ),
    Reason.TOO_FEW_CHIPS: N_("You have {most_with_unit} to sell, not counting any on a table."),
    Reason.OVER_THE_BALANCE_CAP: N_("The cap on balances lets you buy {most_with_unit} at most."),
    Reason.OVER_THE_DAILY_CAP: N_("The daily cap lets you sell {most_with_unit} more today."),
    Reason.UNLIMITED_CASH: N_("Your UnbelievaBoat cash has no limit, so it cannot be exchanged."),
    Reason.SPENT_MEANWHILE: N_(
        "Your cash was spent elsewhere meanwhile. What was taken has been put back, and you "
        "bought nothing."
    ),
    Reason.SUSPENDED: N_(
        "The bot was restored from a backup, so selling waits until an admin has looked at "
        "`/casino cashier pending`."
    ),
    Reason.SETTLED: N_("That transfer has been settled already."),
    Reason.UNSETTLED: N_("First see to what waits in `/casino cashier pending`."),
    Reason.NOT_A_RATE: N_(
        "The rate is what one UnbelievaBoat coin buys, such as `1`, `10` or `1/100`. "
        "It can be a million at most, either way."
    ),
    Reason.PLAYERS_HAVE_THE_EDGE: N_(
        "The cashier cannot be on with rules that give the players the edge, in any channel. "
        "`/casino rules` shows the edge."
    ),
    Reason.RESETS_BY_ITSELF: N_(
        "Each season here ends with a reset, which would destroy what members have bought. "
        "Use `/casino season` to keep the balances first."
    ),
}
