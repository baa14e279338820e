"""Each consumer gets each finished round once, and the feed gives way to clicks."""

import asyncio
import json

import pytest
from sqlalchemy import select, text

from bot.core.tasks import Tasks
from bot.features.privacy.store import deletion
from bot.jobs import feed
from bot.jobs.feed import Consumer
from bot.store.backup import pruning
from bot.store.db import migrations, schema
from bot.store.db.database import StoreUnavailable
from bot.store.db.shards import EVERY_SHARD, Shards
from bot.store.guilds import retention, stored
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import cursors, rounds
from bot.store.play.notes import Notes
from bot.store.play.rounds import EndedRound
from tests.features.fairness.test_phrases import engine_for
from tests.support.offline import Timers, read_feed

EVEN, ODD = 2 << 22, 3 << 22  # guilds on different shards of two
ANN = 7


def end(connection, guild_id, *names, record='{"players":["7"]}', bank=""):
    stored.register(connection, guild_id)
    guild = Guild(guild_id, GuildSettings(), 0)
    ended = (EndedRound(name, record, {ANN: 0}, Notes(bank=bank)) for name in names)
    rounds.file(connection, [(guild, 1, each) for each in ended])


def noting(seen):
    return Consumer(
        lambda finished: finished.read(),
        lambda _, learnt: seen.extend(finished.round_id for finished, _ in learnt),
    )


async def news(database, name="badges"):
    await read_feed(database, {name: noting(seen := [])})
    return "".join(seen)


async def prune(database, *consumers):
    batch = await database.read(pruning.Walk(EVERY_SHARD, consumers, 1).step)
    assert await database.write(pruning.prune, batch)
    return "".join(old.round_id for old in batch)


@pytest.mark.both_databases
async def test_a_new_consumer_starts_from_the_oldest_and_pruning_waits_for_it(database):
    await database.write(end, EVEN, *"ab")
    assert await news(database, "old") == "ab"
    await database.write(end, EVEN, "c", bank="duel:4")
    assert await prune(database, "old", "new") == ""
    [*_, last] = await database.read(cursors.unread, "new", [EVEN], 9)
    assert last.read()[1].bank == "duel:4"
    assert await news(database, "new") == "abc"
    assert await prune(database, "old", "new") == "ab"
    assert [await news(database, "old"), await news(database, "new")] == ["c", ""]


@pytest.mark.both_databases
async def test_a_cursor_commits_with_the_consumers_writes_and_a_failure_is_tried_again(database):
    failures = [StoreUnavailable("down"), RuntimeError("a bug")]

    def file(connection, learnt):
        connection.execute(schema.facts.insert(), {"name": learnt[0][1], "value": "once"})
        if failures:
            raise failures.pop()

    await database.write(end, EVEN, "a")
    running = feed.Feed(database, tasks := Timers(), {"badges": Consumer(lambda _: "a", file)})
    await running.catch_up()
    await asyncio.wait(tasks._running)
    for _ in range(2):
        assert await database.read(cursors.guilds_behind, "badges", EVERY_SHARD) == [EVEN]
        await tasks.latest()
    assert await news(database) == ""
    written = select(schema.facts.c.name).filter_by(value="once")
    assert await database.read(lambda connection: connection.scalars(written).all()) == ["a"]


@pytest.mark.both_databases
async def test_ids_may_commit_out_of_order_and_shards_may_move(database):
    for guild_id, name in ((ODD, "a"), (EVEN, "b")):
        await database.write(end, guild_id, name)
    database.shards = Shards(frozenset({0}), 2)
    assert await news(database) == "b"
    database.shards = EVERY_SHARD
    assert await news(database) == "a"


@pytest.mark.both_databases
@pytest.mark.parametrize("by_pruning", [True, False])
async def test_rounds_that_take_the_ids_of_deleted_ones_are_read(database, by_pruning):
    await database.write(end, EVEN, *"ab")
    assert await news(database) == "ab"
    if by_pruning:
        assert await prune(database, "badges") == "ab"
    else:  # the guild adds the bot again, half way through its deletion
        assert await database.write(retention.purge, EVEN)
    await database.write(end, EVEN, "c")
    assert await news(database) == "c"


@pytest.mark.both_databases
async def test_deletions_during_a_batch_are_respected(database):
    await database.write(end, EVEN, "a")
    await database.write(end, ODD, "b")
    batch = await database.read(cursors.unread, "badges", [EVEN, ODD], 9)
    await database.write(deletion.leave_rounds, EVEN, ANN)
    await database.write(retention.purge, ODD)
    await database.write(end, ODD, "c")
    [kept] = await database.write(cursors.advance, "badges", batch)
    assert json.loads(kept.record) == {"players": ["0"]}
    assert await news(database) == "c"


async def test_neither_a_long_history_nor_a_damaged_record_holds_up_the_rest(database, monkeypatch):
    monkeypatch.setattr(feed, "_AT_ONCE", 2)
    await database.write(end, EVEN, *"abcde")
    await database.write(end, ODD, "x", record="{")
    await database.write(end, ODD, "y")
    assert await news(database) == "abycde"
    assert await news(database) == ""


async def test_a_round_that_ends_during_a_batch_is_read(database):
    await database.write(end, EVEN, "a")
    loop, seen, tasks = asyncio.get_running_loop(), [], Tasks()

    async def another():
        await database.write(end, EVEN, "b")
        running.wake(EVEN)

    def study(finished):
        if finished.round_id == "a":
            asyncio.run_coroutine_threadsafe(another(), loop).result()
        return True

    running = feed.Feed(database, tasks, {"badges": Consumer(study, noting(seen).file)})
    running.wake(EVEN)
    await asyncio.wait(tasks._running)
    assert seen == ["a", "b"]


@pytest.mark.both_databases
def test_the_upgrade_finds_each_rounds_shoe_and_each_guilds_cursor(location):
    shoe = "5" * 16
    later = f'{{"shoe":"{shoe}","number":12,"players":[]}}'
    records = [later.replace("12", "1"), later, later[:-5], "", "{"]
    filed = text("INSERT INTO rounds VALUES (:id, :guild, :name, 0, :record, '{}')")
    with engine_for(location).begin() as connection:
        migrations.upgrade(connection, "0008")
        for n, (guild_id, record) in enumerate(zip((1, 1, 1, 2, 3), records, strict=True), 1):
            connection.execute(
                filed, {"id": n, "guild": guild_id, "name": f"r{n}", "record": record}
            )
        connection.execute(
            text("INSERT INTO ungraded VALUES (1, 1, 70, 4, 'r2'), (2, 3, 77, 1, 'r5')")
        )
        migrations.upgrade(connection)
        found = connection.execute(text("SELECT shoe, week, season FROM rounds ORDER BY id")).all()
        read_to = set(connection.execute(select(schema.cursors)))
    assert [row.shoe for row in found] == [None, shoe, shoe, None, None]
    assert [row[1:] for row in found if row.season] == [(70, 4), (77, 1)]
    assert read_to == {(1, "grades", 1), (2, "grades", 4)}
