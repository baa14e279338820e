"""/shop, /casino shop and /casino champion, as members and admins use them."""

import json
from datetime import datetime
from unittest.mock import patch

import discord
import pytest

from bot.features.roles.service import Shop
from bot.features.roles.store import champions
from bot.store.guilds.settings import Guild
from bot.ui.language import catalogues
from tests.support import messages
from tests.support.panels import delete, exported
from tests.support.room import components_of, text_of, words
from tests.support.small_catalogues import small

DAY = 86_400
pytestmark = pytest.mark.table(guild={"look": "text"})


class Server:
    def __init__(self, room):
        self.room, self.backend, self.id = room, room.env.backend, room.guild.id
        powers = discord.Permissions(manage_guild=True, manage_roles=True)
        self.high = room.guild.create_role("High")  # each new role goes below the others
        self.staff = room.guild.create_role("Staff", permissions=powers)
        self.admin = room.guild.add_member(room.env.create_user("Admin"), roles=[self.staff])
        self.vip = room.guild.create_role("VIP")

    async def ask(self, command, admin=None, **options):
        asked = await (admin or self.admin).slash(self.room.channel, f"casino {command}", **options)
        return asked.response

    async def sell(self, role, price="300", **days):
        asked = await self.ask("shop add", role=role, price=price, **days)
        await self.admin.click(asked, label="Sell")
        assert "is now in /shop" in text_of(asked)

    async def shop(self, who, *labels):
        shown = (await self.room.slash(who, "shop")).response
        for label in labels:
            await who.click(shown, label=label)
        return shown

    def private_channel(self, role=None, **allowed):
        """A channel that the bot cannot view, and in which a role has these permissions."""
        overwrites = {
            self.room.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            role or self.staff: discord.PermissionOverwrite(view_channel=True, **allowed),
        }
        return self.room.guild.create_text_channel("staff", overwrites=overwrites)

    def roles_named(self, name):
        return [
            each for each in self.backend.get_guild(self.id).roles.values() if each.name == name
        ]

    def has(self, who, role=None):
        return (role or self.vip).id in self.backend.get_member(self.id, who.id).role_ids

    def permit(self, role, **permissions):
        value = discord.Permissions(**permissions).value
        self.backend.edit_role(self.id, role.id, {"permissions": value})

    def let_bot(self, **permissions):
        (own,) = self.backend.get_member(self.id, self.backend.bot_user.id).role_ids
        value = discord.Permissions(**permissions).value
        self.backend.edit_role(self.id, own, {"permissions": value})

    async def rejoin(self, who):
        self.room.guild.remove_member(who)
        await self.room.wait(60)
        self.room.guild.add_member(who.user)

    async def crown(self, who):
        now = datetime.fromisoformat(self.backend.now_iso()).timestamp()
        guild = Guild(self.id, self.room.defaults, now)
        await self.room.database.write(champions.award, guild, "season", [who.id])
        await self.room.restart()


@pytest.fixture
def server(room):
    return Server(room)


def labels(message):
    return messages.live(components_of(message))


async def test_a_role_is_listed_bought_extended_and_taken_back_across_a_restart(room, server):
    assert "sells no roles yet" in text_of(await server.shop(room.ann))
    asked = await server.ask("shop add", role=server.vip, price="0.3k", days=7)
    assert "forbids tying this game to anything of real value" in text_of(asked)
    assert labels(asked) == ["Cancel", "Sell"]
    await server.admin.click(asked, label="Sell")

    shown = await server.shop(room.ann)
    assert shown.ephemeral
    assert f"<@&{server.vip.id}>\n300 chips for 7 days" in text_of(shown)
    await room.ann.click(shown, label="Buy")
    assert labels(shown) == ["Cancel", "Buy"]
    confirm = messages.buttons(components_of(shown))["Buy"]["custom_id"]
    await room.ann.click(shown, label="Buy")
    assert "is yours until" in text_of(shown)
    assert "already answered" in words(await room.click_id(room.ann, confirm, shown.message))
    await room.restart(away=DAY)
    assert "out of date" in words(await room.click_id(room.ann, confirm, shown.message))
    assert (server.has(room.ann), await room.free(room.ann)) == (True, [700])

    shown = await server.shop(room.ann, "Extend")
    await server.sell(server.vip, "400", days=7)
    await room.ann.click(shown, label="Buy")
    assert "Nothing was done" in text_of(shown)
    assert ("400 chips for 7 days" in text_of(shown), labels(shown)) == (True, [])
    await server.shop(room.ann, "Extend", "Buy")
    assert await room.free(room.ann) == [300]
    refused = await room.ann.click(await server.shop(room.ann), label="Extend")
    assert "costs 400 chips, and you have 300" in words(refused)

    assert "no longer sold" in text_of(await server.ask("shop remove", role=server.vip))
    assert "not in the shop" in text_of(await server.ask("shop remove", role=server.vip))
    assert "No longer sold\nIt is yours until" in text_of(await server.shop(room.ann))
    await room.restart(away=7 * DAY - 60)
    await room.restart(away=6 * DAY)
    assert server.has(room.ann)
    await room.wait(120)
    assert not server.has(room.ann)
    log = text_of(await server.ask("log"))
    assert f"put <@&{server.vip.id}> in the shop at 400 chips for 7 days" in log
    assert "out of the shop" in log


