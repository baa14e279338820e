import pytest

from bot.features.tournaments.store import ending
from bot.store.db.database import StoreUnavailable
from tests.features.tournaments.steps import (
    TEXT,
    confirm,
    deal,
    end,
    enter,
    play,
    posted,
    standings,
    start,
)
from tests.support.calendar import run_to, today
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild=TEXT)
HOUR, WEEK = 3_600, 7 * 86_400


async def test_it_ends_through_an_outage_once_and_a_hand_in_play_stands(room, rig):
    await start(room, rounds=1, hours=1, fee="100", prize="300")
    await play(room, rig, room.ann, ("win", 10))
    await deal(room.bob, await enter(room, room.bob), rig, "win", 500)
    await enter(room, room.cat)
    await room.restart(away=2 * HOUR)
    await room.restart()
    (result,) = posted(room, "has ended")
    assert "Bob wins 350 chips, with a stack of 1,500" in text_of(result)
    assert await room.free(room.ann, room.bob, room.cat) == [1_050, 1_250, 1_000]
    assert "Cat, you have no place" in await standings(room, room.cat)


async def test_the_result_notifies_the_winners_and_nobody_else(room, rig):
    admin = await start(room, rounds=1, prize="100")
    for bet, who in enumerate((room.ann, room.bob, room.cat, room.member("Dan")), 1):
        await play(room, rig, who, ("lose", 10 * bet))
    await end(room, admin)
    sent = [each.json for each in room.env.http_requests if each.json]
    (result,) = [body for body in sent if "nonce" in body and "<@" in str(body["components"])]
    winners = [room.ann.id, room.bob.id, room.cat.id]
    assert result["allowed_mentions"] == {"parse": [], "users": winners}


async def test_ties_share_to_the_last_cent_and_the_prize_needs_two_finishers(room, rig):
    admin = await start(room, rounds=2, fee="25", prize="500")
    await play(room, rig, room.member("Dan"), ("lose", 100))
    await play(room, rig, room.ann, ("push", 10), ("lose", 10))
    for who in (room.bob, room.cat):
        await play(room, rig, who, ("push", 10))
    assert "prize was not paid" in text_of(await end(room, admin))
    assert await room.free(room.ann, room.bob, room.cat) == [1_008.34, 1_008.33, 1_008.33]


@pytest.mark.parametrize(("entrants", "said"), [(1, "Only one member"), (2, "Nobody has a place")])
async def test_with_nobody_to_beat_the_fees_go_back(room, rig, entrants, said):
    admin = await start(room, rounds=1, fee="100", prize="500")
    await play(room, rig, room.ann, *[("win", 10)] * (entrants == 1))
    if entrants > 1:
        await enter(room, room.bob)
    assert said in text_of(await end(room, admin))
    assert await room.free(room.ann) == [1_000]


async def test_cancelling_returns_every_fee_once_even_in_batches(room, rig, monkeypatch):
    monkeypatch.setattr(ending, "_AT_ONCE", 1)
    admin = await start(room, fee="100", prize="500")
    await play(room, rig, room.ann, ("win", 10))
    await deal(room.bob, await enter(room, room.bob), rig, "lose", 10)
    await room.slash(admin, "casino bar", member=room.ann)
    late = (await room.slash(admin, "casino tournament end")).response
    await confirm(room, admin, "cancel", "Call it off")
    assert "No tournament is running" in words(await admin.click(late, label="End it now"))
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]
    assert len(posted(room, "called off")) == 1
    assert "No tournament is running" in words(await room.slash(room.ann, "tournament play"))


async def test_an_ending_that_the_database_interrupts_is_finished_by_its_timer(
    room, rig, monkeypatch
):
    admin = await start(room, rounds=1, fee="100")
    await play(room, rig, room.ann, ("win", 10))
    table = await enter(room, room.bob)
    await deal(room.bob, table, rig, "lose", 10)

    def unavailable(*_):
        raise StoreUnavailable("locked")

    with monkeypatch.context() as patched:
        patched.setattr(ending, "pay_out", unavailable)
        assert "will finish paying" in text_of(await confirm(room, admin, "end", "End it now"))
        assert "tournament is over" in text_of(table)
        assert "is over" in words(await room.slash(room.cat, "tournament play"))
        assert await room.audit() == []
    await room.wait(30)
    assert await room.free(room.ann, room.bob) == [1_040, 960]
    assert len(posted(room, "has ended")) == 1


async def test_a_weekly_series_skips_while_another_runs_and_stops_on_its_own(room):
    admin = await start(room, hours=2, weekly=True, rounds=3)
    await run_to(room, today(room).now + WEEK + HOUR)
    assert len(posted(room, "Tournament 1 has ended")) == 1
    assert "3 rounds" in text_of(*posted(room, "Tournament 2 is open"))
    await room.restart(away=3 * HOUR)
    assert "The next starts on" in words(await room.slash(room.ann, "tournament play"))
    asked = await confirm(room, admin, "start", "Start", hours=200)
    assert "Tournament 3 has started" in text_of(asked)
    await run_to(room, today(room).now + WEEK)
    assert posted(room, "Tournament 4") == []
    await run_to(room, today(room).now + WEEK)
    assert len(posted(room, "Tournament 4 is open")) == 1
    assert "No more weekly" in words(await room.slash(admin, "casino tournament stop"))
    assert "Stack 1,000" in text_of(await enter(room, room.ann))
    await run_to(room, today(room).now + WEEK)
    assert len(posted(room, "Tournament 4 has ended")) == 1
    assert posted(room, "Tournament 5") == []
    assert "no weekly tournament" in words(await room.slash(admin, "casino tournament stop"))


async def test_a_deleted_channel_loses_no_prize_and_stops_its_series(room, rig):
    admin, home = room.admin(), room.channel
    room.channel = gone = room.guild.create_text_channel("events")
    await confirm(room, admin, "start", "Start", rounds=1, fee="100", weekly=True)
    room.channel = home
    await room.env.bot.get_channel(gone.id).delete()
    await play(room, rig, room.ann, ("win", 10))
    await play(room, rig, room.bob, ("lose", 10))
    await room.restart(away=25 * HOUR)
    assert await room.free(room.ann, room.bob) == [1_040, 960]
    assert "no weekly tournament" in words(await room.slash(admin, "casino tournament stop"))


async def test_bad_terms_start_nothing_and_two_admins_start_one(room):
    admin = room.admin()
    for options, cause in [
        ({"rounds": 0}, "rounds must be from 1 to 1,000"),
        ({"hours": 168, "weekly": True}, "from 1 to 167. A weekly one must last under seven days"),
        ({"fee": "half"}, "write a whole number in figures. The fee"),
        ({"prize": "-5"}, "below zero. The prize"),
        ({"fee": "2b"}, "at most 1,000,000,000"),
    ]:
        assert cause in words(await room.slash(admin, "casino tournament start", **options))
    assert "No tournament" in words(await room.slash(admin, "casino tournament end"))
    assert "No tournament" in await standings(room, room.ann)
    late = (await room.slash(admin, "casino tournament start", fee="Free")).response
    await start(room)
    assert "one tournament at a time" in words(await admin.click(late, label="Start"))
    assert len(posted(room, "is open")) == 1
