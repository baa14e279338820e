"""Hints, reviews and drills."""

from collections.abc import Callable, Sequence

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.cards import Card, Total, total
from blackjack.coach.advice import Advice
from blackjack.coach.review import Decision, best_affordable
from blackjack.money import CHIP
from blackjack.view import HandView
from bot.features.coach.training import Drill, Marked
from bot.store.play.notes import Notes
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _, pgettext
from bot.ui.table.screens import ACTIONS
from bot.ui.text import currency

TRAIN_COMMAND = D_("Practise hands in private, with nothing at stake.")
HINTS_OFF = N_("Hints are turned off in this server.")
NOT_IN_ROUND = N_("You were not in that round, so there is nothing of yours to review.")
DRILL_BET = 100 * CHIP
_REVIEW_LENGTH = 3_500


def hint(hand: HandView, advice: Advice, short: bool, *, has_chips: bool = False) -> str:
    best = best_affordable(advice, short)
    held = _with_total(hand.cards, hand.total)
    lines = [
        _("With {hand}, your best move is **{move}**.", hand=held, move=_name(best)),
        *(f"- {value}" for value in _values(advice, hand.bet_cents)),
        "",
    ]
    if advice.best() is not best:
        move = _name(advice.best())
        lines.append(
            _("{move} would be better, but your loss limit or break rules it out.", move=move)
            if has_chips
            else _("{move} would be better, but you cannot cover it.", move=move)
        )
    if advice.bust is not None and Action.HIT in advice.values:
        percent = language.percent(advice.bust)
        lines.append(_("One more card busts you {percent} of the time.", percent=percent))
    meaning = _("Each figure is the average net on this hand, from the cards you have seen.")
    if best in INSURANCE_ANSWERS:
        meaning = _(
            "Each figure is the average net on the insurance alone, from the cards you have seen."
        )
    return "\n".join([*lines, f"-# {meaning}"])


def review(decisions: Sequence[Decision], notes: Notes) -> layout.Screen:
    if not decisions:
        return layout.screen(_("You had no decision to make in that round."))
    lines = [_reviewed(decision, notes) for decision in decisions]
    if text.length("\n".join(lines)) > _REVIEW_LENGTH:
        lines = [
            _reviewed(decision, notes, text.packed_cards)
            for decision in decisions
            if not decision.right
        ]
        while text.length("\n".join(lines)) > _REVIEW_LENGTH:
            lines.pop()
        lines.append("-# " + _("There is room here only for your first mistakes."))
    verdict = _("You played it perfectly, whatever the cards did.")
    if not all(decision.right for decision in decisions):
        cost = currency.amount(sum(decision.cost_cents for decision in decisions), bold=True)
        verdict = _("On average, playing it that way costs {amount}.", amount=cost)
    return layout.screen(layout.box("### " + _("Your decisions"), "\n".join(lines), verdict))


def drill(
    asked: Drill, actions: Sequence[Action], last: Marked | None, owed: int, number: int
) -> layout.Screen:
    """``number`` counts the drills of one message, so that a stale answer can be told."""
    intro = "### " + pgettext("heading", "Practice") + "\n"
    intro += _("Nothing is at stake. Hands that you miss come back more often.")
    footer = "-# " + _("Missed hands still to practise: {number}.", number=owed) if owed else ""
    colour = layout.GOLD if last and not last.right else layout.FELT
    return layout.screen(
        layout.box(marked(last) if last else intro, colour=colour),
        layout.box(question(asked), footer),
        *answer_rows(actions, lambda action: Id("drill", f"{asked.code}_{action}", number)),
    )


def question(asked: Drill) -> str:
    *hand, up = asked.cards
    lines = (
        _("**Dealer** {cards}", cards=text.cards([up, None])),
        _("**You** {cards}", cards=_with_total(hand, total(tuple(hand)))),
        _("What is your best move?"),
    )
    return "\n".join(lines)


def answer_rows(
    actions: Sequence[Action], target: Callable[[Action], Id]
) -> list[layout.Component]:
    *main, surrender = (
        layout.button(_name(a), target(a), ACTIONS[a][1], live=a in actions)
        for a in (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
    )
    return [layout.row(*main), *([layout.row(surrender)] if Action.SURRENDER in actions else [])]


def marked(last: Marked, reason: str = "") -> str:
    """An answer's verdict, and what each move was worth."""
    *hand, up = last.drill.cards
    facts = {
        "hand": text.cards(hand),
        "up": text.cards([up]),
        "answer": _name(last.answer),
        "best": _name(last.advice.best()),
    }
    if last.right:
        verdict = "✅ " + _("With {hand} against {up}, **{answer}** is right.", **facts)
    else:
        # Translators: {up} is the dealer's card. {best} and {answer} are the labels of moves.
        verdict = "❌ " + _("With {hand} against {up}, **{best}** beats {answer}.", **facts)
    values = " · ".join(_values(last.advice, DRILL_BET))
    # Translators: {values} lists each move with its average net.
    worth = _("On a bet of {amount}: {values}", amount=currency.figure(DRILL_BET), values=values)
    return f"{verdict} {reason}".rstrip() + f"\n-# {worth}"


def _reviewed(decision: Decision, notes: Notes, faces: text.Faces = text.cards) -> str:
    # Translators: the player's cards, the dealer's card, and the label of the move that was made.
    line = _(
        "{hand} against {up}: **{move}**",
        hand=faces(decision.hand.cards),
        up=faces([decision.up]),
        move=_name(decision.action),
    )
    if decision.number in notes.timed_out:
        line += " " + pgettext("after a move", "(timed out)")
    elif decision.number in notes.unasked:
        line += " " + pgettext("after declined insurance", "(you could not pay for it)")
    elif decision.right and decision.number in notes.hinted:  # which is why it earns no credit
        line += " " + pgettext("after a move", "(with a hint)")
    if decision.right:
        return f"✅ {line} · " + pgettext("after a move", "correct")
    cost = currency.amount(max(1, decision.cost_cents))
    better = _("{move} was better by {amount}.", move=_name(decision.best), amount=cost)
    return f"❌ {line}\n-# {better}"


def _with_total(cards: Sequence[Card | None], points: Total | None) -> str:
    return text.cards(cards) + (f" {text.total(points)}" if points else "")


def _values(advice: Advice, bet_cents: int) -> list[str]:
    ranked = sorted(advice.values.items(), key=lambda item: -item[1])
    return [f"{_name(a)} {text.signed(round(v * bet_cents))}" for a, v in ranked]


def _name(action: Action) -> str:
    return ACTIONS[action][0]()
