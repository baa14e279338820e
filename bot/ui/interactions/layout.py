"""The pieces that every message is built from, as the JSON that Discord takes."""

import io
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.ui.discord_internals import PrebuiltView, json_of
from bot.ui.interactions.ids import Id
from bot.ui.language import Words, _, translated

MOST_TEXT = 4_000  # in a whole message
FELT = 0x1F8A5B
GOLD = 0xE3B23C
ALARM = 0xD83C3E
GREY = 0x6D737D
AGREE, CANCEL = "agree", "dismiss"  # the verbs of a question's buttons

Component = dict[str, Any]
Part = Component | Words

_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _FILE, _BOX = 1, 2, 3, 10, 12, 13, 17
DIVIDER: Component = {"type": 14, "divider": True, "spacing": 1}
_NO_MENTIONS = discord.AllowedMentions.none()


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG or a GIF to show in a message."""

    filename: str
    content: bytes
    alt_text: str

    def item(self) -> Component:
        media = {"url": f"attachment://{self.filename}"}
        return {"type": _GALLERY, "items": [{"media": media, "description": self.alt_text}]}


@dataclass(frozen=True, slots=True)
class Download:
    """A file to attach to a message."""

    filename: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Screen:
    """A whole message."""

    view: PrebuiltView
    picture: Picture | None = None
    download: Download | None = None
    notified: tuple[int, ...] = ()  # the members whose mentions in it take effect
    notified_roles: tuple[int, ...] = ()
    notifies_everyone: bool = False

    def checksum(self) -> int:
        """A number that changes with its words and buttons."""
        return zlib.crc32(json.dumps(self.view.to_components()).encode())

    def marked(self, mark: int) -> "Screen":
        """The same screen, with this id on its first component."""
        first, *rest = self.view.to_components()
        return replace(self, view=PrebuiltView([first | {"id": mark}, *rest]))

    def plus(self, additions: Sequence["Addition"]) -> "Screen":
        parts = [_component(part) for each in additions for part in each.parts]
        buttons = [button for each in additions for button in each.buttons]
        parts += [row(*buttons)] if buttons else []
        return replace(self, view=PrebuiltView([*self.view.to_components(), *parts]))

    def to_send(self) -> dict[str, Any]:
        files = self._files()
        return self._message() | ({"files": files} if files else {})

    def to_edit(self) -> dict[str, Any]:
        # An empty list takes the last picture away.
        return self._message() | {"attachments": self._files()}

    def _message(self) -> dict[str, Any]:
        # An edit through the channel ignores the client's default for mentions.
        allowed = _NO_MENTIONS
        if self.notified or self.notified_roles or self.notifies_everyone:
            allowed = discord.AllowedMentions(
                everyone=self.notifies_everyone,
                users=list(map(discord.Object, self.notified)) or False,
                roles=list(map(discord.Object, self.notified_roles)) or False,
            )
        return {"view": self.view, "allowed_mentions": allowed}

    def _files(self) -> list[discord.File]:
        """New each time, because a File that has been sent is empty."""
        files = [(self.picture.content, self.picture.filename)] if self.picture else []
        files += [(self.download.content, self.download.filename)] if self.download else []
        return [discord.File(io.BytesIO(content), name) for content, name in files]


@dataclass(frozen=True, slots=True)
class Question:
    """What a confirmation shows: a screen, above Cancel and a button with this label."""

    body: Screen
    label: Words
    style: ButtonStyle = ButtonStyle.danger

    def wording(self) -> str:
        return str([self.body.view.to_components(), translated(self.label)])

    def with_buttons(self, key: str) -> Screen:
        agree = button(self.label, Id(AGREE, key), self.style)
        buttons = row(button(_("Cancel"), Id(CANCEL, key)), agree)
        return replace(self.body, view=PrebuiltView([*self.body.view.to_components(), buttons]))

    def without_buttons(self, why: Words) -> Screen:
        shown = (each for each in self.body.view.to_components() if each["type"] in (_TEXT, _BOX))
        return screen(why, *shown)


class Addition(NamedTuple):
    """What one feature adds under another's answer. All their buttons share a row."""

    parts: Sequence[Part]
    buttons: Sequence[Component]


def screen(
    *parts: Part, picture: Picture | None = None, download: Download | None = None
) -> Screen:
    """A message of these parts, with any picture above them and any download below."""
    components = [_component(part) for part in ((picture.item(), *parts) if picture else parts)]
    if download:
        components.append({"type": _FILE, "file": {"url": f"attachment://{download.filename}"}})
    return Screen(PrebuiltView(components), picture, download)


def box(*parts: Part, colour: int = FELT) -> Component:
    inside = [_component(part) for part in parts if part]
    return {"type": _BOX, "accent_color": colour, "components": inside}


def button(
    label: Words, target: Id, style: ButtonStyle = ButtonStyle.secondary, *, live: bool = True
) -> Component:
    look = {"type": _BUTTON, "style": style.value, "label": translated(label)}
    return look | {"custom_id": str(target), "disabled": not live}


def link(label: Words, url: str) -> Component:
    return {
        "type": _BUTTON,
        "style": ButtonStyle.link.value,
        "label": translated(label),
        "url": url,
    }


def row(*items: Component | ui.Item[Any]) -> Component:
    inside = [item if isinstance(item, dict) else json_of(item) for item in items]
    return {"type": _ROW, "components": inside}


def menu(
    target: Id,
    options: Mapping[str, Words],
    chosen: str | None = None,
    prompt: Words | None = None,
    notes: Mapping[str, str] | None = None,
) -> Component:
    """A select menu in a row of its own. ``options`` and ``notes`` are by their values."""
    listed = [
        {"label": translated(label), "value": value, "default": value == chosen}
        | ({"description": notes[value]} if notes else {})
        for value, label in options.items()
    ]
    select = {"type": _SELECT, "custom_id": str(target), "options": listed}
    return row(select | {"placeholder": translated(prompt)} if prompt else select)


def pager(verb: str, scope: str, number: int, last: int) -> list[Component]:
    if last == 1:
        return []
    previous = button(_("Previous"), Id(verb, scope, number - 1), live=number > 1)
    return [row(previous, button(_("Next"), Id(verb, scope, number + 1), live=number < last))]


def question(words: Words, label: Words) -> Question:
    """A question in plain words, for what cannot be undone."""
    return Question(screen(words), label)


def form(title: Words, target: Id, *fields: ui.Item[Any]) -> ui.Modal:
    modal = ui.Modal(title=translated(title), custom_id=str(target))
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def _component(part: Part) -> Component:
    return part if isinstance(part, dict) else {"type": _TEXT, "content": translated(part)}
