"""What members are told before a season ends by itself."""

from blackjack.money import CHIP
from bot.features.leaderboard.screens import champions_rule
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import _
from bot.ui.text import currency


def notice(number: int, at: int, settings: GuildSettings) -> layout.Screen:
    when = _(
        "It ends on {when}, and its winners enter the hall of fame.", when=text.timestamp(at, "f")
    )
    return layout.screen(
        layout.box(
            "### " + _("Season {number} is ending", number=number),
            f"{when} {balances(settings)}",
            _("`/leaderboard` shows where you stand."),
            champions_rule(),
            colour=layout.GOLD,
        )
    )


def called_off(number: int) -> layout.Screen:
    said = _(
        "Season {number} will not end at the time that was announced. Play goes on.", number=number
    )
    return layout.screen(layout.box(said, colour=layout.GOLD))


def balances(settings: GuildSettings) -> str:
    if not settings.season_reset:
        return _("Everyone keeps their balance.")
    starting = currency.amount(settings.opening_chips * CHIP, bold=True)
    return _("Then every balance is reset to {amount}.", amount=starting)
