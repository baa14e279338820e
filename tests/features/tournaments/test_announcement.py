"""What a channel sees of a tournament: the live announcement, the last call and shared results."""

import discord
import pytest

from bot.ui.announcements import REFUSED_SECONDS
from tests.features.tournaments.steps import (
    TEXT,
    confirm,
    deal,
    end,
    enter,
    labels,
    play,
    posted,
    start,
)
from tests.support.calendar import DAY, HOUR, moment, run_to
from tests.support.panels import delete
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild=TEXT)
MINUTE = 60


def edits(room):
    sent = room.env.http_requests
    return [each.json for each in sent if each.method == "PATCH" and "/channels/" in each.path]


def notified(room):
    """The mentions that took effect, in each request that had any."""
    allowed = [
        each.json["allowed_mentions"]
        for each in room.env.http_requests
        if "allowed_mentions" in (each.json or ())
    ]
    return [each for each in allowed if any(each.values())]


def shown(room):
    return text_of(room.channel.history()[0])


async def test_it_follows_the_play_once_a_minute_and_only_after_a_change(room, rig):
    admin = await start(room, rounds=2, fee="100")
    await room.wait(2 * MINUTE)
    await play(room, rig, room.ann, ("win", 100))
    await room.wait(MINUTE - 1)
    assert edits(room) == []
    await room.wait(1)
    assert "up to 100 chips. 1 member has entered." in shown(room)
    assert "#1 Ann · 1,090 · 1/2 played" in shown(room)

    await play(room, rig, room.bob, ("win", 200))
    await room.restart()
    await room.wait(3 * MINUTE)
    assert "Bob has taken the lead!\n#1 Bob · 1,190 · 1/2 played\n#2 Ann" in shown(room)
    assert len(edits(room)) == 2
    await enter(room, room.cat)
    await room.wait(MINUTE)
    assert "3 members have entered.\n#1 Bob" in shown(room)

    await room.slash(admin, "casino bar", member=room.bob)
    await room.wait(MINUTE)
    assert "Bob" not in shown(room)
    assert len(posted(room, "")) == 1
    await end(room, admin)
    await room.wait(MINUTE)
    assert shown(room).startswith("Tournament 1 is over")
    assert ("Ann" in shown(room), labels(room.channel.history()[0])) == (False, ["Standings"])


async def test_a_refused_edit_waits_and_a_deleted_announcement_stays_deleted(room):
    await start(room)
    await enter(room, room.ann)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await room.wait(3 * MINUTE)
    assert (len(edits(room)), "Nobody has entered" in shown(room)) == (1, True)
    room.env.backend.advance_clock(REFUSED_SECONDS)
    await room.wait(MINUTE)
    assert "1 member has entered" in shown(room)
    room.env.backend.delete_message(room.channel.id, posted(room, "is open")[0].id)
    for who in (room.bob, room.cat):
        await enter(room, who)
        await room.wait(MINUTE)
    assert (len(edits(room)), posted(room, "")) == (3, [])


async def test_members_enter_early_and_a_series_keeps_its_hour_and_role(room, rig):
    role = room.guild.create_role("Players", mentionable=True)
    admin, starts = room.admin(), moment(1, 2, 19)
    await room.configure(time_zone="Europe/Berlin")
    terms = {"starts": "fri 8pm", "role": role, "weekly": True, "hours": 2, "rounds": 1}
    asked = (await room.slash(admin, "casino tournament start", **terms)).response
    assert "Friday, January 2, 2026 at 20:00 in the server's time zone" in text_of(asked)
    await admin.click(asked, label="Start")
    (announcement,) = posted(room, f"starts <t:{starts}:R>")
    for _ in range(2):
        assert "You are in tournament 1" in words(await room.ann.click(announcement, label="Enter"))
    assert room.env.bot.registry.tables() == []

    await run_to(room, starts)
    await play(room, rig, room.ann, ("win", 100))
    await room.wait(MINUTE)
    assert f"ends <t:{starts + 2 * HOUR}:R>" in shown(room)
    await run_to(room, starts + 90 * MINUTE)
    await room.restart()
    assert "The stack to beat is 1,100." in text_of(*posted(room, "Last call"))
    assert notified(room) == [{"parse": [], "roles": [role.id]}]
    await run_to(room, starts + 7 * DAY)
    assert f"<@&{role.id}>" in text_of(*posted(room, "Tournament 2 is open"))
    assert len(notified(room)) == 2


