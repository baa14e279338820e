"""A season's reset never takes a fee or a prize unannounced."""

import re

import pytest

from tests.features.tournaments.steps import TEXT, confirm, end, enter, play, posted, start
from tests.support.calendar import DAY, HOUR, moment, run_to
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild=TEXT)
RESET = moment(2, 1)


async def reset_now(room, admin):
    asked = (await room.slash(admin, "casino season", balances="reset")).response
    said = text_of(asked)
    await admin.click(asked, label="End season 1")
    return said


async def reset_monthly(room):
    admin = room.admin()
    asked = (await room.slash(admin, "casino season", length="monthly", balances="reset")).response
    await admin.click(asked, label="Reset each season")
    return text_of(asked)


async def test_a_fee_paid_before_a_reset_wins_no_fee_paid_after_it(room, rig):
    admin = await start(room, rounds=1, fee="900")
    await play(room, rig, room.ann, ("lose", 10))
    await play(room, rig, room.cat, ("lose", 20))
    await reset_now(room, admin)
    await play(room, rig, room.bob, ("win", 100))
    await end(room, admin)
    assert await room.free(room.ann, room.bob, room.cat) == [1_000] * 3


async def test_an_admins_reset_tells_everyone_what_it_takes(room):
    admin = await start(room, fee="900")
    for who in (room.ann, room.bob):
        await enter(room, who)
    assert "fees in the tournament's pot go too: 1,800 chips" in await reset_now(room, admin)
    assert "1,800 chips" in text_of(*posted(room, "took the fees paid for tournament 1"))
    said = text_of(await confirm(room, admin, "cancel", "Call it off"))
    assert said == text_of(*posted(room, "called off")) == "Tournament 1 has been called off."


async def test_a_paid_tournament_cannot_span_a_scheduled_reset(room):
    await reset_monthly(room)
    admin = room.admin()
    for now in (RESET - 5 * DAY, RESET - 2 * DAY):  # before its notice, and after
        await run_to(room, now)
        hours = (RESET - now) // HOUR
        for terms, answer in [
            ({"fee": "900", "hours": hours}, f"Every balance is reset on <t:{RESET}:f>"),
            ({"fee": "900", "hours": hours - 1}, "Start tournament 1?"),
            ({"hours": hours}, "Start tournament 1?"),
        ]:
            assert answer in words(await room.slash(admin, "casino tournament start", **terms))


async def test_a_paid_weekly_one_starts_after_the_reset_and_then_keeps_its_hour(room):
    await reset_monthly(room)
    await run_to(room, moment(1, 24, 20))
    await start(room, fee="900", weekly=True)
    await run_to(room, moment(1, 29))
    await run_to(room, moment(1, 31, 20))
    assert f"starts on <t:{RESET + 1}:f>" in words(await room.slash(room.ann, "tournament play"))
    await run_to(room, RESET + 1)
    assert len(posted(room, "Season 2 has begun")) == len(posted(room, "2 is open")) == 1
    await run_to(room, moment(2, 3))
    said = words(await room.slash(room.ann, "tournament play"))
    assert f"starts on <t:{moment(2, 7, 20)}:f>" in said


async def test_a_reset_cannot_be_scheduled_inside_a_paid_tournament(room):
    await run_to(room, RESET - 5 * DAY)
    admin = await start(room, hours=6 * 24, fee="900")
    said = words(await room.slash(admin, "casino season", length="monthly", balances="reset"))
    assert f"a reset on <t:{RESET}:f> would take its fees" in said


async def test_a_reset_that_a_new_time_zone_brings_forward_waits_for_the_payout(room):
    await reset_monthly(room)
    await run_to(room, RESET - 5 * DAY)
    await start(room, hours=5 * 24 - 2, fee="900")
    await enter(room, room.ann)
    await room.configure(time_zone="Asia/Tokyo")
    for now in (RESET - 3 * DAY, RESET - 3 * HOUR):
        await run_to(room, now)
    (notice,) = posted(room, "Season 1 is ending")
    assert int(re.search(r"<t:(\d+)", text_of(notice))[1]) > RESET - 2 * HOUR
    assert await room.free(room.ann) == [100]
    await run_to(room, RESET)
    assert (len(posted(room, "Season 2 has begun")), posted(room, "took the fees")) == (1, [])
