import pytest

from tests.support.room import words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def ask_for_it(room, who):
    panel = (await room.slash(who, "preferences")).response
    await who.click(panel, label="Twice the time")


def seconds_left(room):
    view = room.env.bot.registry.at(room.channel.id).view()
    return [round(each - room.env.now().timestamp()) for each in view.deadlines or [view.deadline]]


async def test_only_their_own_turn_is_doubled_also_after_a_restart(room, rig):
    await ask_for_it(room, room.ann)
    rig("T 6", "T 7", dealer="A 9")
    await room.deal(room.ann, room.bob)
    assert seconds_left(room) == [60]  # the insurance offer waits for her
    await room.click(room.ann, "No insurance")
    assert seconds_left(room) == [30]
    await room.click(room.bob, "No insurance")
    await room.restart()
    await room.wait(59)
    assert "It is Ann's turn" in room.text
    await room.wait(2)
    assert "Ann ran out of time" in room.text
    assert seconds_left(room) == [29]


async def test_together_each_has_their_own_and_admins_can_turn_it_off(room, rig):
    await ask_for_it(room, room.bob)
    rig("T 2", "2 3", dealer="T 9", then="2")
    await room.slash(room.ann, "blackjack", pace="together")
    await room.deal(room.ann, room.bob)
    await room.restart()
    assert seconds_left(room) == [30, 60]
    await room.env.bot.guild_settings.change(
        room.guild.id, lambda _: {"extra_time": False}, lambda *_: None
    )
    await room.click(room.bob, "Hit")
    assert seconds_left(room) == [30, 30]
    assert "admins have turned off" in words(await room.slash(room.bob, "preferences"))
