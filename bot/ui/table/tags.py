"""Tags that tell a table's players apart, and match each name to its seat in the picture."""

from collections.abc import Mapping
from dataclasses import replace

from bot.tables.view import TableView
from bot.ui import text
from bot.ui.art.lettering import drawable
from bot.ui.text.narration import seat_name


def tagged(table: TableView, usernames: Mapping[int, str], *, drawn: bool) -> TableView:
    """The view, with a tag for namesakes and, if it is to be ``drawn``, names that the font lacks.

    A username is unique and plain ASCII. It is known only once its owner has clicked.
    """
    names = {m.user_id: m.name for m in table.members} | {p.user_id: p.name for p in table.players}
    unclear = text.namesakes(names) if len(names) > 1 else set()
    if drawn:
        lettered = {user: drawable(text.plain_name(name)) for user, name in names.items()}
        unclear |= {user for user, name in lettered.items() if not name}
        unclear |= text.namesakes({user: name for user, name in lettered.items() if name})
    if not unclear:
        return table
    tags = {
        user: drawable(usernames.get(user, "")) or seat_name(number)
        for number, user in enumerate(names, 1)
        if user in unclear
    }
    return replace(table, tags=tags)
