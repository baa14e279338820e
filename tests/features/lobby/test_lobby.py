from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.features.lobby.service import REFRESH_SECONDS
from tests.support import messages
from tests.support.calendar import HOUR, casino, run_to, today
from tests.support.lobby import lobbies, post_lobby
from tests.support.panels import delete
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


def edits(room):
    return [r for r in room.env.http_requests if r.method == "PATCH" and "/channels/" in r.path]


async def next_hour(room):
    with patch.object(room.env.bot.guild_settings, "now", return_value=today(room).now + HOUR):
        await room.wait(REFRESH_SECONDS)


async def test_each_button_answers_in_a_new_message_also_after_a_restart(room):
    lobby = await post_lobby(room)
    shown = components_of(lobby)
    # These ids are in messages that must work for ever.
    assert {label: each["custom_id"] for label, each in messages.buttons(shown).items()} == {
        "Play": "u1:play::0",
        "Daily": "u1:run:daily:0",
        "Leaderboard": "u1:run:leaderboard:0",
        "Puzzle": "u1:puzzle::0",
        "How to play": "u1:learn::0",
        "Menu": "u1:menu::0",
    }
    await room.restart()
    for label, said in [
        ("Daily", "500"),
        ("Daily", "had today's bonus"),
        ("Leaderboard", "Ann, you are #1"),
        ("How to play", "Get closer to 21"),
        ("Puzzle", "hand 1 of 5"),
        ("Menu", "Commands"),
    ]:
        assert said in words(await room.ann.click(lobby, label=label))
    for who in (room.ann, room.bob, room.ann):
        await who.click(lobby, label="Play")
    assert room.text.startswith("Ann · bet 5\nBob · bet 5\n")
    assert [components_of(each) for each in lobbies(room.channel)] == [shown]
    assert "posted the lobby in" in await casino(room, "log")


@pytest.mark.parametrize("why", ["not allowed", "bot may not send", "members may not send"])
async def test_play_deals_in_private_where_the_channel_is_not_one_to_play_in(room, rig, why):
    lobby = await post_lobby(room)
    if why == "not allowed":
        elsewhere = room.guild.create_text_channel("tables")
        await room.env.bot.guild_settings.change(
            room.guild.id, lambda _: {"channels": [elsewhere.id]}, lambda *_: None
        )
        assert "played here only in" in words(await room.join(room.bob))
    else:
        room.forbid(room.env.bot.user if "bot" in why else room.ann, "send_messages")
    table = (await room.ann.click(lobby, label="Play")).response
    rig("T T", dealer="T 9")
    for label in ("Deal", "Stand"):
        await room.ann.click(table, label=label)
    assert (table.ephemeral, room.tables(), await room.free(room.ann)) == (True, [], [1_005])

    if why == "not allowed":
        assert "so Play opens a private one" in await casino(room, "lobby")
        (lobby,) = lobbies(room.channel)
    await room.configure(private_tables=False)
    answer = await room.bob.click(lobby, label="Play")
    assert answer.response.ephemeral == (why != "members may not send")


async def test_a_read_only_channel_stays_clean_of_an_admins_table_and_the_menus(room):
    lobby, admin = await post_lobby(room), room.admin()
    may_send = discord.Permissions(send_messages=True).value
    room.env.backend.set_overwrite(room.channel.id, Overwrite(room.guild.id, 0, 0, may_send))
    for user_id in (admin.id, room.env.bot.user.id):
        room.env.backend.set_overwrite(room.channel.id, Overwrite(user_id, 1, may_send, 0))
    assert "Admin · bet 5" in words(await admin.click(lobby, label="Play"))
    menu = (await room.ann.click(lobby, label="Menu")).response
    assert "Ann · bet 5" in words(await room.ann.select(menu, ["blackjack"]))
    assert room.tables() == []


