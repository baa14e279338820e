"""The one form of /casino setup, and the answer to it."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from blackjack.money import CHIP
from bot.core.refusals import Refusal
from bot.features import plugins
from bot.features.admin.screens import labels
from bot.features.admin.screens.rules_editor import PRESET_NAMES
from bot.features.currency.choices import Fault
from bot.features.currency.screens import command as currency_screens
from bot.features.lobby import screens as lobby
from bot.features.setup import choices
from bot.features.setup.choices import AUTOMATIC, CHANNEL, CURRENCY, LANGUAGE, RULES, TICKED
from bot.store.guilds.settings import GuildSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.language import D_, N_, NP_, _, pgettext
from bot.ui.table.screens import play
from bot.ui.text import currency, refusals

COMMAND = D_("Choose the casino's channel, language, rules and currency, and post its lobby.")
_NAMES = {
    CHANNEL: NP_("setting", "Channel"),
    LANGUAGE: labels.NAMES["language"],
    RULES: labels.NAMES["rules"],
    CURRENCY: N_("Currency"),
}
_PRESETS = {
    "classic": N_("The best odds for players. Good for beginners."),
    "casino": N_("Each player has one card that the others cannot see."),
    "vegas": N_("The cards are shuffled only after many rounds."),
    "single-deck": N_("One deck, and the best odds for the house."),
}
_WEEKLY = "weekly"
_TEXT_CHANNELS = [discord.ChannelType.text, discord.ChannelType.news]


def set_up() -> layout.Component:
    return layout.button(pgettext("button", "Set up"), Id("setup"), discord.ButtonStyle.primary)


def form(shown: Mapping[str, str], marks: str) -> ui.Modal:
    channel = ui.ChannelSelect[Any](
        custom_id=CHANNEL,
        channel_types=_TEXT_CHANNELS,
        required=True,
        default_values=[discord.Object(shown[CHANNEL])] if shown[CHANNEL] else [],
    )
    languages = [
        discord.SelectOption(label=label, value=code or AUTOMATIC)
        for code, label in labels.options("language").items()
    ]
    rules = [
        discord.SelectOption(label=PRESET_NAMES[name](), value=name, description=about())
        for name, about in _PRESETS.items()
    ]
    if shown[RULES] == choices.CUSTOM:
        rules.append(discord.SelectOption(label=_("This server's own"), value=choices.CUSTOM))
    money = ui.TextInput[Any](
        custom_id=CURRENCY, default=shown[CURRENCY] or None, required=False, max_length=100
    )
    weekly = ui.CheckboxGroup[Any](custom_id=_WEEKLY, required=False, min_values=0)
    for name, each in plugins.weekly().items():
        ticked = bool(shown[name])
        weekly.add_option(label=each.label(), value=name, description=each.about(), default=ticked)
    weekly.max_values = len(weekly.options)
    return layout.form(
        _("Set up Upcard"),
        Id("setupdone", marks),
        _field(CHANNEL, channel, _("The lobby and the weekly posts go here.")),
        _field(LANGUAGE, _menu(LANGUAGE, languages, shown)),
        _field(RULES, _menu(RULES, rules, shown)),
        _field(CURRENCY, money, currency_screens.IN_ONE_FIELD()),
        ui.Label[Any](text=_("Every week"), component=weekly),
    )


def submitted(reply: Reply) -> dict[str, str]:
    """The form's values, under the choices' names."""
    menus = {name: "".join(reply.picked(name)) for name in (CHANNEL, LANGUAGE, RULES)}
    weekly = {name: TICKED if name in reply.picked(_WEEKLY) else "" for name in plugins.weekly()}
    return menus | {CURRENCY: reply.typed(CURRENCY).strip()} | weekly


def why(error: Exception) -> str:
    """Why a choice was not saved."""
    if not isinstance(error, Refusal):
        return refusals.STORE_UNAVAILABLE()
    if isinstance(error.why, Fault):
        return currency_screens.why_not(error.why)
    return refusals.refusal(error)


def answer(
    wanted: Mapping[str, str],
    refused: Mapping[str, str],
    settings: GuildSettings,
    home: discord.TextChannel | None,
    here: int,
) -> layout.Screen:
    """A line for each choice that the admin changed. ``settings`` are as they have become."""
    with currency.of(settings):
        lines = [
            f"❌ **{_name(name)}**: {refused[name]}"
            if name in refused
            else f"✅ **{_name(name)}**: {_value(name, value, settings)}"
            for name, value in wanted.items()
        ]
    said = "\n".join(lines) or _("Nothing was changed.")
    if refused:
        rest = _("Whatever is marked ❌ was not saved. Press **Set up** to try again.")
        words = layout.box(said, f"-# {rest}", colour=layout.ALARM)
        return layout.screen(words, layout.row(set_up()))
    rest = "-# " + _("Every other setting is in `/casino settings`.")
    words = layout.box(said, *(_about_home(wanted, settings, home) if home else []), rest)
    if home and home.id != here:
        return layout.screen(words, layout.row(layout.link(_("Go to the channel"), home.jump_url)))
    return layout.screen(words, layout.row(play()))


def _about_home(
    wanted: Mapping[str, str], settings: GuildSettings, home: discord.TextChannel
) -> Iterator[str]:
    if home.id not in settings.lobbies and CHANNEL in wanted:
        yield lobby.on_its_way(home.id)
    elif home.id not in settings.lobbies:
        yield _("{channel} has no lobby. `/casino lobby` posts one.", channel=home.mention)
    yield lobby.about_tables(settings, home.id, (home.id, home.category_id or 0))
    if RULES in wanted and home.id in settings.channel_rules:
        yield "⚠️ " + _(
            "{channel} keeps its own rules. Change those with `/casino rules` there.",
            channel=home.mention,
        )


def _value(name: str, value: str, settings: GuildSettings) -> str:
    if name == LANGUAGE:
        return labels.value_of("language", settings.language)
    if name == RULES:
        return PRESET_NAMES[value]()
    if name == CURRENCY:
        return currency.amount(settings.opening_chips * CHIP)
    return text.channel(int(value)) if value else pgettext("weekly event", "Off")


def _name(name: str) -> str:
    return _NAMES[name]() if name in _NAMES else plugins.weekly()[name].label()


def _menu(name: str, options: list[discord.SelectOption], shown: Mapping[str, str]) -> ui.Item[Any]:
    for option in options:
        option.default = option.value == shown[name]
    return ui.Select[Any](custom_id=name, options=options)


def _field(name: str, item: ui.Item[Any], about: str | None = None) -> ui.Label[Any]:
    return ui.Label[Any](text=_name(name), description=about, component=item)
