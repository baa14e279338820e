"""What members are told before a season ends by itself."""

from blackjack.money import CHIP
from bot.features.leaderboard.screens import CHAMPIONS_RULE
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.text import currency


def notice(number: int, at: int, settings: GuildSettings) -> layout.Screen:
    when = f"It ends on {text.timestamp(at, 'f')}, and its winners enter the hall of fame."
    return layout.screen(
        layout.box(
            f"### Season {number} is ending",
            f"{when} {balances(settings)}",
            "`/leaderboard` shows where you stand.",
            CHAMPIONS_RULE,
            colour=layout.GOLD,
        )
    )


def called_off(number: int) -> layout.Screen:
    said = f"Season {number} will not end at the time that was announced. Play goes on."
    return layout.screen(layout.box(said, colour=layout.GOLD))


def balances(settings: GuildSettings) -> str:
    if not settings.season_reset:
        return "Everyone keeps their chips."
    starting = currency.amount(settings.opening_chips * CHIP, bold=True)
    return f"Then every balance is reset to {starting}."
