"""Chips never buy power: not in a hidden channel, and not through a role that gains it later."""

import pytest

from tests.features.roles.test_commands import DAY, Server, labels
from tests.support.room import text_of

pytestmark = pytest.mark.table(guild={"look": "text"})


@pytest.fixture
def server(room):
    return Server(room)


async def test_an_existing_role_is_refused_while_any_channel_is_hidden(room, server):
    asked = await server.ask("shop add", role=server.vip, price="5")
    staff = server.private_channel(server.vip, manage_messages=True)
    await server.admin.click(asked, label="Sell")
    assert room.env.bot.get_channel(staff.id).name == "___hidden___"
    for refused in (
        asked,
        await server.ask("shop add", role=server.vip, price="5"),
        await server.ask("champion", title="season", role=server.vip),
    ):
        assert "with a name and a colour" in text_of(refused)
        assert f"<#{staff.id}>" in text_of(refused)
        assert labels(refused) == []

    server.let_bot(administrator=True)
    asked = await server.ask("shop add", role=server.vip, price="5")
    assert f"In <#{staff.id}> it has: Manage Messages" in text_of(asked)


async def test_stored_roles_are_paused_while_a_channel_is_hidden(room, server):
    crown = room.guild.create_role("Crown")
    # As the last release stored them.
    await room.sql(f"INSERT INTO shop_roles VALUES ({server.id}, {server.vip.id}, 30000, 7, NULL)")
    await room.sql(f"INSERT INTO champion_roles VALUES ({server.id}, 'season', {crown.id}, NULL)")
    await server.shop(room.bob, "Buy", "Buy")
    asked = await server.shop(room.ann, "Buy")
    staff = server.private_channel()
    await room.ann.click(asked, label="Buy")
    assert "is paused" in text_of(asked)
    assert "Nothing was charged" in text_of(asked)
    await server.crown(room.cat)
    await room.wait(60)
    await room.slash(room.ann, "balance")
    assert await room.free(room.ann) == [1_000]
    held = (server.has(room.ann), server.has(room.bob), server.has(room.cat, crown))
    assert held == (False, True, False)

    shown = await server.shop(room.ann)
    assert (labels(shown), text_of(shown).count("is paused")) == ([], 2)
    assert f"<#{staff.id}>" not in text_of(shown)
    for told in (await server.shop(server.admin), await server.ask("log")):
        assert text_of(told).count("with a name and a colour") == 1

    server.let_bot(administrator=True)
    await room.wait(120)
    assert server.has(room.cat, crown)
    assert labels(await server.shop(room.ann)) == ["Buy"]


async def test_a_channel_hidden_between_the_charge_and_the_grant_ends_in_a_refund(room, server):
    await server.sell(server.vip)
    room.env.inject_error("PUT", "*/roles/*", status=503)
    await server.shop(room.ann, "Buy", "Buy")
    assert await room.free(room.ann) == [700]
    server.private_channel(server.vip, manage_messages=True)
    await room.wait(180)
    assert (server.has(room.ann), await room.free(room.ann)) == (False, [1_000])


async def test_a_role_is_taken_from_its_holders_for_as_long_as_it_has_power(room, server):
    await server.sell(server.vip)
    for who in (room.ann, room.bob):
        await server.shop(who, "Buy", "Buy")
    server.backend.remove_member_role(server.id, room.bob.id, server.vip.id)
    server.backend.add_member_role(server.id, room.cat.id, server.vip.id)
    await server.ask("shop remove", role=server.vip)

    async def holders():
        await room.wait(120)
        return [server.has(who) for who in (room.ann, room.bob, room.cat)]

    server.permit(server.vip, ban_members=True)
    assert await holders() == [False, False, True]
    assert "moderation or management permissions" in text_of(await server.ask("log"))
    server.permit(server.vip)
    assert await holders() == [True, False, True]

    server.private_channel(server.vip, manage_messages=True)
    assert await holders() == [True, False, True]
    server.let_bot(administrator=True)
    assert await holders() == [False, False, True]


async def test_the_check_is_green_only_while_every_role_can_be_given(room, server):
    async def check():
        await room.wait(1)
        return text_of(await server.ask("check"))

    assert "role" not in await check()
    crown = room.guild.create_role("Crown")
    asked = await server.ask("champion", title="season", role=crown)
    await server.admin.click(asked, label="Give it")
    assert "✅ Can give every role" in await check()
    server.let_bot()
    assert "❌ Upcard needs the Manage Roles permission" in await check()
    server.let_bot(manage_roles=True)
    await server.sell(server.vip)
    server.private_channel()
    said = await check()
    assert f"❌ <@&{server.vip.id}> is paused" in said
    assert "with a name and a colour" in said
    assert f"<@&{crown.id}>" in said


async def test_a_deleted_role_refunds_the_time_that_was_left(room, server):
    await server.sell(server.vip, days=10)
    await server.shop(room.ann, "Buy", "Buy")
    await room.wait(4 * DAY)
    server.backend.delete_role(server.id, server.vip.id)
    await room.wait(2)
    assert await room.free(room.ann) == [880]


async def test_a_question_about_one_champions_role_never_takes_another(room, server):
    weekly = room.guild.create_role("Weekly")
    await server.crown(room.ann)

    async def name(role):
        asked = await server.ask("champion", title="season", role=role)
        await server.admin.click(asked, label="Give it")

    await name(server.vip)
    left_open = await server.ask("champion", title="season")
    await name(weekly)
    await server.admin.click(left_open, label="Take it back")
    await room.wait(2)
    assert (server.has(room.ann), server.has(room.ann, weekly)) == (False, True)
    assert ("Nothing was done" in text_of(left_open), labels(left_open)) == (True, [])
