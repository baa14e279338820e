"""What a tournament's table says besides its cards and its bet."""

from blackjack.money import CHIP
from bot.store.chips.wallets import Progress
from bot.tables.view import TableView
from bot.ui import language, text
from bot.ui.language import N_, _, ngettext

CLOSED = N_(
    "This tournament table has closed. `/tournament play` brings it back, if you are still in."
)
OVER = N_(
    "The tournament is over. Any hand in play stood, and `/tournament standings` has the result."
)
NO_HINTS = N_("Hints are off in tournaments. **Review** still goes over each round.")


def unplayed(min_bet: int) -> str:
    return _(
        "Each unplayed round counts as a lost bet of {bet}, "
        "and someone who plays none has no place.",
        bet=text.chips(min_bet * CHIP),
    )


def takes_bets(table: TableView) -> bool:
    entry = table.entry
    return entry is None or not (entry.finished or entry.over)


def closed(table: TableView) -> str:
    return OVER() if table.entry and table.entry.over else CLOSED()


def standing(table: TableView) -> list[str]:
    """The entrant's stack, rounds left and place, and the stack to beat."""
    if (entry := table.entry) is None:
        return []
    stack = _("Stack **{stack}**", stack=text.chips(table.stack_cents))
    left = ngettext("**{count}** round left", "**{count}** rounds left", entry.rounds_left)
    if table.in_play and not entry.rounds_left:
        left = _("Last round")
    lines = [f"🏆 {stack} · {left}", _place(entry)]
    if not table.in_play and not takes_bets(table):
        lines.append(_done(entry))
    return lines


def small_print(table: TableView) -> list[str]:
    """Between rounds: how unplayed ones count, and when the tournament ends."""
    if (entry := table.entry) is None or entry.over:
        return []
    # Translators: {when} is a countdown, such as "in 2 hours".
    ends = _("The tournament ends {when}.", when=text.countdown(entry.ends))
    if entry.score is None:
        return [f"-# {unplayed(table.settings.min_bet)} {ends}"]
    if entry.score == table.stack_cents:
        return [f"-# {ends}"]
    stands = _(
        "With a lost bet of {bet} for each unplayed round, you stand at {score}.",
        bet=text.chips(table.settings.min_bet * CHIP),
        score=text.chips(entry.score),
    )
    return [f"-# {stands} {ends}"]


def _place(entry: Progress) -> str:
    place, to_beat = _("You have no place yet."), _("There is no stack to beat yet.")
    if entry.place:
        place = _(
            "You are **#{place}** of {entrants}.",
            place=language.number(entry.place),
            entrants=language.number(entry.entrants),
        )
    if entry.to_beat is not None:
        to_beat = _("The stack to beat is **{stack}**.", stack=text.chips(entry.to_beat))
    return f"{place} {to_beat}"


def _done(entry: Progress) -> str:
    if entry.over:
        return OVER()
    why = _("You have played all your rounds.")
    if entry.rounds_left:
        why = _("Your stack cannot cover another bet, so you have finished.")
    return f"**{why}**"
