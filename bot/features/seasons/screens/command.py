"""/casino season."""

from collections.abc import Sequence

from blackjack.money import CHIP
from bot.features.leaderboard.screens import champions_rule
from bot.features.seasons.screens.posts import balances
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import D_, N_, _
from bot.ui.text import currency

COMMAND = D_("See when this season ends, end it now, or have seasons end by themselves.")
OPTIONS = {
    "balances": D_("Keep or reset the chips. With no other option, it asks to end the season now."),
    "length": D_("How often a season ends."),
    "channel": D_("Where the notice and the winners are posted. This channel, unless you choose."),
}
LENGTHS = {
    "monthly": N_("Monthly"),
    "quarterly": N_("Quarterly"),
    "manual": N_("Only when an admin ends it"),
}
BALANCES = {"keep": N_("Everyone keeps their balance"), "reset": N_("Everyone starts again")}
NEEDS_LENGTH = N_(
    "Balances and a channel are for seasons that end by themselves, so set `length` to Monthly or "
    "Quarterly too. Nothing was changed."
)
_TITLE = N_("Seasons")
_OFTEN = {
    "monthly": N_("A season ends as each month begins, in the server's time zone."),
    "quarterly": N_(
        "A season ends as January, April, July and October begin, in the server's time zone."
    ),
}
_NO_CHANNEL = N_(
    "Seasons do not end by themselves for now, because the channel for announcing them was "
    "deleted. Choose another with `/casino season`."
)


def confirm_season(
    season: int, starting_chips: int | None, losses: Sequence[str]
) -> layout.Question:
    """With ``starting_chips`` it is a reset, which also causes these losses."""
    effects = [_("Everyone keeps their balance.")]
    if starting_chips is not None:
        reset = _(
            "Undealt bets go back, hands in play stand, and then "
            "**every balance becomes {balance}**.",
            balance=currency.figure(starting_chips * CHIP),
        )
        effects = [reset, *losses]
    said = [_("End season {season} now?", season=season), *effects, _("This cannot be undone.")]
    return layout.question(" ".join(said), _("End season {season}", season=season))


def season_done(season: int, starting_chips: int | None) -> layout.Screen:
    if starting_chips is None:
        return layout.screen(
            _("Season {season} has ended. Everyone kept their balance.", season=season)
        )
    balance = currency.figure(starting_chips * CHIP)
    return layout.screen(
        _(
            "Season {season} has ended. Every balance became {balance}.",
            season=season,
            balance=balance,
        )
    )


def status(
    number: int, ends: int | None, settings: GuildSettings, obstacle: str | None
) -> layout.Screen:
    if settings.season_length == "manual":
        said = [
            _("Season {number} lasts until an admin ends it.", number=number),
            _("To have seasons end by themselves, use `/casino season` with a `length`."),
        ]
    else:
        said = _terms(number, ends, settings) if ends else []
        said += checked(settings, obstacle) if obstacle or not ends else []
    now = _("To end this one now, use `/casino season` with `balances` alone.")
    return layout.screen(layout.box(f"### {_TITLE()}", *said, now, champions_rule()))


def confirm_reset(number: int, ends: int, settings: GuildSettings) -> layout.Question:
    """``settings`` are as they would become."""
    words = "\n".join(
        [
            _("Reset every balance whenever a season ends? A reset cannot be undone."),
            *_terms(number, ends, settings),
        ]
    )
    return layout.question(words, _("Reset each season"))


def fees_in_the_way(ends: int) -> str:
    return _(
        "A paid tournament is running, and a reset on {when} would take its fees. Choose this "
        "once it has ended, or call it off first. Nothing was changed.",
        when=text.timestamp(ends, "f"),
    )


def checked(settings: GuildSettings, obstacle: str | None) -> list[str]:
    """The lines in /casino check."""
    if settings.season_length == "manual":
        return []
    if settings.season_channel is None:
        return [f"❌ {_NO_CHANNEL()}"]
    if obstacle:
        return [
            "❌ "
            + _("A season does not end by itself until it has been announced.")
            + f" {obstacle}"
        ]
    return [
        "✅ "
        + _("Seasons are announced in {channel}.", channel=text.channel(settings.season_channel))
    ]


def _terms(number: int, ends: int, settings: GuildSettings) -> list[str]:
    when = _("Season {number} ends on {when}.", number=number, when=text.timestamp(ends, "f"))
    return [
        f"{when} {balances(settings)}",
        _OFTEN[settings.season_length](),
        _(
            "The end is announced beforehand in {channel}, and the winners are posted there.",
            channel=text.channel(settings.season_channel),
        ),
    ]
