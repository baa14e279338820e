import discord
import pytest

from tests.features.admin.steps import logged
from tests.features.leaderboard.test_commands import board
from tests.features.tournaments import steps as tournament
from tests.support import messages
from tests.support.calendar import DAY, HOUR, casino, moment, posts, run_to, today
from tests.support.results import played
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text", "accuracy_decisions": 1})


@pytest.fixture
async def news(room):
    channel = room.guild.create_text_channel("news")
    assert f"due on <t:{moment(1, 5) + 60}:f>" in await casino(room, "recap", channel=channel)
    return channel


async def test_a_week_is_posted_once_and_an_empty_one_never(room, rig, news):
    await room.play(rig, room.ann, "win", 300)
    await played(room, room.bob, [5] * 50, bet=5)
    dan, eve = room.member("Dan"), room.member("Eve")
    for cheat in (room.cat, dan, eve):
        await played(room, cheat, [900] * 60)
    await casino(room, "bar", member=room.cat)
    room.guild.remove_member(dan)
    shown = (await room.slash(eve, "mydata")).response
    await eve.click(shown, label="Delete…")
    (label,) = set(messages.live(shown.components)) - {"Cancel"}
    await eve.click(shown, label=label)
    await run_to(room, moment(1, 5))
    await room.play(rig, room.ann, "lose", 500)
    assert posts(news) == []
    await room.wait(60)
    (recap,) = posts(news)
    assert (
        "The week ran from 29 December to 4 January. 3 members played.\n"
        "Net profit\n#1 Ann · +300 🥇\n#2 Bob · +250 🥈\nMost bets won\n#1 Bob · +50 🥇\n"
        "Biggest win\n#1 Ann · +300 🥇\nBest accuracy\n#1 Ann · 100% 🥇\n"
    ) in recap
    await room.configure(time_zone="America/Lima")  # where it is still Sunday
    await room.restart()
    await run_to(room, moment(1, 12, 4))
    assert len(posts(news)) == 1
    await run_to(room, moment(1, 12, 6))
    assert "One member played.\nNobody finished the week with a profit." in posts(news)[1]
    await run_to(room, moment(1, 20))
    assert len(posts(news)) == 2


async def test_after_a_long_stop_it_waits_for_the_clock_and_the_grades(room, rig, news):
    await played(room, room.ann, [70])
    await room.restart(away=moment(1, 18, 23) - today(room).now)
    await played(room, room.ann, [80])
    await room.wait(120)
    assert posts(news) == []
    await run_to(room, moment(1, 19) - 1)  # which also ends the clock's wait
    assert "29 December to 4 January" in posts(news)[0]
    assert "Ann · +70" in posts(news)[0]
    week = today(room).week
    await room.sql(
        "INSERT INTO rounds (guild_id, round_id, ended, record, notes, week) "
        f"VALUES ({room.guild.id}, 'x', 0, '{{\"void\":true}}', '{{}}', {week})"
    )
    await room.wait(120)
    assert len(posts(news)) == 1
    room.env.bot.feed.wake(room.guild.id)
    await room.wait(30)
    assert "Ann · +80" in posts(news)[1]


async def test_an_admin_moves_it_turns_it_off_and_loses_its_channel(room, news):
    everyone = room.guild.default_role
    shut = room.guild.create_text_channel(
        "shut", overwrites={everyone: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "needs View Channel and Send Messages" in await casino(room, "recap", channel=shut)
    assert f"The weekly recap is posted in <#{news.id}>" in await casino(room, "check")
    await room.join(room.ann)
    assert "Manage Server" in words(await room.click_id(room.ann, "u1:recap:off:0"))
    await played(room, room.ann, [10])
    admin = room.admin()
    shown = (await room.slash(admin, "casino recap")).response
    await admin.click(shown, label="Turn it off")
    await admin.click(shown, label="Post it in this channel")
    assert f"posted in <#{room.channel.id}>" in text_of(shown)
    await casino(room, "recap", channel=news)
    await room.env.bot.tasks.stop()
    room.env.backend.delete_channel(news.id)
    await room.restart(away=4 * DAY + HOUR)
    assert "The weekly recap is off." in await casino(room, "recap")
    assert (await logged(room))[1:4] == [
        f"chose <#{news.id}> for the weekly recap.",
        f"chose <#{room.channel.id}> for the weekly recap.",
        "turned the weekly recap off.",
    ]


async def test_a_tournament_is_in_the_recap_and_its_winner_in_the_hall_of_fame(room, rig, news):
    admin = await tournament.start(room, rounds=1, weekly=True)
    await tournament.play(room, rig, room.ann, ("win", 100))
    await tournament.play(room, rig, room.bob, ("lose", 100))
    await tournament.end(room, admin)
    await played(room, room.cat, [10])
    await run_to(room, moment(1, 6))
    (recap,) = posts(news)
    assert "1 member played outside tournaments." in recap
    assert f"The next tournament starts on <t:{moment(1, 8)}:f>." in recap
    hall = await board(room, room.cat, board="fame")
    assert "Tournament 1 ended on" in hall
    assert "Entrants: 2\n#1 Ann · " in hall
