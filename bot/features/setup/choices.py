"""The set-up's choices, as text under their names, and which of them a submitted form changes.

The choice of a weekly event is its channel, or nothing while it is off.
"""

from collections.abc import Mapping

from blackjack.rules import PRESETS, Rules
from bot.features.admin.settings_form import mark
from bot.store.guilds.settings import GuildSettings
from bot.ui.language import catalogues

CHANNEL, LANGUAGE, RULES, CURRENCY = "channel", "language", "rules", "currency"
AUTOMATIC = "automatic"  # the language of a guild that has chosen none
CUSTOM = "custom"  # rules that are no preset
TICKED = "ticked"  # a weekly event, in the form
_FIELDS = (LANGUAGE, RULES, CURRENCY, CHANNEL)


def stored(
    settings: GuildSettings, rules: Rules, weekly: Mapping[str, int | None]
) -> dict[str, str]:
    """In the order to save them: the channel is last, so that its lobby shows all the rest."""
    language = catalogues.find(settings.language)
    return {
        LANGUAGE: language.code if language else AUTOMATIC,
        RULES: next((name for name, preset in PRESETS.items() if preset == rules), CUSTOM),
        CURRENCY: f"{settings.currency_name} {settings.currency_emoji}".strip(),
        **{name: str(channel_id or "") for name, channel_id in weekly.items()},
        CHANNEL: str(settings.home_channel or ""),
    }


def marks(shown: Mapping[str, str]) -> str:
    """What a form's id keeps of the choices that it opened with."""
    return "_".join(mark(v if name in _FIELDS else v and TICKED) for name, v in shown.items())


def to_save(
    submitted: Mapping[str, str], opened_with: str, now: Mapping[str, str]
) -> dict[str, str] | None:
    """What the admin changed, and nobody else has yet. None if the form is another release's."""
    if len(before := opened_with.split("_")) != len(now):
        return None
    edited = {n for n, was in zip(now, before, strict=True) if mark(submitted[n]) != was}
    if not now[CHANNEL]:  # the first set-up, which also takes what the form suggested
        edited |= {CHANNEL, LANGUAGE} if now[LANGUAGE] == AUTOMATIC else {CHANNEL}
    wanted = {name: (submitted if name in edited else now)[name] for name in now}
    channel = wanted[CHANNEL]
    for name in now.keys() - _FIELDS:
        # An event that an admin has put in some other channel stays there.
        wanted[name] = wanted[name] and (channel if now[name] in ("", now[CHANNEL]) else now[name])
    return {name: value for name, value in wanted.items() if value != now[name]}
