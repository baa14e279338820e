"""/casino settings: the frame of every page, and the settings of the server or a channel."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from discord import ButtonStyle

from bot.features.admin import overrides
from bot.features.admin.overrides import Editing, Level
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
from bot.store.guilds.settings import PER_CHANNEL, GuildSettings
from bot.tables.state import Place
from bot.ui import audience, text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, _, catalogues, pgettext

INHERIT = "inherit"  # a menu's value
_NEXT_ROUND = N_("A round in play finishes as it began.")
_LOOK_NOTE = N_(
    "A picture needs Attach Files. Emojis are text until they are uploaded. "
    "The pace is for new tables, and players can choose the other."
)
_EXTRA_TIME = N_("With extra time on, a member can ask for twice the time in `/preferences`.")
# The pages that a channel has too, and their headings there.
IN_CHANNEL = {
    "table": N_("Bets and seats in {channel}"),
    "clocks": N_("Clocks in {channel}"),
    "look": N_("Look, pace and options in {channel}"),
}


def page_of(
    page: str, *parts: layout.Part, editing: Editing | None = None, number: int = 1, last: int = 1
) -> layout.Screen:
    """One of the panel's pages, under the menu of them all and the choice of whose it is."""
    pages, heading = PAGES, PAGES[page]()
    if editing and editing.place:
        pages = {each: PAGES[each] for each in IN_CHANNEL}
        heading = IN_CHANNEL[page](channel=text.channel(editing.place.channel_id))
    return layout.screen(
        layout.menu(Id("panel", "", editing.level if editing else Level.GUILD), pages, page),
        *(_levels(editing, page) if editing and page in IN_CHANNEL else []),
        layout.box(f"### {heading}", *parts),
        *layout.pager("list", page, number, last),
    )


def fields(editing: Editing, page: str, clashes: list[str]) -> layout.Screen:
    """A page of the settings that are typed into a form."""
    names, values, notices = FIELDS[page], editing.inherited, clashes
    if editing.place:
        listed = _by_source(editing, names)
    else:
        listed = "\n".join(f"{names[name]()}: `{value_of(name, values[name])}`" for name in names)
        notices = [*problems.warnings(values, names), *clashes, *_hidden_here(editing, names)]
    clearable = {
        name: _(
            "{setting}: back to {value}", setting=name_of(name), value=value_of(name, values[name])
        )
        for name in names
        if name in editing.own
    }
    clear = layout.menu(Id("inherit", page, editing.level), clearable, prompt=_("Clear a setting"))
    edit = layout.button(_("Edit…"), Id("edit", page, editing.level))
    return page_of(
        page,
        listed,
        layout.DIVIDER if notices else "",
        "\n\n".join(notices),
        clear if clearable else "",
        layout.row(edit, *_clear_all(editing, page)),
        f"-# {_NEXT_ROUND()}" if page in IN_CHANNEL else "",
        editing=editing,
    )


def look(editing: Editing) -> layout.Screen:
    """The page of the settings that are chosen from menus."""
    parts: list[layout.Part] = []
    if editing.place:
        for name in filter(PER_CHANNEL.__contains__, MENUS):
            parts += [_by_source(editing, [name]), _menu(editing, name)]
        clear = _clear_all(editing, "look")
        parts += [layout.row(*clear) if clear else "", f"-# {_LOOK_NOTE()}"]
    else:
        parts += [_menu(editing, name) for name in MENUS if name != "language"]
        parts += [*_hidden_here(editing, MENUS), f"-# {_LOOK_NOTE()} {_EXTRA_TIME()}"]
        parts += [layout.DIVIDER, f"**{name_of('language')}**", _menu(editing, "language")]
        parts.append(f"-# {_language_note(editing.settings)}")
    return page_of("look", *parts, editing=editing)


def confirm_clearing(place: Place, own: Mapping[str, Any]) -> layout.Question:
    # Translators: {settings} is a list of one or more settings' names. "It" is the channel.
    words = _(
        "Clear {settings} in {channel}? It will inherit them again.",
        settings=names_of(own),
        channel=text.channel(place.channel_id),
    )
    return layout.question(words, _("Clear all"))


def _menu(editing: Editing, name: str) -> layout.Component:
    labels = {str(value): label for value, label in options(name).items()}
    chosen = editing.inherited[name]
    if editing.place:
        labels = {INHERIT: _("Inherit: {value}", value=value_of(name, chosen))} | labels
        chosen = editing.own.get(name, INHERIT)
    elif name == "language":  # it is automatic if the stored one's catalogue has gone
        chosen = found.code if (found := catalogues.find(chosen)) else None
    return layout.menu(Id("choose", name, editing.level), labels, str(chosen))


def _language_note(settings: GuildSettings) -> str:
    if catalogues.find(settings.language):
        return _("Shared tables and posts are in this language. Answers are in each member's own.")
    # Translators: {language} is a language's own name for itself, such as Deutsch.
    return _(
        "A shared table keeps its opener's language, and scheduled posts use the host's "
        "default: {language}. Answers are in each member's own.",
        language=audience.everyone(settings).language.name,
    )


def _levels(editing: Editing, page: str) -> list[layout.Part]:
    """A button for each level. Words say which is chosen, as well as its colour."""
    labels = {Level.GUILD: pgettext("whose settings", "Server")}
    if editing.here.parent_id:
        labels[Level.PARENT] = pgettext("whose settings", "Channel")
    labels[Level.HERE] = _("This thread") if editing.here.parent_id else _("This channel")
    buttons = (
        layout.button(
            label,
            Id("panel", page, level),
            ButtonStyle.primary if level == editing.level else ButtonStyle.secondary,
        )
        for level, label in labels.items()
    )
    if editing.place is None:
        chosen = _("You are editing the server's settings.")
    elif editing.place.parent_id:
        chosen = _("You are editing this thread's settings.")
    elif editing.here.parent_id:
        chosen = _("You are editing the settings of this thread's channel.")
    else:
        chosen = _("You are editing this channel's settings.")
    return [layout.row(*buttons), f"-# {chosen}"]


def _by_source(editing: Editing, names: Iterable[str]) -> str:
    """Settings and their values, under where each comes from, the nearest first."""
    own, parents, values = editing.own, editing.parents, editing.inherited | editing.own
    groups: dict[str, list[str]] = {}
    for name in sorted(names, key=lambda name: (name not in own, name not in parents)):
        if name in own:
            # Translators: a heading over the settings that a channel or a thread has set itself.
            heading = _("Its own")
        elif name in parents:
            heading = _("Inherited from {channel}", channel=text.channel(editing.here.parent_id))
        else:
            heading = _("Inherited from the server")
        line = f"{name_of(name)}: `{value_of(name, values[name])}`"
        groups.setdefault(f"-# {heading}", []).append(line)
    return "\n\n".join("\n".join([heading, *lines]) for heading, lines in groups.items())


def _hidden_here(editing: Editing, shown: Collection[str]) -> list[str]:
    """Which of the server's values do not reach the channel that the admin is in."""
    return [
        # Translators: {settings} is a list of one or more settings' names.
        _(
            "{channel} has its own {settings}, which this page does not change.",
            channel=text.channel(channel_id),
            settings=names_of(names),
        )
        for channel_id in filter(None, reversed(editing.here))
        if (names := [n for n in overrides.own(editing.settings, channel_id) if n in shown])
    ]


def _clear_all(editing: Editing, page: str) -> list[layout.Component]:
    button = layout.button(_("Clear all…"), Id("inheritall", page, editing.level))
    return [button] if editing.own else []