async def test_a_deleted_members_name_leaves_it(room, rig):
    await start(room)
    await play(room, rig, room.ann, ("win", 100))
    await room.wait(MINUTE)
    assert "Ann has taken the lead!" in shown(room)
    await delete(room, room.ann)
    await room.wait(MINUTE)
    assert "Ann" not in shown(room)


async def test_an_end_before_the_start_calls_it_off_and_returns_the_fees(room):
    admin = await start(room, starts="20:00", fee="100")
    assert "You are in tournament 1" in text_of(await enter(room, room.ann))
    assert await room.free(room.ann) == [900]
    await room.slash(admin, "casino lobby")
    (lobby,) = posted(room, f"The next tournament starts on <t:{moment(1, 1, 20)}:f>")
    assert "You are in" in words(await room.ann.click(lobby, label="Tournament"))
    await confirm(room, admin, "end", "Call it off")
    await room.wait(MINUTE)
    assert (await room.free(room.ann), "called it off" in shown(room)) == ([1_000], True)


async def test_one_from_an_earlier_release_is_played_with_no_announcement_to_edit(room, rig):
    admin = await start(room, rounds=1)
    await room.sql("DELETE FROM tournament_announcements")
    await play(room, rig, room.ann, ("win", 100))
    await room.wait(MINUTE)
    assert "Only one member" in text_of(await end(room, admin))
    assert edits(room) == []


async def test_a_start_needs_a_clear_time_and_a_role_that_may_be_mentioned(room, watch):
    async def answer(admin, **options):
        return words(await room.slash(admin, "casino tournament start", **options))

    admin, quiet = room.admin(), room.guild.create_role("Quiet")
    assert "cannot read “est”" in await answer(admin, starts="8pm EST")
    late = (await room.slash(admin, "casino tournament start", starts="0:05")).response
    await room.wait(6 * MINUTE)
    await admin.click(late, label="Start")
    assert "things have changed" in text_of(late)
    asked = (await room.slash(admin, "casino season", length="monthly", balances="reset")).response
    await admin.click(asked, label="Reset each season")
    assert "balance is reset" in await answer(admin, starts="28 jan 20:00", hours=99, fee="1")

    watch.allow("@everyone")  # Discord has it in English for everybody
    everyone = room.guild.default_role
    room.forbid(admin, "mention_everyone")
    for role in (quiet, everyone):
        assert "you may not mention" in await answer(admin, role=role)
    loud = room.guild.create_role("Loud", permissions=discord.Permissions(administrator=True))
    owner = room.guild.add_member(room.env.create_user("Owner"), roles=[loud])
    await confirm(room, owner, "start", "Start", role=everyone)
    assert notified(room) == [{"parse": ["everyone"]}]
    room.forbid(room.env.bot.user, "mention_everyone")
    assert "Upcard may not mention" in await answer(owner, role=quiet)


async def test_a_result_can_be_shared_once_its_last_hand_is_over(room, rig):
    admin = await start(room, rounds=1)
    await play(room, rig, room.bob, ("win", 200))
    table = await enter(room, room.ann)
    await deal(room.ann, table, rig, "win", 100)
    early = await room.click_id(room.ann, "u1:tshare::1", table.message)
    assert "no result to share" in words(early)
    await room.ann.click(table, label="Stand")
    await room.ann.click(table, label="Share")
    (post,) = posted(
        room, "Ann finished tournament 1 with a stack of 1,100. That is #2 of 2 so far"
    )
    assert labels(post) == ["Play", "Standings"]
    await end(room, admin)
    await room.bob.click((await room.bob.click(post, label="Standings")).response, label="Share")
    assert text_of(*posted(room, "Bob finished")).endswith("That is #1 of 2.")
