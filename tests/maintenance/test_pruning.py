import json

import pytest
from sqlalchemy import select

from bot.client import now
from bot.features.fairness.store import returns
from bot.features.privacy import service as privacy
from bot.features.stats import store as stats
from bot.store.chips import ledger
from bot.store.db import schema
from tests.support.maintenance import prune_at
from tests.support.panels import exported
from tests.support.room import text_of, words

YEAR = 365 * 86_400
TEXT = {"look": "text"}


async def age(room, count):
    """Make the oldest rounds two years old."""
    await room.sql(f"UPDATE rounds SET ended = ended - {2 * YEAR} WHERE id <= {count}")


async def prune(room, keep_days=365):
    await prune_at(room.database, now(), keep_days)


async def rows(room, table):
    query = select(table).order_by(*table.primary_key)
    return await room.database.read(lambda connection: connection.execute(query).all())


async def figures(room):
    curve = await room.database.read(stats.profit_curve, room.guild.id, room.ann.id, 200)
    total = await room.database.read(returns.find, room.guild.id)
    return curve, total, await rows(room, schema.wallets), await rows(room, schema.tallies)


@pytest.mark.table(guild=TEXT)
async def test_old_detail_goes_and_every_figure_stays(room, rig, monkeypatch):
    monkeypatch.setattr("bot.store.backup.pruning._AT_ONCE", 2)
    monkeypatch.setattr("bot.features.stats.store.PAGE_SIZE", 2)
    await room.slash(room.ann, "daily")
    for result in ("win", "lose", "natural", "push", "win", "natural"):
        await room.play(rig, room.ann, result)
    before, records = await figures(room), await room.records()
    await age(room, 3)
    await prune(room, keep_days=0)
    assert await room.records() == records
    await prune(room)
    assert (await figures(room), await room.records()) == (before, records[3:])
    carried, *later = await rows(room, schema.ledger)
    assert (carried.reason, carried.wallet, carried.house) == ("carried", 165_000, -15_000)
    assert [row.reason for row in later] == ["stake", "settlement"] * 3

    shown = (await room.slash(room.ann, "history")).response
    assert "Page 1 of 2" in text_of(shown)
    last = await room.database.read(stats.history, room.guild.id, room.ann.id, 9)
    assert (last.number, [played.number for played in last.played]) == (2, [4])
    gone = await room.slash(room.ann, "verify", round=records[0]["round"])
    assert "no longer kept" in words(gone)
    (file,) = (await exported(room.database, room.ann.id, 2**20)).values()
    held = json.loads(file)["servers"][str(room.guild.id)]
    assert [play["net"] for play in held["pruned_rounds"]] == [10_000, -10_000, 15_000]
    assert len(held["rounds"]) == 3

    await age(room, 6)
    await prune(room)
    assert await figures(room) == before
    for command in ("history", "verify"):
        assert "no longer kept" in words(await room.slash(room.ann, command))
    await privacy.forget(room.env.bot.registry, room.ann.id)
    assert await rows(room, schema.plays) == []
    assert {row.user_id for row in await rows(room, schema.ledger)} == {ledger.NOBODY}


@pytest.mark.table(guild=TEXT, rules={"preset": "vegas"})
async def test_a_pruned_link_is_no_failure_but_a_lost_one_is(room):
    for _ in range(2):
        await room.stand_out(room.ann, room.bob)
    await privacy.forget(room.env.bot.registry, room.bob.id)
    await room.sql("CREATE TABLE aside AS SELECT * FROM rounds WHERE id = 1")
    await room.sql("DELETE FROM rounds WHERE id = 1")
    await room.sql("UPDATE servers SET pruned_to = 1")
    assert "fails its check" in words(await room.slash(room.ann, "verify"))

    await room.sql("INSERT INTO rounds SELECT * FROM aside")
    await age(room, 1)
    await prune(room)
    answer = words(await room.slash(room.ann, "verify"))
    assert "checks out" in answer
    assert "was not checked" in answer
