import re

from tests.support import messages
from tests.support.room import components_of, text_of

TEXT = {"look": "text", "gift_account_days": 0, "gift_member_days": 0}
HANDS = {"win": "T T", "push": "T 9", "lose": "T 8"}


def posted(room, words):
    """The newest public message that says this."""
    public = [m for m in room.channel.history() if not m.flags.ephemeral]
    return [m for m in public if words in text_of(m)][-1]


def table(room):
    return posted(room, "Stacks:")


def shown(room):
    return text_of(table(room))


def live(room):
    return messages.live(components_of(table(room)))


async def challenge(room, who, other=None, **options):
    return await room.slash(who, "duel", **options, **({"member": other} if other else {}))


async def begin(room, who, other, **options):
    asked = (await challenge(room, who, other, **options)).response
    assert not asked.ephemeral, text_of(asked)
    await other.click(asked, label="Accept")


def stack(room, rig, **results):
    """The next round's results by name, in whatever order the two play it."""
    *_, duel = (each for each in room.env.bot.registry.tables() if each.bank.must_play)
    hands = (results[player.name.lower()] for player in duel.view().players)
    rig(*(HANDS.get(hand, hand) for hand in hands), dealer="T 9", then="2 2")


async def bet(room, who, amount):
    form = await who.click(table(room), label="Bet…")
    return await who.submit_modal(form, {"amount": str(amount)})


async def deal(room, rig, **plays):
    """Each name's result and bet."""
    stack(room, rig, **{name: result for name, (result, _) in plays.items()})
    for name, (_, amount) in plays.items():
        await bet(room, getattr(room, name), amount)
        await getattr(room, name).click(table(room), label="Deal")


def due(room):
    found = re.search(r"It is (\w+)'s turn", shown(room))
    return found and getattr(room, found[1].lower())


async def play(room, rig, **plays):
    await deal(room, rig, **plays)
    while who := due(room):
        await who.click(table(room), label="Stand")


async def beat(room, rig, winner, loser, **options):
    """A whole duel of one round."""
    await begin(room, winner, loser, rounds=1, **options)
    await play(room, rig, **{winner.name.lower(): ("win", 10), loser.name.lower(): ("lose", 10)})
