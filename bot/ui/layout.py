"""The pieces that every message is built from."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.ui.ids import Id

MOST_TEXT = 4_000  # in a whole message
FELT = 0x1F8A5B
GOLD = 0xE3B23C
ALARM = 0xD83C3E
GREY = 0x6D737D

Part = ui.Item[Any] | str


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt_text: str

    def item(self) -> ui.MediaGallery[Any]:
        url = f"attachment://{self.filename}"
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=self.alt_text))


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Screen:
    """A whole message."""

    view: ui.LayoutView
    picture: Picture | None = None
    download: Download | None = None

    def to_send(self) -> dict[str, Any]:
        files = self._files()
        return self._message() | ({"files": files} if files else {})

    def to_edit(self) -> dict[str, Any]:
        # An empty list takes the last picture away.
        return self._message() | {"attachments": self._files()}

    def _message(self) -> dict[str, Any]:
        # An edit through the channel ignores the client's default for mentions.
        return {"view": self.view, "allowed_mentions": discord.AllowedMentions.none()}

    def _files(self) -> list[discord.File]:
        """New each time, because a File that has been sent is empty."""
        files = [(self.picture.png, self.picture.filename)] if self.picture else []
        files += [(self.download.content, self.download.filename)] if self.download else []
        return [discord.File(io.BytesIO(content), name) for content, name in files]


def screen(
    *parts: Part, picture: Picture | None = None, download: Download | None = None
) -> Screen:
    """The picture goes above the parts, and the download below."""
    view = ui.LayoutView(timeout=None)
    for part in (picture.item(), *parts) if picture else parts:
        view.add_item(_item(part))
    if download:
        view.add_item(ui.File(f"attachment://{download.filename}"))
    # Clicks are routed by their ids. Stopped, the view is not kept by discord.py.
    view.stop()
    return Screen(view, picture, download)


def box(*parts: Part, colour: int = FELT) -> ui.Container[Any]:
    return ui.Container(*(_item(part) for part in parts if part), accent_colour=colour)


def button(
    label: str, target: Id, style: ButtonStyle = ButtonStyle.secondary, *, live: bool = True
) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=str(target), style=style, disabled=not live)


def row(*items: ui.Item[Any]) -> ui.ActionRow[Any]:
    return ui.ActionRow(*items)


def menu(
    target: Id, options: Mapping[str, str], chosen: str | None = None, prompt: str | None = None
) -> ui.ActionRow[Any]:
    """``options`` has each label under its value."""
    listed = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for value, label in options.items()
    ]
    return row(ui.Select(custom_id=str(target), options=listed, placeholder=prompt))


def pager(verb: str, scope: str, number: int, last: int) -> list[ui.ActionRow[Any]]:
    if last == 1:
        return []
    previous = button("Previous", Id(verb, scope, number - 1), live=number > 1)
    return [row(previous, button("Next", Id(verb, scope, number + 1), live=number < last))]


def confirm(words: str, label: str, target: Id) -> Screen:
    """For what cannot be undone."""
    return screen(
        words, row(button("Cancel", Id("cancel")), button(label, target, ButtonStyle.danger))
    )


def form(title: str, target: Id, *fields: ui.Item[Any]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=str(target))
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def _item(part: Part) -> ui.Item[Any]:
    return ui.TextDisplay(part) if isinstance(part, str) else part
