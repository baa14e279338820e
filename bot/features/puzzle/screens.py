"""The puzzle's hands, its result, and the row of marks that Share posts."""

from collections.abc import Sequence

from discord import ButtonStyle

from blackjack.actions import Action
from bot.features.coach.screens import advice
from bot.features.coach.training import Marked
from bot.features.puzzle import hands
from bot.features.puzzle.hands import HANDS, Puzzle
from bot.features.puzzle.store import Play
from bot.store.guilds.settings import Guild
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, NP_, _, ngettext, number, pgettext
from bot.ui.text import currency

LABEL, VERB = NP_("button", "Puzzle"), "puzzle"
OVER = N_("That puzzle's day is over. **Puzzle**, under `/daily`, opens today's.")
_REASONS = {
    Action.HIT: N_("As it stands, this hand wins too seldom, and it is not worth a second bet."),
    Action.STAND: N_("A card would hurt this hand more than it helps, so let the dealer play."),
    Action.DOUBLE: N_("One more card wins often enough here to be worth a second bet."),
    Action.SPLIT: N_("These cards do better as the start of two hands than as one."),
    Action.SURRENDER: N_("Playing on would lose more than half the bet, on average."),
}


def button() -> layout.Component:
    return layout.button(LABEL, Id(VERB), ButtonStyle.primary)


def under_daily(play: Play) -> layout.Addition:
    words = _("Today's puzzle is five tricky hands, with one try at each.")
    if play.finished:
        words = f"{_score(HANDS - play.mistakes)} {_streak(play)}".strip()
    return layout.Addition([f"🧩 {words}"], [button()])


def asking(puzzle: Puzzle, so_far: Sequence[Marked]) -> layout.Screen:
    place = len(so_far)
    asked = puzzle.hands[place]
    heading = "### " + _("Daily puzzle: hand {number} of {hands}", number=place + 1, hands=HANDS)
    terms = _("Everyone in this server gets the same hands today. Nothing is at stake.")
    return layout.screen(
        *([_explained(so_far[-1])] if so_far else []),
        layout.box(heading, advice.question(asked), "" if so_far else f"-# {terms}"),
        *advice.answer_rows(
            asked.position(puzzle.rules).actions,
            lambda action: Id("solve", f"{puzzle.day}_{action}", place),
        ),
    )


def result(
    puzzle: Puzzle, answers: Sequence[Marked], play: Play, guild: Guild, *, at_length: bool
) -> layout.Screen:
    """It explains the last answer or, ``at_length``, all of them."""
    lost = round(sum(map(hands.cost, answers)) * advice.DRILL_BET)
    said = [_score(HANDS - play.mistakes)]
    if play.mistakes:
        said.append(
            _(
                "At {bet} a hand, your mistakes would cost {amount} on average.",
                bet=text.chips(advice.DRILL_BET),
                amount=currency.amount(lost, bold=True),
            )
        )
    when = text.timestamp(guild.start_of(puzzle.day + 1).timestamp(), "R")
    # Translators: {when} is a countdown, such as "in 5 hours".
    footer = f"-# {_streak(play)} " + _("The next puzzle comes {when}.", when=when)
    share = layout.button(
        pgettext("button", "Share"), Id("solved", "", puzzle.day), ButtonStyle.success
    )
    return layout.screen(
        *map(_explained, answers if at_length else answers[-1:]),
        layout.box(f"### {_marks(answers)}", " ".join(said), footer, colour=layout.GOLD),
        layout.row(share, *([] if at_length else [layout.button(_("All answers"), Id(VERB))])),
    )


def shared(name: str, answers: Sequence[Marked], play: Play) -> layout.Screen:
    """It names no hand and no move."""
    title = _("{name} played today's puzzle.", name=text.name(name))
    score = f"{_marks(answers)} {number(HANDS - play.mistakes)}/{HANDS}"
    words = layout.box(f"🧩 {title}\n{score}\n-# {_streak(play)}", colour=layout.GOLD)
    return layout.screen(words, layout.row(button()))


def _explained(answer: Marked) -> layout.Component:
    words = advice.marked(answer, _REASONS[answer.advice.best()]())
    return layout.box(words, colour=layout.FELT if answer.right else layout.ALARM)


def _marks(answers: Sequence[Marked]) -> str:
    return "".join("✅" if answer.right else "❌" for answer in answers)


def _score(right: int) -> str:
    return _("You got {right} of today's {hands} hands right.", right=right, hands=HANDS)


def _streak(play: Play) -> str:
    return ngettext("Puzzle streak: {count} day.", "Puzzle streak: {count} days.", play.streak)
