"""A round in play outlives a release, so its table's buttons must too. Never change these ids."""

import re
from unittest.mock import patch

import pytest
import simcord

from blackjack.coach.strategy import strategy
from bot.client import Upcard
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.store.play import tables
from bot.tables import snapshot
from bot.tables.settings import TableSettings
from tests.support import samples
from tests.support.room import Room, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})

FAY, HAL = 800000000000000006, 800000000000000008


async def test_a_round_is_played_with_released_ids_alone(room, rig):
    rig("8 8", "T 6", dealer="A 7", then="3 T 2 9")
    await room.join(room.ann)
    await room.join(room.bob, 50)
    round_id = re.search(r"commitment: ([0-9a-f]{16})", text_of(await room.more(room.ann)))[1]
    for who, template in [
        (room.ann, "u1:chip:{}:500"),
        (room.ann, "u1:clear:{}:0"),
        (room.ann, "u1:chip:{}:100"),
        (room.cat, "u1:join:{}:0"),
        (room.cat, "u1:leave:{}:0"),
        (room.ann, "u1:deal:{}:0"),
        (room.bob, "u1:deal:{}:0"),
        (room.ann, "u1:decline:{}:0"),
        (room.bob, "u1:insure:{}:0"),
        (room.ann, "u1:split:{}:0"),
        (room.ann, "u1:double:{}:1"),
        (room.ann, "u1:hit:{}:2"),
        (room.ann, "u1:stand:{}:3"),
        (room.bob, "u1:surrender:{}:4"),
    ]:
        await room.click_id(who, template.format(round_id))
    (record,) = await room.records()
    # Ann's chip of 100 adds to the minimum of 5, which is where Clear left her bet.
    assert record["net"] == [315, -50]


async def test_the_clear_and_leave_of_an_older_table_give_the_bet_back(room):
    for who, verb in ((room.ann, "clear"), (room.bob, "leave")):
        await room.join(who, 50)
        await room.click_id(who, room.button_id("Deal").replace("deal", verb))
    assert room.text.startswith("Ann · bet 5\nBet 5 to")
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]


@pytest.fixture
async def upgraded(tmp_path, quick_opening):
    """The bot, started on a released database in the server that it came from."""
    path = samples.load(tmp_path / "upcard.db", samples.FIXTURES / "database-03.sql")
    async with open_database(path, owner=True) as database:
        settings = (TableSettings(), GuildSettings(look="text"))
        env = simcord.Env(Upcard(database, *settings), shard_count=1, settle_timeout=30)
        env.backend.advance_clock(samples.NOW - 60 - env.backend.clock.now().timestamp())
        for table in await database.read(tables.every):  # SimCord's start would not wait so long
            strategy(snapshot.load(table).settings.rules)
        await env.start()
        room = Room(env, database, *settings)
        room.guild = env.create_guild(id=samples.GUILD)
        yield room
        await env.shutdown()
        env.raise_errors()
        assert await room.audit() == []


async def test_a_private_and_a_tournament_round_are_finished_after_an_upgrade(upgraded):
    room = upgraded
    for user_id, channel_id, custom_id, round_id, net in [
        (FAY, 110, "u1:stand:eca6db333f829c87:1", "eca6db333f829c87", 55),
        (HAL, 114, "u1:stand:t95428e8969054e13:0", "95428e8969054e13", -100),
    ]:
        with patch.object(room.env.backend, "snowflake", side_effect=[channel_id, user_id]):
            room.channel, member = room.guild.create_text_channel("old"), room.member("Old")
        only_they_see = (await room.slash(member, "help")).response.message
        await room.click_id(member, custom_id, only_they_see)
        record = (await room.records())[-1]
        assert (record["round"], record["net"]) == (round_id, [net])


async def test_an_old_panel_or_confirmation_is_out_of_date(room):
    admin = room.admin()
    message = (await room.slash(admin, "help")).response.message
    verbs = "cancel rest forget season seasons tstart tend tcancel tpay buy sell champion"
    olds = ("u1:ruled:011000110000:0", "u1:overflow::50")
    for custom_id in (*olds, *(f"u1:{verb}::1" for verb in verbs.split())):
        assert "out of date" in words(await room.click_id(admin, custom_id, message))
