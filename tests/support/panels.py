"""Steps through /break and /mydata."""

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
