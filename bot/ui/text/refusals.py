"""What a player is told when the answer is no."""

from collections.abc import Mapping
from datetime import datetime
from enum import Enum

from blackjack.actions import Objection
from bot.core.amounts import BadAmount, Cause
from bot.core.refusals import Fact, Refusal, Why
from bot.ui import text
from bot.ui.language import N_, Message, _
from bot.ui.text import currency

NOT_OFFERED_INSURANCE = N_(
    "Your balance or your limit did not cover insurance, so you were not asked."
)
_REFUSALS: dict[Enum, Message] = {
    Why.CLOSED: N_("This table has closed. Use `/blackjack` to open a new one."),
    Why.STALE: N_("The table had already moved on, so that click changed nothing."),
    Why.TABLE_BUSY: N_(
        "This table has too many clicks waiting, so yours changed nothing. Try again."
    ),
    Why.TABLE_FULL: N_("The table was full."),
    Why.QUEUE_FULL: N_(
        "The table was full, and so was the queue for its seats. Try again shortly."
    ),
    Why.PRIVATE_TABLES_OFF: N_("Private tables are turned off in this server."),
    Why.WRONG_CHANNEL: N_("Blackjack is played here only in: {channels}"),
    Why.NO_CHANNEL_LEFT: N_(
        "The channel where blackjack was played here has been deleted. "
        "An admin can choose another with `/casino settings`."
    ),
    Why.NO_PRIVATE_TABLE: N_("{name} has no private table open."),
    Why.NOT_SEATED: N_("You do not have a seat at this table."),
    Why.NOT_DEALT_IN: N_("You had no cards in that round."),
    Why.NOT_OFFERED_INSURANCE: NOT_OFFERED_INSURANCE,
    Why.ALREADY_READY: N_("You were already ready. Cards come when everyone is."),
    Why.NOT_YOUR_TURN: N_("It was {name}'s turn when you clicked, so nothing changed."),
    Why.NAMESAKES_TURN: N_("It was the other {name}'s turn when you clicked, so nothing changed."),
    Why.NOT_AN_AMOUNT: N_(
        "{cause} Bets here run from {low} to {high}. "
        "You can type amounts like `250`, `1,000`, `1.5k`, `50%`, `half`, `all` or `max`."
    ),
    Why.OUTSIDE_LIMITS: N_(
        "Bets at this table run from {low} to {high}. You have {have} to bet with."
    ),
    Why.BROKE: N_("You have {have} to bet with, and bets at this table run from {low} to {high}."),
    Why.CANNOT_COVER_BET: N_(
        "You have {have} to bet with, which is not enough for a bet of {bet}. "
        "Bets at this table run from {low} to {high}."
    ),
    Why.CANNOT_COVER_MOVE: N_("That needs {cost} more on the table, and you have {have} left."),
    Why.BROKE_THE_BANK: N_("You have broken the bank. The house cannot count a higher balance."),
    Why.ON_BREAK: N_("You are on a break until {when}, so you cannot put anything down."),
    Why.LOSS_LIMIT: N_(
        "Your daily loss limit of {cap} lets you put down {left} more today. "
        "Winnings extend it, and it starts again on {when}."
    ),
    Why.NO_DAILY: N_("This server has no daily bonus."),
    Why.DAILY_CLAIMED: N_("You have had today's bonus. The next comes on {when}."),
    Why.NO_RESCUE: N_("This server has no rescue stake."),
    Why.NOT_BROKE: N_(
        "You still have {have}, counting your bets on tables, so there is no rescue."
    ),
    Why.RESCUE_TAKEN: N_("You can take another rescue stake on {when}."),
    Why.WALLET_FULL: N_("Bonuses and rescues stop at a balance of {cap}, and you are there."),
    Why.NO_GIFTS: N_("Gifts are turned off in this server."),
    Why.GIFT_TO_SELF: N_("You cannot give to yourself."),
    Why.TOO_NEW_TO_GIVE: N_("New accounts and new members cannot give yet. You can from {when}."),
    Why.NOT_A_GIFT: N_(
        "{cause} A gift is a whole amount, such as `250` or `half`. "
        "You have {have} that are not on a table, and may give {left} more today."
    ),
    Why.EMPTY_GIFT: N_(
        "A gift is a whole number, from 1 up. "
        "You have {have} that are not on a table, and may give {left} more today."
    ),
    Why.GIFT_CAP: N_(
        "You may give {cap_with_unit} a day, and have {left} of that left. "
        "It starts again on {when}."
    ),
    Why.RECEIVING_CAP: N_("{name} can receive only {left} more today."),
    Why.CANNOT_COVER_GIFT: N_("You have only {have_with_unit} that are not on a table."),
    Why.THEIR_WALLET_FULL: N_(
        "That would take {name} past the cap of {cap}, so nothing was given."
    ),
    Why.CANNOT_RECEIVE: N_("{name} is not taking gifts."),
    Why.BARRED: N_("An admin has barred you from this server's casino."),
    Why.NO_TABLE: N_("There is no table in this channel."),
    Why.IMPORT_GONE: N_("That import has been dealt with or replaced, so this changed nothing."),
    Why.FILE_WAITING: N_(
        "This server's last import or export is still being prepared. Wait for it first."
    ),
    Why.IMPORT_RUNNING: N_("Another import is still running here. Try again when it is done."),
    Why.CASHIER_IS_ON: N_(
        "That would make or destroy UnbelievaBoat's coins, since the cashier is open. "
        "`/casino cashier off` closes it."
    ),
    Why.NO_IMPORT: N_("There is no import to undo."),
    Why.SEASON_OVER: N_("That season has already ended."),
    Why.MEMBERS_UNKNOWN: N_(
        "Discord did not say which of the winners are still in the server, so nothing was "
        "changed. Try again shortly."
    ),
    Why.HAND_IN_PLAY: N_("You have a hand in play. Finish that round, then try again."),
    Why.BEING_DELETED: N_("Your data is being deleted. You can play again when that is done."),
    Why.EXPORT_RUNNING: N_("Your export is still being made. It will arrive here."),
    Why.SLOW_WORK: N_("Upcard is still working on your earlier requests. Try this one after them."),
}
_BAD_AMOUNTS = {
    Cause.NOT_A_NUMBER: N_("That cannot be read as a whole number."),
    Cause.NEGATIVE: N_("An amount is a whole number, and cannot be below zero."),
    Cause.FRACTION: N_("That is not a whole number."),
    Cause.AMBIGUOUS: N_(
        "That could be thousands or a decimal. Write the whole number with no point or comma."
    ),
    Cause.TOO_LONG: N_("That is too long to be a whole number."),
    Cause.NEEDS_A_FIGURE: N_("That has no one meaning here, so write a whole number in figures."),
}