async def test_no_role_that_is_a_way_to_power_can_be_named(room, server):
    make = room.guild.create_role
    local, loud = make("Local"), make("Loud", permissions=discord.Permissions(pin_messages=True))
    office = room.guild.create_text_channel(
        "office", overwrites={local: discord.PermissionOverwrite(manage_messages=True)}
    )
    refusals = [
        (room.guild.default_role, "Everyone has that role"),
        (make("Booster", managed=True), "is managed by"),
        (make("Mod", permissions=discord.Permissions(ban_members=True)), "It has: Ban Members"),
        (loud, "It has: Pin Messages"),
        (local, f"In <#{office.id}> it has: Manage Messages"),
        (server.high, "not below your highest role"),
    ]
    for role, why in refusals:
        assert why in text_of(await server.ask("shop add", role=role, price="5"))
        assert why in text_of(await server.ask("champion", title="season", role=role))
    asked = await server.ask("shop add", room.admin(), role=server.vip, price="5")
    assert "you lack the Manage Roles permission" in text_of(asked)
    for price, why in (("0", "runs from 1"), ("all", "no one meaning"), ("9e20", "runs from 1")):
        assert why in text_of(await server.ask("shop add", role=server.vip, price=price))

    asked = await server.ask("shop add", role=server.vip, price="5")
    server.permit(server.vip, administrator=True)
    await server.admin.click(asked, label="Sell")
    assert "It has: Administrator" in text_of(asked)
    assert "sells no roles yet" in text_of(await server.shop(room.ann))

    server.permit(server.vip, send_messages=True)
    lounge = room.guild.create_text_channel(
        "lounge", overwrites={server.vip: discord.PermissionOverwrite(view_channel=True)}
    )
    warned = text_of(await server.ask("shop add", role=server.vip, price="5"))
    assert f"see these channels: <#{lounge.id}>" in warned
    assert f"cannot moderate its holders: <@&{refusals[2][0].id}>\n" in warned


async def test_each_grant_is_checked_again_and_a_refusal_by_discord_is_refunded(room, server):
    await server.sell(server.vip)

    async def buying_after(change):
        shown = await server.shop(room.ann, "Buy")
        change()
        await room.ann.click(shown, label="Buy")
        await room.slash(room.ann, "balance")
        assert (server.has(room.ann), await room.free(room.ann)) == (False, [1_000])
        return text_of(shown)

    def move_to(position):
        server.backend.reorder_roles(server.id, [{"id": server.vip.id, "position": position}])

    said = await buying_after(lambda: server.permit(server.vip, kick_members=True))
    assert said.endswith("so Upcard will not give it. Nothing was charged.")
    assert "Kick Members" not in text_of(await server.shop(room.ann))
    assert "Kick Members" in text_of(await server.shop(server.admin))
    server.permit(server.vip)
    assert "moved above the admin" in await buying_after(lambda: move_to(3))
    move_to(1)
    assert "needs the Manage Roles" in await buying_after(lambda: server.let_bot())
    closed = await server.shop(room.ann)
    assert (labels(closed), text_of(closed).count("Manage Roles")) == ([], 1)
    asked = await server.ask("shop add", role=server.vip, price="5")
    assert "Upcard needs the Manage Roles" in text_of(asked)
    server.let_bot(manage_roles=True)
    said = await buying_after(
        lambda: room.env.inject_error("PUT", "*/roles/*", status=403, code=60003)
    )
    assert "two-factor" in said
    assert "refunded 300 chips" in said
    with patch.object(Shop, "review"):  # the click comes before the shop has dropped the role
        said = await buying_after(lambda: server.backend.delete_role(server.id, server.vip.id))
    assert "has been deleted" in said
    room.guild.create_role("Any change has the shop reviewed")
    await room.env.settle()
    assert "sells no roles yet" in text_of(await server.shop(room.ann))


