import pytest

from blackjack import Rules, replay
from blackjack.record import net_chips
from bot.tables.settings import TableSettings
from tests.support.room import text_of


def without_clock(text):
    return [line for line in text.splitlines() if "<t:" not in line]


async def test_a_restart_in_every_phase_resumes_the_same_round(room, rig):
    rig("8 8", "T 9", dealer="A 7", then="3 T 9")
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    message = room.table.id
    for who, label in [
        (room.ann, "Deal"),
        (room.bob, "Deal"),
        (room.bob, "Insure"),
        (room.ann, "No insurance"),
        (room.ann, "Split"),
        (room.ann, "Double"),
        (room.ann, "Stand"),
        (room.bob, "Stand"),
        (room.bob, "Leave"),
    ]:
        text, live = room.text, room.live
        await room.restart(away=3600)
        assert (without_clock(room.text), room.live) == (without_clock(text), live)
        await room.click(who, label)
    assert room.table.id == message
    assert await room.free(room.ann, room.bob) == [1100, 1025]
    assert len(await room.records()) == 1


async def test_the_clock_is_fresh_after_a_restart(room, rig):
    rig("T 6", "T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await room.wait(29)
    await room.restart(away=3600)
    assert f"<t:{int(room.env.now().timestamp()) + 30}:R>" in room.text
    await room.wait(29)
    assert "It is Ann's turn" in room.text
    await room.wait(1)
    assert "It is Bob's turn" in room.text


async def test_new_rules_start_with_the_next_round(room, rig):
    rig("T 8", dealer="T 8")
    rig("T 8", dealer="T 8")
    await room.deal(room.ann)
    room.settings = TableSettings(rules=Rules(ties_lose=True))
    await room.restart()
    await room.click(room.ann, "Stand", "Deal", "Stand")
    assert [record["net"] for record in await room.records()] == [[0], [-100]]


@pytest.mark.parametrize(
    "damage",
    [
        "'{not json'",
        "'[]'",
        "json_set(snapshot, '$.version', 99)",
        "json_set(snapshot, '$.play.dealer', 'AS KS')",
        "json_set(snapshot, '$.play.seats[0].hands[0].bet_cents', 5)",
    ],
)
async def test_a_table_that_cannot_resume_is_voided_in_public(room, rig, damage):
    rig("T 2", "A K", dealer="T 7", then="3")
    await room.deal(room.ann, room.bob)
    await room.click(room.ann, "Hit")
    await room.join(room.cat, 40)
    await room.sql(f"UPDATE tables SET snapshot = {damage}")
    assert await room.audit()
    await room.restart()
    (record,) = await room.records()
    assert f"Round {record['round']} could not be resumed" in text_of(room.channel.last_message)
    assert await room.free(room.ann, room.bob, room.cat) == [1000, 1150, 1000]
    assert (record["void"], record["actions"]) == (True, ["hit"])
    assert record["net"] == net_chips(replay(record)) == [0, 150]


async def test_commands_are_synced_only_when_they_change(room):
    def syncs():
        return sum(request.method == "PUT" for request in room.env.http_requests)

    await room.restart()
    assert syncs() == 1
    await room.sql("UPDATE facts SET value = 'those of an older release' WHERE name = 'commands'")
    await room.restart()
    assert syncs() == 2
