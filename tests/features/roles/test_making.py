"""The roles that the bot makes from a name and a colour."""

import pytest

from bot.core.roles import NewRole
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.typed import read_colour, read_role
from tests.features.roles.test_commands import Server, labels
from tests.support.messages import raw_text
from tests.support.room import components_of, text_of

pytestmark = pytest.mark.table(guild={"look": "text"})


@pytest.fixture
def server(room):
    return Server(room)


async def agreed(server, command, **options):
    asked = await server.ask(command, **options)
    await server.admin.click(asked, label=labels(asked)[1])
    return text_of(asked)


@pytest.mark.parametrize(
    ("typed", "colour"),
    [
        *((gold, 0xFFD700) for gold in ("gold", " Gold ", "#FFD700", "ffd700", "0xFFD700")),
        *((gold, 0xFFD700) for gold in ("rgb(255, 215, 0)", "255,215,0", "255 215 0", "#ffd700ff")),
        *((dark_red, 0x8B0000) for dark_red in ("Dark Red", "dark-red", "dark_red")),
        ("#f00", 0xFF0000),
        ("hsl(120, 100%, 50%)", 0x00FF00),
        ("black", 1),
    ],
)
def test_a_colour_is_read_as_people_type_it(typed, colour):
    assert read_colour(typed) == colour


@pytest.mark.parametrize("typed", ["goldish", " ", "#ffd70", "16766720", "300,0,0", "rgb(1,2)"])
def test_anything_else_is_not_a_colour(typed):
    with pytest.raises(RoleRefusal) as refused:
        read_colour(typed)
    assert refused.value.why is Reason.BAD_COLOUR


def test_a_name_loses_what_cannot_be_seen():
    assert read_role(None, " High\u202e  Roller\n", None) == NewRole("High Roller", None)


async def test_a_made_role_is_sold_while_a_channel_is_hidden(room, server):
    server.private_channel()
    asked = await server.ask("shop add", name="High Roller", colour="gold", price="300", days=7)
    assert "Upcard will make this role, with no permissions" in text_of(asked)
    await server.admin.click(asked, label="Cancel")
    assert server.roles_named("High Roller") == []

    await agreed(server, "shop add", name="High Roller", colour="gold", price="300", days=7)
    (made,) = server.roles_named("High Roller")
    assert (made.permissions, made.color, made.mentionable) == (0, 0xFFD700, False)
    await server.shop(room.ann, "Buy", "Buy")
    assert (server.has(room.ann, made), await room.free(room.ann)) == (True, [700])

    # Its terms change by its name or as a role, even after a time off sale.
    await agreed(server, "shop add", name="high roller", colour="red", price="400")
    assert (server.roles_named("High Roller"), made.color) == ([made], 0xFF0000)
    assert "400 chips, for good" in text_of(await server.shop(room.bob))
    handle = room.guild.roles["High Roller"]
    await server.ask("shop remove", role=handle)
    await room.restart()
    assert "is now in /shop" in await agreed(server, "shop add", role=handle, price="500")
    assert "cannot also be" in text_of(
        await server.ask("champion", title="season", name="High Roller")
    )

    server.permit(made, manage_messages=True)
    assert labels(await server.shop(room.bob)) == []
    assert "It has: Manage Messages" in text_of(
        await server.ask("shop add", name="High Roller", price="5")
    )


async def test_a_made_role_replaces_a_paused_one_of_the_same_name(room, server):
    await server.crown(room.ann)
    await agreed(server, "champion", title="season", role=server.vip)
    server.private_channel(server.vip, manage_messages=True)
    asked = await server.ask("champion", title="season", name="VIP")
    assert f"<@&{server.vip.id}> has the same name" in text_of(asked)
    assert f"It replaces <@&{server.vip.id}>" in text_of(asked)
    await server.admin.click(asked, label="Give it")
    await room.wait(2)
    old, made = server.roles_named("VIP")
    assert (server.has(room.ann, old), server.has(room.ann, made)) == (False, True)


async def test_a_name_stays_text(room, server):
    name = f"**x** @everyone <@&{server.staff.id}> [a](b.c)"
    asked = await server.ask("shop add", name=name, price="5")
    shown = raw_text(components_of(asked))
    assert [each for each in ("**x**", "@everyone", "<@&", "[a](") if each in shown] == []
    await server.admin.click(asked, label="Sell")
    assert len(server.roles_named(name)) == 1


async def test_what_cannot_be_made_is_refused_with_its_cause(room, server):
    roles = server.backend.get_guild(server.id).roles
    await agreed(server, "champion", title="season", role=server.vip)
    before = len(roles)
    for options, why in (
        ({"price": "5"}, "Give either a name"),
        ({"name": "\u200b", "price": "5"}, "Give either a name"),
        ({"name": "Gold", "role": server.vip, "price": "5"}, "Give either a name"),
        ({"name": "Gold", "colour": "shiny", "price": "5"}, "colour was not understood"),
        ({"name": "Gold", "price": "5", "admin": room.admin()}, "you lack the Manage Roles"),
    ):
        assert why in text_of(await server.ask("shop add", **options))
    assert "Give either" in text_of(await server.ask("champion", title="season", colour="red"))

    room.env.inject_error("POST", "*/roles", status=400, code=30005)
    assert "as many roles as Discord allows" in await agreed(
        server, "shop add", name="Gold", price="5"
    )
    server.let_bot()
    asked = await server.ask("shop add", name="Gold", price="5")
    assert "Upcard needs the Manage Roles" in text_of(asked)
    assert len(roles) == before + 1  # the second admin's
