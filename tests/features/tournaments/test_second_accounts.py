"""A second account can neither hand over its fee by staying away, nor pass for a rival."""

import pytest
from sqlalchemy import select

from bot.store.db import schema
from tests.features.tournaments.steps import TEXT, end, enter, play, start
from tests.support.calendar import DAY
from tests.support.room import text_of, words


@pytest.mark.table(guild=TEXT)
async def test_whoever_never_plays_gets_the_fee_back(room, rig):
    said = words(await room.slash(room.admin(), "casino tournament start", fee="1k"))
    assert "Fees are outside the cap on gifts" in said
    admin = await start(room, rounds=1, fee="1k")
    await play(room, rig, room.ann, ("win", 10))
    for who in (room.bob, room.cat):
        await enter(room, who)
    assert "Only one member played" in text_of(await end(room, admin))
    assert await room.free(room.ann, room.bob, room.cat) == [1_000] * 3


@pytest.mark.table(guild=TEXT | {"gift_member_days": 3})
@pytest.mark.parametrize(("days", "chips", "champions"), [(1, 1_000, 0), (3, 4_500, 1)])
async def test_only_an_account_old_enough_to_give_is_a_rival(room, rig, days, chips, champions):
    await room.restart(away=3 * DAY)
    admin, second = await start(room, rounds=1, hours=100, prize="5k"), room.member("Dan")
    await play(room, rig, room.ann, ("win", 10))
    await play(room, rig, second, ("lose", 10))
    await room.restart(away=days * DAY)
    assert ("New accounts" in text_of(await end(room, admin))) == (not champions)
    holders = await room.database.read(lambda c: c.execute(select(schema.roles.champions)).all())
    assert (await room.free(room.ann), len(holders)) == ([chips], champions)
