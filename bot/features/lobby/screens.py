"""The lobby's message, and what /casino lobby says. The ids of its buttons are a stored format."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features.help.screens import guide
from bot.features.leaderboard.screens import podium
from bot.features.leaderboard.store.boards import Board
from bot.features.lobby.store import PLACES, News
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import D_, _, pgettext
from bot.ui.table.screens import play
from bot.ui.text import currency

COMMAND = D_("Post a lasting message in this channel, from which members play with no commands.")


def lobby(news: News, starting_chips: int) -> layout.Screen:
    invitation = _(
        "Press **Play** to take a seat. New players start with {amount}.",
        amount=currency.amount(starting_chips * CHIP),
    )
    soonest = [each.sentence(when=text.timestamp(each.at, "f")) for each in news.events[:1]]
    offers = [
        button(label, Id(verb), ButtonStyle.primary)
        for label, verb in filter(None, (each.button for each in news.events))
    ]
    return layout.screen(
        layout.box(
            "### " + _("The blackjack lobby"),
            invitation,
            "\n".join(podium(Board.CHIPS, news.standings, PLACES)),
            *soonest,
        ),
        row(
            play(),
            # Translators: the button that claims the daily bonus.
            button(pgettext("button", "Daily"), Id("run", "daily"), ButtonStyle.primary),
            button(pgettext("button", "Leaderboard"), Id("run", "leaderboard")),
        ),
        row(*offers, guide.how_to_play(), guide.menu_button()),
    )


def on_its_way(channel_id: int) -> str:
    return _(
        "The lobby is being posted in {channel}. Pin it, so that members can find it.",
        channel=text.channel(channel_id),
    )


def log_entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed != "lobby":
        return None
    channel = text.channel(details["channel"])
    return _("{admin} posted the lobby in {channel}.", admin=admin, channel=channel)
