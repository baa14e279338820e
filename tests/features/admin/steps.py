"""What an admin does on the screens of /casino."""

from blackjack.rules import Rules
from tests.support import messages
from tests.support.room import words

# Every switch differs from the default.
UNUSUAL = Rules(
    decks=1,
    dealer_hits_soft_17=True,
    blackjack_pays="1:1",
    late_surrender=False,
    double_after_split=False,
    max_hands=1,
    split_aces="one_card",
    ties_lose=True,
    face_down=True,
    penetration=0.75,
)


def settings(room):
    return room.env.bot.guild_settings.of(room.guild.id)


async def new_thread(room, parent):
    made = room.env.backend.create_thread(parent.id, "thread", room.ann.id)
    await room.env.settle()
    return next(thread for thread in parent.threads if thread.id == made.id)


async def chips(room, action, who, amount):
    answer = await room.slash(
        room.admin(), "casino chips", action=action, member=who, amount=amount
    )
    return words(answer)


async def pick(admin, shown, *labels):
    for label in labels:
        menus = (part for part in messages.walk(shown.components) if part["type"] == 3)
        ((menu, option),) = [(m, o) for m in menus for o in m["options"] if o["label"] == label]
        await admin.select(shown, [option["value"]], custom_id=menu["custom_id"])


async def submit(admin, form, **typed):
    inputs = [label["component"] for label in form.modal["components"]]
    filled = {field["custom_id"]: field.get("value", "") for field in inputs} | typed
    return words(await admin.submit_modal(form, filled))


async def logged(room):
    """The first page of the log, without each line's time and admin."""
    lines = words(await room.slash(room.admin(), "casino log")).splitlines()[1:]
    return [line.split("> ", 2 if "> <@" in line else 1)[-1] for line in lines]
