"""Where duels meet kills, closings, resets, breaks, bars and a member's data."""

import json

import pytest

from bot.features.duels.service import Duels
from bot.store.db.database import StoreUnavailable
from tests.features.duels.steps import TEXT, beat, begin, bet, challenge, deal, play, posted, shown
from tests.support import messages
from tests.support.panels import delete, exported
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


@pytest.fixture
async def ann_leads(room, rig):
    await begin(room, room.ann, room.bob, stake="200", rounds=2)
    await play(room, rig, ann=("win", 500), bob=("lose", 10))


async def test_stakes_that_no_table_follows_go_back(room, monkeypatch):
    async def fail(*_):
        raise StoreUnavailable

    monkeypatch.setattr(Duels, "seat", fail)
    await begin(room, room.ann, room.bob, stake="200")
    assert (await room.free(room.ann, room.bob), await room.audit()) == ([800, 800], [])
    await room.restart(away=61)
    await room.wait(2)
    assert posted(room, "Any stakes have gone back")
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]
    assert "Duels won" not in text_of((await room.slash(room.ann, "stats")).response)


async def test_losing_its_channel_is_no_refund(room, rig, ann_leads):
    await deal(room, rig, ann=("lose", 10), bob=("win", 100))
    room.env.backend.delete_channel(room.channel.id)
    await room.wait(5)
    assert await room.free(room.ann, room.bob) == [1_200, 800]


async def test_a_reset_takes_the_stakes_and_the_duel_goes_on_for_honour(room, rig, ann_leads):
    admin = room.admin()
    asked = (await room.slash(admin, "casino season", balances="reset")).response
    assert "stakes of duels in play are taken too" in text_of(asked)
    await admin.click(asked, label=messages.live(components_of(asked))[1])
    await play(room, rig, ann=("win", 10), bob=("lose", 10))
    assert "Ann wins the duel. " in shown(room)
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]


@pytest.mark.parametrize("why", ["break", "barred"])
async def test_the_clock_plays_on_for_one_who_may_not(room, rig, ann_leads, why):
    await bet(room, room.bob, 300)
    if why == "break":
        asked = (await room.slash(room.bob, "break")).response
        await room.bob.click(asked, label="A day")
        assert "Your duel plays on without you" in text_of(asked)
        await room.bob.click(asked, label="Start my break")
    else:
        await room.slash(room.admin(), "casino bar", member=room.bob)
    assert why in words(await bet(room, room.bob, 300))
    rig("T T", "T T", dealer="T 9")
    await room.wait(120)
    assert "Stacks: Ann 1,510, Bob 1,000." in shown(room)
    assert await room.free(room.ann, room.bob) == [1_200, 800]


async def test_deleting_ones_data_forfeits_even_a_lead(room, ann_leads):
    asked = (await room.slash(room.ann, "mydata")).response
    await room.ann.click(asked, label="Delete…")
    assert "You lose the duel" in text_of(asked)
    await room.ann.click(asked, label="Delete my data")
    await room.wait(5)
    assert await room.free(room.bob) == [1_200]
    assert "Duels won 1 · lost 0" in text_of((await room.slash(room.bob, "stats")).response)
    assert "Duels won" not in text_of((await room.slash(room.ann, "stats")).response)


async def test_a_members_duels_are_exported_and_deleted_with_their_challenge(room, rig):
    async def held():
        files = await exported(room.database, room.ann.id, 10**7)
        server = json.loads(files["upcard.json"])["servers"].get(str(room.guild.id), {})
        return [len(server.get(part, ())) for part in ("duel_sides", "duel_records")]

    await beat(room, rig, room.ann, room.bob)
    asked = (await challenge(room, room.ann, room.cat)).response
    assert await held() == [2, 1]
    await delete(room, room.ann)
    assert await held() == [0, 0]
    assert "no longer open" in words(await room.cat.click(asked, label="Accept"))


async def test_a_stake_is_not_being_broke(room):
    await room.configure(daily_chips="0")
    await begin(room, room.ann, room.bob, stake="all")
    assert "You still have 1,000" in words(await room.join(room.ann, 10))


async def test_an_admin_closes_a_duel_and_the_larger_stack_wins(room, ann_leads):
    await room.slash(room.admin(), "casino close")
    assert posted(room, "cut short, and Ann wins it")
    assert await room.free(room.ann, room.bob) == [1_200, 800]
