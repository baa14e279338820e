"""Hints, reviews and drills."""

from collections.abc import Sequence

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.cards import total
from blackjack.coach.advice import Advice
from blackjack.coach.review import Decision, best_affordable
from blackjack.money import CHIP
from blackjack.view import HandView
from bot.features.coach.training import Drill, Marked
from bot.store.play.notes import Notes
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.table.screens import ACTIONS
from bot.ui.text import currency

TRAIN_COMMAND = "Practise hands in private, with no chips at stake."
HINTS_OFF = "Hints are turned off in this server."
NOT_IN_ROUND = "You were not in that round, so there is nothing of yours to review."
_DRILL_BET = 100 * CHIP
_REVIEW_LENGTH = 3_500


def hint(hand: HandView, advice: Advice, short: bool, *, has_chips: bool = False) -> str:
    best = best_affordable(advice, short)
    held = text.cards(hand.cards) + (f" {text.total(hand.total)}" if hand.total else "")
    lines = [
        f"With {held}, your best move is **{_name(best)}**.",
        _values(advice, hand.bet_cents) + "\n",
    ]
    if advice.best() is not best:
        lines.append(
            f"{_name(advice.best())} would be better, but your loss limit or break rules it out."
            if has_chips
            else f"{_name(advice.best())} would be better, but you cannot cover it."
        )
    if advice.bust is not None and Action.HIT in advice.values:
        lines.append(f"One more card busts you {advice.bust:.0%} of the time.")
    measured = "the insurance alone" if best in INSURANCE_ANSWERS else "this hand"
    unit = currency.name()
    lines.append(
        f"-# Each figure is the average net in {unit} on {measured}, from the cards you have seen."
    )
    return "\n".join(lines)


def review(decisions: Sequence[Decision], notes: Notes) -> layout.Screen:
    with currency.for_round(notes.tournament):
        return _review(decisions, notes)


def _review(decisions: Sequence[Decision], notes: Notes) -> layout.Screen:
    if not decisions:
        return layout.screen("You had no decision to make in that round.")
    lines = [_reviewed(decision, notes) for decision in decisions]
    if text.length("\n".join(lines)) > _REVIEW_LENGTH:
        lines = [
            _reviewed(decision, notes, text.packed_cards)
            for decision in decisions
            if not decision.right
        ]
        while text.length("\n".join(lines)) > _REVIEW_LENGTH:
            lines.pop()
        lines.append("-# There is room here only for your first mistakes.")
    verdict = "You played it perfectly, whatever the cards did."
    if not all(decision.right for decision in decisions):
        cost = currency.amount(sum(decision.cost_cents for decision in decisions), bold=True)
        verdict = f"On average, playing it that way costs {cost}."
    return layout.screen(layout.box("### Your decisions", "\n".join(lines), verdict))


def drill(asked: Drill, actions: Sequence[Action], last: Marked | None, owed: int) -> layout.Screen:
    intro = "### Practice\nNo chips are at stake. Hands that you miss come back more often."
    *hand, up = asked.cards
    question = (
        f"**Dealer** {text.cards([up, None])}\n"
        f"**You** {text.cards(hand)} {text.total(total(tuple(hand)))}\nWhat is your best move?"
    )
    footer = f"-# Missed hands still to practise: {owed}." if owed else ""
    buttons = [
        layout.button(_name(a), Id("drill", f"{asked.code}_{a}"), ACTIONS[a][1], live=a in actions)
        for a in (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
    ]
    colour = layout.GOLD if last and not last.right else layout.FELT
    return layout.screen(
        layout.box(_marked(last) if last else intro, colour=colour),
        layout.box(question, footer),
        layout.row(*buttons[:4]),
        *([layout.row(buttons[4])] if Action.SURRENDER in actions else []),
    )


def _marked(last: Marked) -> str:
    *hand, up = last.drill.cards
    facts = {
        "hand": text.cards(hand),
        "up": text.cards([up]),
        "answer": _name(last.answer),
        "best": _name(last.advice.best()),
    }
    verdict = "❌ With {hand} against {up}, **{best}** beats {answer}."
    if last.right:
        verdict = "✅ With {hand} against {up}, **{answer}** is right."
    values = _values(last.advice, _DRILL_BET).replace("\n", " · ").replace("- ", "")
    return f"{verdict.format(**facts)}\n-# On a bet of {currency.figure(_DRILL_BET)}: {values}"


def _reviewed(decision: Decision, notes: Notes, faces: text.Faces = text.cards) -> str:
    situation = f"{faces(decision.hand.cards)} against {faces([decision.up])}"
    line = f"{'✅' if decision.right else '❌'} {situation}: **{_name(decision.action)}**"
    if decision.number in notes.timed_out:
        line += " (timed out)"
    elif decision.number in notes.unasked:
        line += " (you could not pay for it)"
    elif decision.number in notes.hinted:
        line += " (with a hint)"
    if decision.right:
        return line
    cost = currency.amount(max(1, decision.cost_cents))
    return f"{line}\n-# {_name(decision.best)} was better by {cost}."


def _values(advice: Advice, bet_cents: int) -> str:
    ranked = sorted(advice.values.items(), key=lambda item: -item[1])
    return "\n".join(f"- {_name(a)} {text.signed(round(v * bet_cents))}" for a, v in ranked)


def _name(action: Action) -> str:
    return ACTIONS[action][0]()
