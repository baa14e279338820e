from tests.support import messages
from tests.support.room import components_of, text_of

TEXT = {"look": "text", "gift_account_days": 0, "gift_member_days": 0}
HANDS = {"win": "T T", "push": "T 9", "lose": "T 8"}


def labels(message):
    return list(messages.buttons(components_of(message)))


async def confirm(room, admin, command, label, **options):
    asked = (await room.slash(admin, f"casino tournament {command}", **options)).response
    await admin.click(asked, label=label)
    return asked


async def start(room, **options):
    admin = room.admin()
    await confirm(room, admin, "start", "Start", **options)
    return admin


async def end(room, admin):
    await confirm(room, admin, "end", "End it now")
    return posted(room, "has ended")[-1]


def posted(room, words, channel=None):
    history = (channel or room.channel).history()
    return [m for m in history if not m.flags.ephemeral and words in text_of(m)]


async def enter(room, who):
    shown = (await room.slash(who, "tournament play")).response
    assert shown.ephemeral
    if "Cancel" in labels(shown):
        await who.click(shown, label=labels(shown)[1])
    return shown


async def deal(who, table, rig, result, bet):
    rig(HANDS.get(result, result), dealer="T 9", then="2")
    form = await who.click(table, label="Bet…")
    await who.submit_modal(form, {"amount": str(bet)})
    await who.click(table, label="Deal")


async def play(room, rig, who, *rounds):
    """Enter if need be, and play rounds that are each given as a result and a bet."""
    table = await enter(room, who)
    for result, bet in rounds:
        await deal(who, table, rig, result, bet)
        await who.click(table, label="Stand")
    return table


async def standings(room, who):
    return text_of((await room.slash(who, "tournament standings")).response)
