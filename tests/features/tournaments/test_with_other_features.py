"""Where tournaments meet seasons, the recap, exports, limits, roles and deleted channels."""

import json

import pytest

from tests.features.roles.test_commands import Server
from tests.features.tournaments.steps import TEXT, confirm, end, labels, play, posted, start
from tests.support.calendar import DAY, casino, moment, posts, run_to
from tests.support.panels import exported, set_limit
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


async def test_a_prize_due_after_a_reset_survives_an_outage(room, rig):
    admin, news = room.admin(), room.guild.create_text_channel("news")
    terms = {"length": "monthly", "balances": "reset", "channel": news}
    asked = (await room.slash(admin, "casino season", **terms)).response
    await admin.click(asked, label="Reset each season")
    await run_to(room, moment(1, 29, 1))
    await confirm(room, admin, "start", "Start", prize="50k", rounds=1, hours=80)  # to 1 Feb, 09:00
    await play(room, rig, room.ann, ("win", 100))
    await play(room, rig, room.bob, ("lose", 100))
    await room.restart(away=4 * DAY)
    await room.wait(120)
    assert "Ann wins 35,000" in text_of(posted(room, "has ended")[-1])
    assert await room.free(room.ann) == [36_000]


async def test_a_week_with_only_a_tournament_has_a_recap(room, rig):
    news = room.guild.create_text_channel("news")
    await casino(room, "recap", channel=news)
    admin = await start(room, rounds=1, weekly=True)
    await play(room, rig, room.ann, ("win", 100))
    await play(room, rig, room.bob, ("lose", 100))
    await end(room, admin)
    await run_to(room, moment(1, 6))
    assert "Ann" in "".join(posts(news))


async def test_an_export_has_a_tournaments_place(room, rig):
    admin = await start(room, rounds=1)
    await play(room, rig, room.ann, ("win", 100))
    await play(room, rig, room.bob, ("lose", 100))
    await end(room, admin)
    held = json.loads((await exported(room.database, room.ann.id, 10**7))["upcard.json"])
    (entry,) = held["servers"][str(room.guild.id)]["entries"]
    assert entry.get("place") == 1


async def test_an_entrant_can_read_the_tournaments_rules(room):
    await start(room)
    assert "from 10 to 500" in words(await room.ann.click(*posted(room, "is open"), label="Rules"))


async def test_a_loss_limit_leaves_a_tournaments_table_alone(room, rig):
    await start(room)
    table = await play(room, rig, room.ann, ("win", 100))
    await room.ann.click(table, label="+25")
    before = text_of(table)
    await set_limit(room, room.ann, "500")
    assert text_of(table) == before


async def test_a_barred_champion_is_not_given_the_role(room, rig):
    server = Server(room)
    admin = await start(room, rounds=1)
    await play(room, rig, room.ann, ("win", 100))
    await play(room, rig, room.bob, ("lose", 100))
    await end(room, admin)
    await room.slash(admin, "casino bar", member=room.ann)
    asked = await server.ask("champion", title="tournament", role=server.vip)
    await server.admin.click(asked, label=labels(asked)[1])
    await room.wait(10)
    assert not server.has(room.ann)


async def test_a_series_stops_when_its_channel_is_deleted(room):
    other = room.guild.create_text_channel("other")
    await end(room, await start(room, weekly=True))
    room.env.backend.delete_channel(room.channel.id)
    await room.wait(5)
    assert "No tournament is running. An admin" in words(
        await room.bob.slash(other, "tournament play")
    )
