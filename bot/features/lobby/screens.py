"""The lobby's message, and what /casino lobby says. The ids of its buttons are a stored format."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features import plugins
from bot.features.help.screens import guide
from bot.features.leaderboard.screens import podium
from bot.features.leaderboard.store.boards import Board
from bot.features.lobby.store import PLACES, News
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import D_, N_, _, pgettext
from bot.ui.table.screens import play
from bot.ui.text import currency

COMMAND = D_("Post a lasting message in this channel, from which members play with no commands.")
_ENTRIES = {
    "lobby": N_("{admin} posted the lobby in {channel}."),
    "home": N_("{admin} chose {channel} for the casino."),
}


def lobby(news: News, settings: GuildSettings) -> layout.Screen:
    invitation = _(
        "Press **Play** to take a seat. New players start with {amount}.",
        amount=currency.amount(settings.opening_chips * CHIP),
    )
    if settings.cashier_rate:
        invitation = _("Bring your UnbelievaBoat cash to the **Cashier**, and press **Play**.")
    offered = (each.lobby_offer(settings) for each in plugins.every())
    soonest = [each.sentence(when=text.timestamp(each.at, "f")) for each in news.events[:1]]
    offers = [
        button(label, Id(verb), ButtonStyle.primary)
        for label, verb in filter(None, (*offered, *(each.button for each in news.events)))
    ]
    others = [
        button(label, Id(verb)) for each in plugins.every() for label, verb in each.lobby_buttons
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
        row(*others, guide.how_to_play(), guide.menu_button()),
        *([row(*offers)] if offers else []),
    )


def on_its_way(channel_id: int) -> str:
    return _(
        "The lobby is being posted in {channel}. Pin it, so that members can find it.",
        channel=text.channel(channel_id),
    )


def about_tables(settings: GuildSettings, channel_id: int, places: Iterable[int]) -> str:
    """A warning, if the lobby's Play cannot open a shared table."""
    if settings.allows(places):
        return ""
    words = _(
        "Tables are not allowed in {channel}, so **Play** opens a private one there.",
        channel=text.channel(channel_id),
    )
    if not (settings.private_tables and settings.channels):
        words = _(
            "Nobody can play in {channel} until you allow it in `/casino settings`.",
            channel=text.channel(channel_id),
        )
    return f"⚠️ {words}"


def log_entry(deed: str, admin: str, details: Mapping[str, Any]) -> str | None:
    if deed not in _ENTRIES:
        return None
    return _ENTRIES[deed](admin=admin, channel=text.channel(details["channel"]))
