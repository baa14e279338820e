"""The scratch table: a real table's messages, with buttons that do nothing."""

import asyncio
from itertools import count

from bot.features.self_test.steps import Step, Update
from bot.store.guilds.settings import GuildSettings
from bot.tables.view import TableView
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import _
from bot.ui.table import looks
from bot.ui.table.alt_text import alt_text
from bot.ui.table.emojis import CardEmojis
from bot.ui.table.reveal import without_results
from bot.ui.table.screens import table_screen


async def updates(views: list[TableView], here: GuildSettings, emojis: CardEmojis) -> list[Update]:
    """What a table with these settings sends in a round that has these four views."""
    faces = emojis.faces(here.four_colours) if here.look == "emoji" else None

    def in_text(view: TableView) -> layout.Screen:
        return _harmless(table_screen(view, hints=here.hints, faces=faces))

    async def drawn(shown: TableView, view: TableView) -> layout.Screen:
        content = await asyncio.to_thread(looks.drawing(shown, view, {}, here.four_colours))
        name = looks.STILL if shown is view else looks.REVEAL
        picture = layout.Picture(name, content, alt_text(shown))
        return _harmless(table_screen(shown, hints=here.hints, picture=picture))

    *playing, settled = views
    steps = list(zip((Step.POST, Step.CLICK, Step.CHANNEL), playing, strict=True))
    if here.look != "picture":
        return [Update(step, in_text(view)) for step, view in steps]
    found = [Update(step, await drawn(view, view), in_text(view)) for step, view in steps]
    if here.reveal and (hidden := without_results(settled, playing[-1])):
        reveal, still = await drawn(hidden, settled), await drawn(settled, settled)
        found.append(Update(Step.REVEAL, reveal, still))
    return found


def _harmless(table: layout.Screen) -> layout.Screen:
    """Its buttons get other ids too, since the channel's real table is known by them."""
    numbers = count()

    def disabled(part: layout.Component) -> layout.Component:
        if "custom_id" in part:
            return part | {"custom_id": str(Id("scratch", "", next(numbers))), "disabled": True}
        inside = [disabled(each) for each in part.get("components", ())]
        return part | {"components": inside} if inside else part

    parts = table.view.to_components()[1 if table.picture else 0 :]
    notice = "-# " + _("This table is only a test, and nobody's balance changes.")
    return layout.screen(*map(disabled, parts), notice, picture=table.picture)