OBJECTIONS = {
    Objection.ROUND_OVER: N_("That round was over."),
    Objection.NO_SUCH_SEAT: _REFUSALS[Why.NOT_DEALT_IN],
    Objection.INSURANCE_FIRST: N_("The insurance offer had to be answered first."),
    Objection.NO_INSURANCE: N_("Insurance was not on offer when you clicked."),
    Objection.ALREADY_ANSWERED: N_("Your answer on insurance was already in."),
    Objection.OUT_OF_TURN: N_("It was not your turn when you clicked."),
    Objection.SEAT_FINISHED: N_("You had already finished your part of that round."),
    Objection.NOT_TWO_CARDS: N_("You can only do that on your first two cards."),
    Objection.NOT_A_PAIR: N_("You can only split two cards of the same value."),
    Objection.TOO_MANY_HANDS: N_("This table's rules do not let you split that hand."),
    Objection.SPLIT_ACES: N_("This table's rules do not allow that on split aces."),
    Objection.AFTER_SPLIT: N_("This table's rules do not allow that after a split."),
    Objection.NO_SURRENDER: N_("This table's rules have no surrender."),
}

ADMINS_ONLY = N_("That needs the **Manage Server** permission.")
BOTS_HAVE_NO_CHIPS = N_("Bots do not play, so they have no balance.")
NO_SUCH_ROUND = N_("There is no such round in this server.")
CANCELLED = N_("Nothing was changed.")
ALREADY_ANSWERED = N_("You have already answered that, so this click did nothing more.")
OUT_OF_DATE = N_("This is out of date, so that click changed nothing. Run the command again.")
CHANGED_SINCE = N_(
    "**Nothing was done**, because things have changed since you were asked. "
    "Run the command again if you want it as it now stands:"
)
ANSWER_FOLLOWS = N_("The answer is below.")
COULD_NOT_UPLOAD = N_(
    "Discord refused the file. Upcard needs the **Attach Files** permission here."
)
SERVERS_ONLY = N_("Upcard is played in a server, not in direct messages.")
UNKNOWN_COMMAND = N_("That command has just changed. Reload Discord and try it again.")
RESTARTING = N_("Upcard is restarting, so nothing was changed. Try again in a moment.")
TOO_FAST = N_("You are clicking too fast, so that one changed nothing. Wait a moment.")
CANNOT_SHARE_HERE = N_(
    "This cannot be posted here. Share it in a channel where you can play and write."
)
BUSY = N_("Upcard is too busy just now, so nothing was changed. Try again in a moment.")
STORE_UNAVAILABLE = N_(
    "Upcard cannot reach its database, so nothing was changed. Try again shortly."
)
COULD_NOT_POST = N_("The table could not be posted here, so it has closed and your bet is back.")
COULD_NOT_MOVE = N_(
    "You have your seat, but the table could not be posted here. Try again shortly."
)

NOT_IN_THREAD = N_(
    "Upcard is not in this private thread. Mention it here to add it, then try again."
)
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect"),
}


def register(sentences: Mapping[Enum, Message]) -> None:
    """Add the sentences for a feature's own reasons."""
    _REFUSALS.update(sentences)


def refusal(refused: Refusal) -> str:
    facts = {key: _written(fact) for key, fact in refused.facts.items()}
    for key, cents in refused.facts.items():
        if isinstance(cents, int):
            facts[f"{key}_with_unit"] = currency.amount(cents)
            if key == "low":  # a range has its currency once, at the end
                facts[key] = text.chips(cents)
    return _REFUSALS[refused.why](**facts)


def bad_amount(error: BadAmount) -> str:
    return _BAD_AMOUNTS[error.cause]()


def _written(fact: Fact) -> str:
    if isinstance(fact, BadAmount):
        return bad_amount(fact)
    if isinstance(fact, tuple):
        return ", ".join(map(text.channel, fact))
    if isinstance(fact, datetime):
        return text.moment(fact)
    return text.name(fact) if isinstance(fact, str) else currency.figure(fact)


def missing_permissions(names: list[str]) -> str:
    listed = ", ".join(f"**{_PERMISSIONS[name]()}**" for name in names)
    return _(
        "Upcard cannot run a table here until an admin gives it these permissions: {names}.",
        names=listed,
    )


def fault(reference: str) -> str:
    return _(
        "Something went wrong on our side. The bot's host can look it up as `{reference}`.",
        reference=reference,
    )


def no_such_round(pruned_to: int | None) -> str:
    """``pruned_to`` is when the latest of the guild's pruned rounds ended."""
    if pruned_to is None:
        return NO_SUCH_ROUND()
    return _(
        "If that round was played in this server, it is no longer kept. "
        "The records of rounds up to {date} have been cleared.",
        date=text.timestamp(pruned_to, "D"),
    )
