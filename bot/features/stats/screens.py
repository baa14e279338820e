"""What /stats and /history say."""

from collections.abc import Mapping, Sequence
from typing import Any

from blackjack.cards import is_natural, total
from blackjack.hands import Outcome
from blackjack.money import CHIP
from blackjack.record import replay, steps
from bot.features.stats.store import History
from bot.store.play.rounds import Played
from bot.store.play.tallies import Tally
from bot.ui import text
from bot.ui.art.chart import chart
from bot.ui.art.lettering import drawable
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.table.picture import short_net
from bot.ui.table.screens import round_row
from bot.ui.text import currency
from bot.ui.text.narration import narrate

COMMANDS = {
    "stats": "See a player's record, with a chart of their profit.",
    "history": "Look back over your rounds, move by move.",
}
CHART_POINTS = 200
MEMBER_OPTION = "Whose record to look at. Leave it out for your own."
NO_HISTORY = "You have not played a round in this server yet. Try `/blackjack`."
ALL_PRUNED = "Your rounds here are old, and are no longer kept. They still count in `/stats`."
_ACCOUNT_LENGTH = 3_500
_OUTCOMES = {
    Outcome.BLACKJACK: "blackjack",
    Outcome.WIN: "win",
    Outcome.PUSH: "push",
    Outcome.LOSE: "loss",
    Outcome.BUST: "bust",
    Outcome.SURRENDER: "surrender",
}


def no_rounds(name: str) -> str:
    return f"{text.name(name)} has not played a round in this server yet."


def profit_chart(name: str, curve: Sequence[tuple[int, int]]) -> layout.Picture:
    """Draw a player's profit. It is slow enough to belong in a thread."""
    rounds, profit = curve[-1]
    who = drawable(text.plain_name(name))
    title = f"{who}'s profit" if who else "Profit"
    png = chart(curve, title, ("Start", f"Round {rounds:,}"), lambda c: short_net(c) or "0")
    last = currency.plain_figure(profit, signed=True)
    alt_text = f"A chart of profit, round by round. It ends at {last}."
    return layout.Picture("profit.png", png, alt_text)


def stats(name: str, tally: Tally, picture: layout.Picture | None) -> layout.Screen:
    now = f"{abs(tally.streak):,} won" if tally.streak >= 0 else f"{-tally.streak:,} lost"
    figures = [
        [("Net", _net(tally.net)), ("Wagered", currency.brief(tally.wagered))],
        [("Rounds", f"{tally.rounds:,}"), ("Biggest win", _net(tally.biggest_win))],
        [
            ("Wins", f"{tally.wins:,}"),
            ("Pushes", f"{tally.pushes:,}"),
            ("Losses", f"{tally.losses:,}"),
        ],
        [
            ("Blackjacks", f"{tally.naturals:,}"),
            ("Doubles", f"{tally.doubles:,}"),
            ("Splits", f"{tally.splits:,}"),
        ],
        [("Streak now", now)],
        [("Longest streaks", f"{tally.best_streak:,} won, {tally.worst_streak:,} lost")],
    ]
    if tally.decisions:
        figures.append(
            [("Accuracy", text.accuracy(tally.accuracy)), ("Decisions", f"{tally.decisions:,}")]
        )
    house, mistakes, luck = map(_net, tally.profit_parts())
    parts = (
        "-# Where the net came from\n"
        f"House edge **{house}**\nMistakes **{mistakes}**\nLuck **{luck}**"
    )
    lines = (" · ".join(f"{label} **{value}**" for label, value in row) for row in figures)
    return layout.screen(
        layout.box(f"### {text.name(name)}", "\n".join(lines), parts), picture=picture
    )


def history(found: History, user_id: int) -> layout.Screen:
    lines = "\n".join(_summary(played, user_id) for played in found.played)
    footer = f"-# Page {found.number:,} of {found.last:,}."
    if found.pruned and found.number == found.last:
        footer += " Older rounds are no longer kept."
    choices = {f"{p.record['round']}_{found.number}": _choice(p) for p in found.played}
    return layout.screen(
        layout.box("### Your rounds", lines, footer),
        layout.menu(Id("round"), choices, prompt="Open a round, move by move"),
        *layout.pager("history", "", found.number, found.last),
    )


def account(
    record: Mapping[str, Any], names: Mapping[int, str], back: int, part: int
) -> layout.Screen:
    """One round, move by move.

    A long round comes in parts. ``back`` is the page of the history to return to.
    """
    named = text.names(names)
    who = [named.get(int(player), text.DELETED()) for player in record["players"]]
    parts = [""]
    for line in narrate(list(steps(record)), who, text.cards):
        if text.length(parts[-1] + line) > _ACCOUNT_LENGTH:
            parts.append("")
        parts[-1] += line + "\n"
    part = min(max(part, 1), len(parts))
    return layout.screen(
        layout.box(f"### Round `{record['round']}`", parts[part - 1].rstrip()),
        *layout.pager("round", f"{record['round']}_{back}", part, len(parts)),
        round_row(record["round"], layout.button("Back", Id("history", "", back))),
    )


def _net(cents: int) -> str:
    return currency.brief(cents, signed=True)


def _choice(played: Played) -> str:
    with currency.for_round(played.tournament):
        return f"Round {played.number:,}: {currency.plain_figure(played.net, signed=True)}"


def _summary(played: Played, user_id: int) -> str:
    state = replay(played.record)
    seat = state.seats[played.record["players"].index(str(user_id))]
    with currency.for_round(played.tournament):
        net = currency.brief(played.net, bold=True, signed=True)
    start = f"`{played.number:,}` {net} on {seat.bet_cents // CHIP:,}"
    ago = text.timestamp(played.ended, "R")
    if played.tournament:
        ago += f" · tournament {played.tournament:,}"
    if not state.over:
        return f"{start} · void\n-# {ago}"
    outcomes = ", ".join(_OUTCOMES[hand.outcome(state.dealer, state.rules)] for hand in seat.hands)
    mine = " and ".join(str(hand.total.points) for hand in seat.hands)
    dealer = "blackjack" if is_natural(state.dealer) else total(state.dealer).points
    return f"{start} · {outcomes}\n-# {mine} against {dealer} · {ago}"
