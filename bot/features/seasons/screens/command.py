"""/casino seasons."""

from bot.features.leaderboard.screens import CHAMPIONS_RULE
from bot.features.seasons.schedule import Terms
from bot.features.seasons.screens.posts import balances
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

COMMAND = "Have seasons end by themselves, monthly or quarterly, or see when this one ends."
OPTIONS = {
    "length": "How often a season ends.",
    "balances": "What happens to everyone's chips then. They are kept, unless you choose.",
    "channel": "Where the notice and the winners are posted. This channel, unless you choose.",
}
LENGTHS = {"monthly": "Monthly", "quarterly": "Quarterly", "manual": "Only when an admin ends it"}
BALANCES = {"keep": "Everyone keeps their chips", "reset": "Everyone starts again"}
NEEDS_LENGTH = (
    "Balances and a channel are for seasons that end by themselves, so set `length` to Monthly or "
    "Quarterly too. Nothing was changed."
)
_TITLE = "### Seasons"
_OFTEN = {
    "monthly": "A season ends as each month begins, in the server's time zone.",
    "quarterly": (
        "A season ends as January, April, July and October begin, in the server's time zone."
    ),
}
_NO_CHANNEL = (
    "Seasons do not end by themselves for now, because the channel for announcing them was "
    "deleted. Choose another with `/casino seasons`."
)


def status(
    number: int, ends: int | None, settings: GuildSettings, obstacle: str | None
) -> layout.Screen:
    if settings.season_length == "manual":
        said = [
            f"Season {number} lasts until an admin ends it with `/casino season`.",
            "To have seasons end by themselves, use `/casino seasons` with a `length`.",
        ]
    else:
        said = _terms(number, ends, settings) if ends else []
        said += checked(settings, obstacle) if obstacle or not ends else []
    return layout.screen(layout.box(_TITLE, *said, CHAMPIONS_RULE))


def confirm_reset(number: int, ends: int, settings: GuildSettings) -> layout.Screen:
    """``settings`` are as they would become."""
    words = "\n".join(
        [
            "Reset every balance whenever a season ends? A reset cannot be undone.",
            *_terms(number, ends, settings),
        ]
    )
    target = Id("seasons", f"{settings.season_length}_{settings.season_channel}")
    return layout.confirm(words, "Reset each season", target)


def confirmed(target: Id) -> Terms | None:
    """The terms that a confirmation's button stands for."""
    match target.scope.split("_"):
        case ["monthly" | "quarterly" as length, channel] if channel.isdigit():
            return Terms(length, True, int(channel))
    return None


def checked(settings: GuildSettings, obstacle: str | None) -> list[str]:
    """The lines in /casino check."""
    if settings.season_length == "manual":
        return []
    if settings.season_channel is None:
        return [f"❌ {_NO_CHANNEL}"]
    if obstacle:
        return [f"❌ A season does not end by itself until it has been announced. {obstacle}"]
    return [f"✅ Seasons are announced in <#{settings.season_channel}>."]


def _terms(number: int, ends: int, settings: GuildSettings) -> list[str]:
    return [
        f"Season {number} ends on {text.timestamp(ends, 'f')}. {balances(settings)}",
        _OFTEN[settings.season_length],
        f"The end is announced beforehand in <#{settings.season_channel}>, and the winners are "
        "posted there.",
    ]
