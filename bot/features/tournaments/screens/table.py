"""What a tournament's table says besides its cards and its bet."""

from blackjack.money import CHIP
from bot.features.tournaments.store.entrants import Progress
from bot.tables.bank import Status
from bot.ui import language, text
from bot.ui.language import N_, NP_, _, ngettext

SHARE = NP_("button", "Share")
CLOSED = N_(
    "This tournament table has closed. `/tournament play` brings it back, if you are still in."
)
OVER = N_(
    "The tournament is over. Any hand in play stood, and `/tournament standings` has the result."
)


def unplayed(min_bet: int) -> str:
    return _(
        "Each unplayed round counts as a lost bet of {bet}, "
        "and someone who plays none has no place.",
        bet=text.chips(min_bet * CHIP),
    )


def to_beat(score: int | None) -> str:
    if score is None:
        return _("There is no stack to beat yet.")
    return _("The stack to beat is **{stack}**.", stack=text.chips(score))


def label(number: int) -> str:
    return _("tournament {number}", number=language.number(number))


def status(number: int, entry: Progress | None, *, in_play: bool) -> Status:
    """An entry is gone once it has been withdrawn, and its table has then closed."""
    finished = entry and entry.finished and entry.place and not (entry.over or in_play)
    return Status(
        lines=_standing(entry, in_play) if entry else (),
        small_print=_small_print(entry) if entry and not entry.over else (),
        closed=OVER() if entry and entry.over else CLOSED(),
        button=(SHARE(), "tshare", number) if finished else (_("Standings"), "standings", number),
        again=None if entry and entry.over else ("tplay", number),
    )


def _standing(entry: Progress, in_play: bool) -> list[str]:
    """The entrant's stack, rounds left and place, and the stack to beat."""
    stack = _("Stack **{stack}**", stack=text.chips(entry.stack))
    left = ngettext("**{count}** round left", "**{count}** rounds left", entry.rounds_left)
    if in_play and not entry.rounds_left:
        left = _("Last round")
    lines = [f"🏆 {stack} · {left}", _place(entry)]
    if entry.no_bets and not in_play:
        lines.append(_done(entry))
    return lines


def _small_print(entry: Progress) -> list[str]:
    """How unplayed rounds count, and when the tournament ends."""
    # Translators: {when} is a countdown, such as "in 2 hours".
    ends = _("The tournament ends {when}.", when=text.countdown(entry.ends))
    if entry.score is None:
        return [f"-# {unplayed(entry.min_bet)} {ends}"]
    if entry.score == entry.stack:
        return [f"-# {ends}"]
    stands = _(
        "With a lost bet of {bet} for each unplayed round, you stand at {score}.",
        bet=text.chips(entry.min_bet * CHIP),
        score=text.chips(entry.score),
    )
    return [f"-# {stands} {ends}"]


def _place(entry: Progress) -> str:
    place = _("You have no place yet.")
    if entry.place:
        place = _(
            "You are **#{place}** of {entrants}.",
            place=language.number(entry.place),
            entrants=language.number(entry.entrants),
        )
    return f"{place} {to_beat(entry.to_beat)}"


def _done(entry: Progress) -> str:
    if entry.over:
        return OVER()
    why = _("You have played all your rounds.")
    if entry.rounds_left:
        why = _("Your stack cannot cover another bet, so you have finished.")
    return f"**{why}**"