async def test_it_is_edited_every_few_minutes_and_only_after_a_change(room, rig):
    await post_lobby(room)
    await room.wait(2 * REFRESH_SECONDS)
    assert edits(room) == []

    admin, dan = room.admin(), room.member("Dan")
    for who, amount in ((room.ann, "300"), (room.bob, "200"), (room.cat, "100"), (dan, "1")):
        await room.slash(admin, "casino chips", action="give", member=who, amount=amount)
    assert edits(room) == []
    await room.wait(REFRESH_SECONDS)
    (lobby,) = lobbies(room.channel)
    assert "#1 Ann · 1,300 🥇\n#2 Bob · 1,200 🥈\n#3 Cat · 1,100 🥉" in text_of(lobby)
    await room.restart()
    await room.slash(admin, "casino chips", action="give", member=dan, amount="1")
    await room.wait(2 * REFRESH_SECONDS)
    assert len(edits(room)) == 1

    await delete(room, room.ann)
    room.guild.remove_member(dan)
    await room.wait(REFRESH_SECONDS)
    assert text_of(lobbies(room.channel)[0]).endswith("#1 Bob · 1,200 🥇\n#2 Cat · 1,100 🥈")
    room.guild.remove_member(room.bob)
    await next_hour(room)
    assert text_of(lobbies(room.channel)[0]).endswith("#1 Cat · 1,100 🥇")


async def test_it_shows_the_next_event_and_a_tournaments_button_while_one_runs(room):
    await casino(room, "season", length="monthly")
    assert "This season ends on" in text_of(await post_lobby(room))
    admin = room.admin()
    asked = await room.slash(admin, "casino tournament start", hours=1)
    await admin.click(asked.response, label="Start")
    await room.wait(REFRESH_SECONDS)
    (lobby,) = lobbies(room.channel)
    assert "A tournament is on until" in text_of(lobby)
    assert "20 rounds left" in words(await room.ann.click(lobby, label="Tournament"))
    await run_to(room, today(room).now + HOUR)
    await room.wait(REFRESH_SECONDS)
    (after,) = lobbies(room.channel)
    assert "Tournament" not in messages.buttons(components_of(after))
    assert "No tournament" in words(await room.click_id(room.bob, "u1:tplay::0", after))


@pytest.mark.parametrize("heard", [True, False])
async def test_a_deleted_lobby_stays_deleted(room, heard):
    lobby = await post_lobby(room)
    if not heard:
        await room.env.bot.tasks.stop()
    room.env.backend.delete_message(room.channel.id, lobby.id)
    await room.env.settle()
    await room.restart()
    for who in (room.ann, room.bob):
        await room.slash(who, "daily")
        await room.wait(REFRESH_SECONDS)
    assert (lobbies(room.channel), len(edits(room))) == ([], 0 if heard else 1)
    assert room.env.bot.guild_settings.of(room.guild.id).lobbies == {}


async def test_a_channel_has_one_lobby_and_a_deleted_channel_none(room):
    other = room.guild.create_text_channel("other")
    await room.admin().slash(other, "casino lobby")
    first, second = await post_lobby(room), await post_lobby(room)
    assert first.id != second.id
    await room.slash(room.ann, "daily")
    await room.wait(REFRESH_SECONDS)
    assert all("Ann" in text_of(lobbies(each)[0]) for each in (room.channel, other))
    room.env.backend.delete_channel(other.id)
    await room.env.settle()
    assert list(room.env.bot.guild_settings.of(room.guild.id).lobbies) == [room.channel.id]


@pytest.mark.parametrize(("status", "code", "tries"), [(403, 50001, 1), (503, 0, 2)])
async def test_a_refused_edit_waits_an_hour_and_a_failed_one_does_not(room, status, code, tries):
    await post_lobby(room)
    await room.slash(room.ann, "daily")
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await room.wait(3 * REFRESH_SECONDS)
    assert len(edits(room)) == tries
    await next_hour(room)
    assert "Ann" in text_of(lobbies(room.channel)[0])


async def test_none_is_posted_where_the_bot_may_not_send(room):
    room.forbid(room.env.bot.user, "send_messages")
    assert "needs View Channel and Send Messages" in await casino(room, "lobby")
    assert lobbies(room.channel) == []
