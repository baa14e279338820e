from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from bot.features.seasons import schedule
from bot.store.db import schema
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import tallies
from tests.features.admin.steps import logged
from tests.features.leaderboard.test_commands import board, end_season
from tests.support.calendar import DAY, HOUR, casino, moment, posts, run_to, today
from tests.support.results import played
from tests.support.room import text_of

pytestmark = pytest.mark.table(guild={"look": "text"})


@pytest.fixture
def news(room):
    return room.guild.create_text_channel("news")


async def season(room):
    return await room.database.read(tallies.season, room.guild.id)


async def resetting(room, **options):
    admin = room.admin()
    asked = (await room.slash(admin, "casino season", balances="reset", **options)).response
    assert "every balance is reset to 1,000 chips" in text_of(asked)
    await admin.click(asked, label="Reset each season")
    return text_of(asked)


@pytest.mark.parametrize(
    ("length", "local", "days_old", "following"),
    [
        ("monthly", "2026-01-31 23:59", 30, "2026-02-01"),
        ("monthly", "2026-02-01 00:00", 0, "2026-03-01"),
        ("monthly", "2026-12-30 00:00", 0, "2027-02-01"),
        ("monthly", "2026-05-09 00:00", -400, "2026-06-01"),
        ("quarterly", "2026-01-01 00:00", 0, "2026-04-01"),
        ("quarterly", "2026-09-30 12:00", 50, "2026-10-01"),
        ("quarterly", "2026-11-15 00:00", 9, "2027-01-01"),
    ],
)
def test_a_season_ends_with_its_servers_month_or_quarter(length, local, days_old, following):
    when = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo("Pacific/Auckland")).timestamp()
    guild = Guild(9, GuildSettings(time_zone="Pacific/Auckland", season_length=length), when)
    assert str(date.fromordinal(schedule.next_start(guild, when - days_old * DAY))) == following


async def test_a_month_is_announced_ended_and_posted_once(room, rig, news):
    said = await casino(room, "season", length="monthly", channel=news)
    assert f"Season 1 ends on <t:{moment(2, 1)}:f>. Everyone keeps their balance." in said
    await room.configure(time_zone="America/Lima")
    await room.play(rig, room.ann, "win", 500)
    await played(room, room.bob, [5] * 50, bet=5)
    assert f"ends on <t:{moment(2, 1, 5)}:f>" in await board(room, room.ann)
    await run_to(room, moment(1, 29, 4))
    assert posts(news) == []
    await run_to(room, moment(1, 29, 5))
    await run_to(room, moment(2, 1, 5) - 10)
    (notice,) = posts(news)
    assert f"Season 1 is ending\nIt ends on <t:{moment(2, 1, 5)}:f>" in notice
    await room.wait(10)
    await room.restart()
    _, result = posts(news)
    assert "Net profit\n#1 Ann · +500 🥇\n#2 Bob · +250 🥈\nMost bets won\n#1 Bob · +50" in result
    assert "Bob is the champion of season 1, for winning the most bets." in result
    holders = select(schema.roles.champions.c["title", "user_id"])
    assert await room.database.read(lambda c: c.execute(holders).all()) == [("season", room.bob.id)]
    assert await room.free(room.ann) == [1_500]
    assert f"Season 2 ends on <t:{moment(3, 1, 5)}:f>" in await casino(room, "season")
    assert (await logged(room))[0] == "ended season 1, keeping balances."


async def test_no_reset_comes_unannounced_or_by_a_false_clock(room, rig, news):
    await room.play(rig, room.ann, "win", 500)
    await resetting(room, length="quarterly", channel=news)
    await room.restart(away=moment(4, 9) - today(room).now)
    await room.wait(60)
    assert posts(news) == []
    await run_to(room, moment(4, 10))  # the clock has held, and the notice is late
    assert f"ends on <t:{moment(4, 11)}:f>" in posts(news)[0]
    assert "every balance is reset to 1,000 chips" in posts(news)[0]
    await room.restart(away=400 * DAY)
    await room.wait(60)
    assert (await season(room), await room.free(room.ann)) == (1, [1_500])
    await room.join(room.ann, 200)
    await run_to(room, today(room).now)
    assert "Ann is the champion of season 1, by net profit." in posts(news)[1]
    assert "Everyone starts again with 1,000 chips." in posts(news)[1]
    assert (await season(room), await room.free(room.ann)) == (2, [1_000])


async def test_an_admin_ends_it_first_or_changes_what_was_announced(room, news):
    await casino(room, "season", length="monthly", channel=news)
    await run_to(room, moment(1, 30))
    await end_season(room, "keep")
    await run_to(room, moment(2, 1, 1))
    assert (await season(room), len(posts(news))) == (2, 1)

    await run_to(room, moment(2, 28, 12))
    assert "Season 2 is ending" in posts(news)[1]
    await run_to(room, moment(2, 28, 20))
    assert f"ends on <t:{moment(3, 1, 20)}:f>" in await resetting(room, length="monthly")
    assert "every balance is reset" in posts(news)[2]
    moved = await casino(room, "season", channel=room.channel)
    assert f"ends on <t:{moment(3, 1, 20)}:f>. Then every balance is reset" in moved
    await casino(room, "season", channel=news)
    assert "until an admin ends it" in await casino(room, "season", length="manual")
    await run_to(room, moment(3, 3))
    assert posts(news)[3:] == [
        "Season 2 will not end at the time that was announced. Play goes on."
    ]
    assert await season(room) == 2
    assert (await logged(room))[:2] == [
        "stopped seasons from ending by themselves.",
        f"had seasons end monthly in <#{news.id}>, resetting balances.",
    ]


async def test_without_a_channel_to_announce_it_a_season_goes_on(room, news):
    assert "Nothing was changed" in await casino(room, "season", balances="reset", channel=news)
    await casino(room, "season", length="monthly", channel=news)
    channel, everyone = room.env.bot.get_channel(news.id), room.guild.id
    await channel.set_permissions(channel.guild.get_role(everyone), send_messages=False)
    await run_to(room, moment(2, 3))
    assert "does not end by itself until it has been announced" in await casino(room, "check")
    room.env.backend.delete_channel(news.id)
    await room.env.settle()
    await run_to(room, moment(2, 3) + 2 * HOUR)
    assert "was deleted. Choose another" in await casino(room, "season")
    assert await season(room) == 1
    said = await casino(room, "season", channel=room.channel)
    assert f"Season 1 ends on <t:{moment(3, 1)}:f>" in said
