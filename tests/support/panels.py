"""Steps through /break and /mydata."""

from bot.features.privacy.export import Exporter
from tests.support.room import words


async def press(room, who, command, *labels):
    shown = (await room.slash(who, command)).response
    for label in labels:
        result = await who.click(shown, label=label)
    return result


async def set_limit(room, who, amount):
    form = await press(room, who, "break", "Set a limit…")
    return words(await who.submit_modal(form, {"limit": amount}))


async def delete(room, who):
    return words(await press(room, who, "mydata", "Delete…", "Delete my data"))


async def exported(database, user_id, size_limit):
    """A member's export, as each file's content under its name."""
    return {name: content async for name, content in Exporter(database).files(user_id, size_limit)}