async def test_a_role_from_someone_else_is_neither_sold_nor_removed(room, server):
    await server.sell(server.vip, days=1)
    shown = await server.shop(room.ann, "Buy")
    server.backend.add_member_role(server.id, room.ann.id, server.vip.id)
    await room.ann.click(shown, label="Buy")
    assert "Someone else gave you" in text_of(shown)
    assert "You already have this role" in text_of(await server.shop(room.ann))

    for who in (room.bob, room.cat):
        await server.shop(who, "Buy", "Buy")
        await server.rejoin(who)
    assert "at no charge" in text_of(await server.shop(room.bob, "Restore"))
    server.backend.add_member_role(server.id, room.cat.id, server.vip.id)
    assert (server.has(room.bob), await room.free(room.bob)) == (True, [700])
    await room.wait(DAY)
    assert [server.has(who) for who in (room.ann, room.bob, room.cat)] == [True, False, True]


async def test_a_bar_stops_buying_and_mydata_covers_roles(room, server):
    await server.sell(server.vip, days=30)
    shown = await server.shop(room.bob, "Buy")
    await server.ask("bar", member=room.bob)
    assert "barred you" in words(await room.bob.click(shown, label="Buy"))

    await room.sql(f"INSERT INTO breaks VALUES ({room.ann.id}, {2**33})")  # a break allows it
    await server.shop(room.ann, "Buy", "Buy")
    (file,) = (await exported(room.database, room.ann.id, 2**20)).values()
    (held,) = json.loads(file)["servers"][str(server.id)]["member_roles"]
    assert (held["role_id"], held["bought"]) == (str(server.vip.id), True)
    await delete(room, room.ann)
    await room.wait(2)
    assert not server.has(room.ann)


async def test_a_champions_role_waits_while_it_cannot_be_given_and_the_log_says_why(room, server):
    await server.crown(room.ann)
    assert "gets no role" in text_of(await server.ask("champion", title="season"))
    asked = await server.ask("champion", title="season", role=server.vip)
    assert "real value" in text_of(asked)
    await server.admin.click(asked, label="Give it")
    assert server.has(room.ann)
    assert "You are the champion" in text_of(await server.shop(room.ann))
    assert "cannot also be sold" in text_of(
        await server.ask("shop add", role=server.vip, price="5")
    )

    server.permit(server.vip, manage_channels=True)
    await server.crown(room.bob)
    await room.wait(60)
    assert (server.has(room.ann), server.has(room.bob)) == (False, False)
    assert text_of(await server.ask("log")).count("A role is waiting") == 1
    server.permit(server.vip)
    await room.wait(120)
    assert server.has(room.bob)

    server.let_bot()
    await server.admin.click(await server.ask("champion", title="season"), label="Take it back")
    await room.wait(60)
    assert "Upcard needs the Manage Roles" in text_of(await server.ask("log"))
    server.let_bot(manage_roles=True)
    await room.wait(120)
    assert not server.has(room.bob)


async def test_a_full_shop_has_pages_and_a_role_deleted_unseen_frees_its_place(room, server):
    values = ", ".join(
        f"({server.id}, {room.guild.create_role(str(n)).id}, {100 * n})" for n in range(1, 26)
    )
    await room.sql(f"INSERT INTO shop_roles (guild_id, role_id, price) VALUES {values}")
    last = await server.shop(room.ann, *["Next"] * 4)
    assert "25 chips, for good" in text_of(last)
    assert labels(last) == ["Buy", "Previous"]
    asked = await server.ask("shop add", role=server.vip, price="5")
    assert "room for 25 roles" in text_of(asked)
    await room.sql("UPDATE shop_roles SET role_id = 1 WHERE price = 100")
    assert "<@&1>" not in text_of(await server.shop(room.ann))
    await server.sell(server.vip)


@pytest.mark.table(guild={"look": "text", "language": "de"})
async def test_the_audit_log_is_in_the_servers_language_not_the_buyers(room, server, monkeypatch):
    german = small("de", {"Bought or won in Upcard": "Gekauft"})
    monkeypatch.setattr(catalogues, "find", {"de": german, "en-US": catalogues.ENGLISH}.get)
    await server.sell(server.vip)
    await server.shop(room.ann, "Buy", "Buy")
    assert [sent.reason for sent in server.backend.http_requests if sent.reason] == ["Gekauft"]
