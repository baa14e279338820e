"""/casino settings: the frame of every page, and the pages of the server's own settings."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from discord import ButtonStyle

from bot.features.admin import overrides
from bot.features.admin.overrides import Level, Whose
from bot.features.admin.screens import problems
from bot.features.admin.screens.labels import (
    FIELDS,
    MENUS,
    PAGES,
    name_of,
    names_of,
    options,
    value_of,
)
from bot.store.guilds.settings import GuildSettings
from bot.ui import audience, text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import (
    N_,
    _,
    catalogues,
    pgettext,
)

CHANNEL_PAGES = ("table", "clocks", "look")  # those that a channel has too
NEXT_ROUND = N_("A round in play finishes as it began.")
LOOK_NOTE = N_(
    "A picture needs Attach Files. Emojis are text until they are uploaded. "
    "The pace is for new tables, and players can choose the other."
)
_EXTRA_TIME = N_("With extra time on, a member can ask for twice the time in `/preferences`.")
_IN_CHANNEL = {
    "table": N_("Bets and seats in {channel}"),
    "clocks": N_("Clocks in {channel}"),
    "look": N_("Look, pace and options in {channel}"),
}
_MOST_OPTIONS = 25  # in one of Discord's menus


def page_of(
    page: str, *parts: layout.Part, whose: Whose | None = None, number: int = 1, last: int = 1
) -> layout.Screen:
    """One of the panel's pages, under the menu of them all and the choice of whose it is."""
    pages, chosen, heading = PAGES, page, PAGES[page]()
    if whose and whose.place:
        pages = {whose.scope(each): PAGES[each] for each in CHANNEL_PAGES}
        chosen = whose.scope(page)
        heading = _IN_CHANNEL[page](channel=text.channel(whose.place.channel_id))
    return layout.screen(
        layout.menu(Id("panel"), pages, chosen),
        *(_levels(whose, page) if whose and page in CHANNEL_PAGES else []),
        layout.box(f"### {heading}", *parts),
        *layout.pager("panel", page, number, last),
    )


def look(whose: Whose, settings: GuildSettings) -> layout.Screen:
    menus = (
        layout.menu(Id("choose", name), choices(name), str(getattr(settings, name)))
        for name in MENUS
        if name != "language"
    )
    return page_of(
        "look",
        *menus,
        *_hidden_here(whose, settings, MENUS),
        f"-# {LOOK_NOTE()} {_EXTRA_TIME()}",
        *_language(settings),
        whose=whose,
    )


def fields(
    whose: Whose,
    page: str,
    settings: GuildSettings,
    values: Mapping[str, Any],
    clashes: Iterable[str],
) -> layout.Screen:
    lines = (f"{label()}: `{value_of(name, values[name])}`" for name, label in FIELDS[page].items())
    return page_of(
        page,
        "\n".join(lines),
        *set_apart(
            *problems.warnings(values, FIELDS[page]),
            *clashes,
            *_hidden_here(whose, settings, FIELDS[page]),
        ),
        layout.row(layout.button(_("Edit…"), Id("edit", page))),
        f"-# {NEXT_ROUND()}" if page in CHANNEL_PAGES else "",
        whose=whose,
    )


def set_apart(*notices: str) -> list[layout.Part]:
    return [layout.DIVIDER, "\n\n".join(notices)] if notices else []


def choices(setting: str) -> dict[str, str]:
    """A menu's labels, under the values that it sends."""
    return {str(value): label for value, label in options(setting).items()}


def _language(settings: GuildSettings) -> list[layout.Part]:
    """The language that is in effect, which is none if the stored one's catalogue has gone."""
    found = catalogues.find(settings.language)
    chosen, listed = str(found.code if found else None), list(choices("language").items())
    menus = [
        layout.menu(
            Id("choose", "language", start),
            dict(listed[start : start + _MOST_OPTIONS]),
            chosen,
            prompt=_("More languages"),
        )
        for start in range(0, len(listed), _MOST_OPTIONS)
    ]
    if found:
        note = _("Shared tables and posts are in this language. Answers are in each member's own.")
    else:
        # Translators: {language} is a language's own name for itself, such as Deutsch.
        note = _(
            "A shared table keeps its opener's language, and scheduled posts use the host's "
            "default: {language}. Answers are in each member's own.",
            language=audience.everyone(settings).language.name,
        )
    return [layout.DIVIDER, f"**{name_of('language')}**", *menus, f"-# {note}"]


def _levels(whose: Whose, page: str) -> list[layout.Part]:
    """A button for each level. Words say which is chosen, as well as its colour."""
    labels = {Level.GUILD: pgettext("whose settings", "Server"), Level.HERE: _("This channel")}
    if whose.here.parent_id:
        del labels[Level.HERE]
        labels |= {
            Level.PARENT: pgettext("whose settings", "Channel"),
            Level.HERE: _("This thread"),
        }
    buttons = (
        layout.button(
            label,
            Id("panel", Whose(level, whose.here).scope(page)),
            ButtonStyle.primary if level is whose.level else ButtonStyle.secondary,
        )
        for level, label in labels.items()
    )
    if whose.place is None:
        chosen = _("You are editing the server's settings.")
    elif whose.place.parent_id:
        chosen = _("You are editing this thread's settings.")
    elif whose.here.parent_id:
        chosen = _("You are editing the settings of this thread's channel.")
    else:
        chosen = _("You are editing this channel's settings.")
    return [layout.row(*buttons), f"-# {chosen}"]


def _hidden_here(whose: Whose, settings: GuildSettings, shown: Collection[str]) -> list[str]:
    """Which of the server's values do not reach the channel that the admin is in."""
    return [
        # Translators: {settings} is a list of one or more settings' names.
        _(
            "{channel} has its own {settings}, which this page does not change.",
            channel=text.channel(channel_id),
            settings=names_of(names),
        )
        for channel_id in filter(None, reversed(whose.here))
        if (names := [name for name in overrides.own(settings, channel_id) if name in shown])
    ]
