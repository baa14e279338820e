"""What /stats and /history say."""

from collections.abc import Mapping, Sequence
from typing import Any

from blackjack.cards import is_natural, total
from blackjack.hands import Outcome
from blackjack.record import replay, steps
from bot.features import plugins
from bot.features.stats.store import History
from bot.store.play.rounds import Played
from bot.store.play.tallies import Tally
from bot.ui import language, text
from bot.ui.art.chart import chart
from bot.ui.art.lettering import drawable
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, NP_, _, ngettext, number, pgettext
from bot.ui.table.picture import short_net
from bot.ui.table.screens import round_row
from bot.ui.text import currency
from bot.ui.text.narration import narrate

COMMANDS = {
    "stats": D_("See a player's record, with a chart of their profit."),
    "history": D_("Look back over your rounds, move by move."),
}
CHART_POINTS = 200
MEMBER_OPTION = D_("Whose record to look at. Leave it out for your own.")
NO_HISTORY = N_("You have not played a round in this server yet. Try `/blackjack`.")
ALL_PRUNED = N_("Your rounds here are old, and are no longer kept. They still count in `/stats`.")
_ACCOUNT_LENGTH = 3_500
_OUTCOMES = {
    Outcome.BLACKJACK: NP_("outcome in the history", "blackjack"),
    Outcome.WIN: NP_("outcome in the history", "win"),
    Outcome.PUSH: NP_("outcome in the history", "push"),
    Outcome.LOSE: NP_("outcome in the history", "loss"),
    Outcome.BUST: NP_("outcome in the history", "bust"),
    Outcome.SURRENDER: NP_("outcome in the history", "surrender"),
}


def no_rounds(name: str) -> str:
    return _("{name} has not played a round in this server yet.", name=text.name(name))


def profit_chart(name: str, curve: Sequence[tuple[int, int]]) -> layout.Picture:
    """Draw a player's profit. It is slow enough to belong in a thread."""
    rounds, profit = curve[-1]
    who = drawable(text.plain_name(name))
    title = pgettext("chart", "{name}'s profit", name=who) if who else pgettext("chart", "Profit")
    ends = pgettext("chart", "Start"), pgettext("chart", "Round {number}", number=number(rounds))
    png = chart(curve, title, ends, lambda c: short_net(c) or "0")
    last = currency.plain_figure(profit, signed=True)
    alt_text = _("A chart of profit, round by round. It ends at {amount}.", amount=last)
    return layout.Picture("profit.png", png, alt_text)


def stats(name: str, tally: Tally, picture: layout.Picture | None) -> layout.Screen:
    now = _won(tally.streak) if tally.streak >= 0 else _lost(-tally.streak)
    longest = f"{_won(tally.best_streak)}, {_lost(tally.worst_streak)}"
    figures = [
        [
            (pgettext("statistic", "Net"), _net(tally.net)),
            (pgettext("statistic", "Wagered"), currency.brief(tally.wagered)),
        ],
        [
            (pgettext("statistic", "Rounds"), number(tally.rounds)),
            (pgettext("statistic", "Biggest win"), _net(tally.biggest_win)),
        ],
        [
            (pgettext("statistic", "Wins"), number(tally.wins)),
            (pgettext("statistic", "Pushes"), number(tally.pushes)),
            (pgettext("statistic", "Losses"), number(tally.losses)),
        ],
        [
            (pgettext("statistic", "Blackjacks"), number(tally.naturals)),
            (pgettext("statistic", "Doubles"), number(tally.doubles)),
            (pgettext("statistic", "Splits"), number(tally.splits)),
        ],
        [(pgettext("statistic", "Streak now"), now)],
        [(pgettext("statistic", "Longest streaks"), longest)],
    ]
    if tally.decisions:
        figures.append(
            [
                (pgettext("statistic", "Accuracy"), text.accuracy(tally.accuracy)),
                (pgettext("statistic", "Decisions"), number(tally.decisions)),
            ]
        )
    causes = (
        pgettext("statistic", "House edge"),
        pgettext("statistic", "Mistakes"),
        pgettext("statistic", "Luck"),
    )
    parts = ["-# " + _("Where the net came from")]
    parts += [
        f"{cause} **{_net(cents)}**"
        for cause, cents in zip(causes, tally.profit_parts(), strict=True)
    ]
    lines = (" · ".join(f"{label} **{value}**" for label, value in row) for row in figures)
    return layout.screen(
        layout.box(f"### {text.name(name)}", "\n".join(lines), "\n".join(parts)), picture=picture
    )


def history(found: History, user_id: int) -> layout.Screen:
    lines = "\n".join(_summary(played, user_id) for played in found.played)
    footer = "-# " + _(
        "Page {page} of {pages}.", page=number(found.number), pages=number(found.last)
    )
    if found.pruned and found.number == found.last:
        footer += " " + _("Older rounds are no longer kept.")
    choices = {f"{p.record['round']}_{found.number}": _choice(p) for p in found.played}
    return layout.screen(
        layout.box("### " + _("Your rounds"), lines, footer),
        layout.menu(Id("round"), choices, prompt=_("Open a round, move by move")),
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
        layout.box(
            "### " + _("Round `{round_id}`", round_id=record["round"]), parts[part - 1].rstrip()
        ),
        *layout.pager("round", f"{record['round']}_{back}", part, len(parts)),
        round_row(
            record["round"], layout.button(pgettext("button", "Back"), Id("history", "", back))
        ),
    )


def _won(rounds: int) -> str:
    # Translators: rounds in a row.
    return ngettext("{count} won", "{count} won", rounds)


def _lost(rounds: int) -> str:
    # Translators: rounds in a row.
    return ngettext("{count} lost", "{count} lost", rounds)


def _net(cents: int) -> str:
    return currency.brief(cents, signed=True)


def _choice(played: Played) -> str:
    with currency.for_round(played.bank):
        net = currency.plain_figure(played.net, signed=True)
    return _("Round {number}: {net}", number=number(played.number), net=net)


def _summary(played: Played, user_id: int) -> str:
    state = replay(played.record)
    seat = state.seats[played.record["players"].index(str(user_id))]
    with currency.for_round(played.bank):
        net = currency.brief(played.net, bold=True, signed=True)
    # Translators: what a round won or lost, and all that was staked in it: "+50 on 100".
    result = _("{net} on {bet}", net=net, bet=text.chips(seat.staked_cents))
    start = f"`{number(played.number)}` {result}"
    ago = text.timestamp(played.ended, "R")
    if label := plugins.bank(played.bank).label():
        ago += f" · {label}"
    if not state.over:
        void = pgettext("outcome in the history", "void")
        return f"{start} · {void}\n-# {ago}"
    outcomes = ", ".join(
        _OUTCOMES[hand.outcome(state.dealer, state.rules)]() for hand in seat.hands
    )
    mine = language.listed([str(hand.total.points) for hand in seat.hands])
    if is_natural(state.dealer):
        totals = _("{totals} against blackjack", totals=mine)
    else:
        # Translators: the totals of the player's hands, and the dealer's: "18 and 20 against 19".
        totals = _(
            "{totals} against {dealer_total}", totals=mine, dealer_total=total(state.dealer).points
        )
    return f"{start} · {outcomes}\n-# {totals} · {ago}"
