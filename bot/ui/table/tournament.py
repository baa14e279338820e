"""What a tournament's table says besides its cards and its bet."""

from blackjack.money import CHIP
from bot.store.chips.wallets import Progress
from bot.tables.view import TableView
from bot.ui import text

CLOSED = "This tournament table has closed. `/tournament play` brings it back, if you are still in."
OVER = "The tournament is over. Any hand in play stood, and `/tournament standings` has the result."
NO_HINTS = "Hints are off in tournaments. **Review** still goes over each round."


def unplayed(min_bet: int) -> str:
    return (
        f"Each unplayed round counts as a lost bet of {text.chips(min_bet * CHIP)}, "
        "and someone who plays none has no place."
    )


def takes_bets(table: TableView) -> bool:
    entry = table.entry
    return entry is None or not (entry.finished or entry.forfeited or entry.over)


def closed(table: TableView) -> str:
    return OVER if table.entry and table.entry.over else CLOSED


def standing(table: TableView) -> list[str]:
    """The entrant's stack, rounds left and place, and the stack to beat."""
    if (entry := table.entry) is None:
        return []
    left = (
        "**1** round left" if entry.rounds_left == 1 else f"**{entry.rounds_left:,}** rounds left"
    )
    lines = [f"🏆 Stack **{text.chips(table.stack_cents)}** · {left}", _place(entry)]
    if not table.in_play and not takes_bets(table):
        lines.append(_done(entry))
    return lines


def small_print(table: TableView) -> list[str]:
    """Between rounds: how unplayed ones count, and when the tournament ends."""
    if (entry := table.entry) is None or entry.over:
        return []
    ends = f"The tournament ends {text.countdown(entry.ends)}."
    if entry.score is None:
        return [f"-# {unplayed(table.settings.min_bet)} {ends}"]
    if entry.score == table.stack_cents:
        return [f"-# {ends}"]
    bet, score = text.chips(table.settings.min_bet * CHIP), text.chips(entry.score)
    return [f"-# With a lost bet of {bet} for each unplayed round, you stand at {score}. {ends}"]


def _place(entry: Progress) -> str:
    place = "You have no place yet."
    if entry.place:
        place = f"You are **#{entry.place:,}** of {entry.entrants:,}."
    if entry.to_beat is None:
        return f"{place} There is no stack to beat yet."
    return f"{place} The stack to beat is **{text.chips(entry.to_beat)}**."


def _done(entry: Progress) -> str:
    if entry.over:
        return OVER
    if not entry.rounds_left:
        return "**You have played all your rounds.**"
    if entry.finished:
        return "**Your stack cannot cover another bet, so you have finished.**"
    return "**A break or a bar has forfeited your unplayed rounds.**"
