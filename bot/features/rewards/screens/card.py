"""The picture of a member's record that Share posts."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.rewards.badges import Badge
from bot.features.rewards.screens import badges
from bot.store.play.tallies import Tally
from bot.ui import language, text
from bot.ui.art.lettering import drawable
from bot.ui.art.record import MEDALS, record
from bot.ui.interactions import layout
from bot.ui.language import _, number, pgettext
from bot.ui.table.picture import short_net
from bot.ui.text import currency


class Card(NamedTuple):
    """All that the picture shows."""

    name: str
    rank: int | None  # by balance
    tally: Tally
    curve: Sequence[tuple[int, int]]
    badges: Sequence[Badge]  # the hardest first
    felt: str


def draw(card: Card) -> bytes:
    """It is slow enough to belong in a thread."""
    name = drawable(text.plain_name(card.name)) or ""
    figures = _figures(card, short_net(card.tally.net) or "0")
    medals = [badges.name(badge) for badge in card.badges[:MEDALS]]
    return record(name, figures, card.curve, lambda c: short_net(c) or "0", medals, card.felt)


def post(card: Card, drawn: bytes | None) -> layout.Screen:
    """Without the picture, the text says all that its alt text would."""
    net = currency.plain_figure(card.tally.net, signed=True)
    said = [f"{label}: {value}." for label, value in _figures(card, net)]
    if best := [badges.name(badge) for badge in card.badges[:MEDALS]]:
        said.append(_("Best badges: {badges}.", badges=language.listed(best)))
    title = _("The record of {name}", name=text.name(card.name))
    if drawn is None:
        return layout.screen(layout.box(title, text.inline(" ".join(said)), colour=layout.GOLD))
    about = _(
        "The record of {name}, with a chart of their profit.", name=text.plain_name(card.name)
    )
    return layout.screen(
        title, picture=layout.Picture("record.png", drawn, " ".join([about, *said]))
    )


def _figures(card: Card, net: str) -> list[tuple[str, str]]:
    tally = card.tally
    figures = {
        pgettext("statistic", "Rank"): f"#{number(card.rank)}" if card.rank else "",
        pgettext("statistic", "Accuracy"): text.accuracy(tally.accuracy) if tally.decisions else "",
        pgettext("statistic", "Rounds"): number(tally.rounds),
        pgettext("statistic", "Net"): net,
    }
    return [(label, value) for label, value in figures.items() if value]
