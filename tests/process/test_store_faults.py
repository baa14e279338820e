"""A database that cannot be written, and a bug at one table, under one real bot."""

import asyncio
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.ui.text import refusals
from tests.process.stage import ANN, BOB, staged

resource = pytest.importorskip("resource")


def connect(host):
    return closing(sqlite3.connect(host.folder / "upcard.db", timeout=30))


@contextmanager
def locked(host, _bot):
    with connect(host) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(_host, bot):
    if not hasattr(resource, "prlimit"):
        pytest.skip("This system cannot limit another process's files")
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("trouble", [locked, full_disk])
async def test_it_refuses_clearly_changes_nothing_and_heals(discord, host, trouble):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        table, unopened = await stage.table(), await stage.table()
        await table.deal()
        before, shown = await table.stored(), table.text
        with trouble(host, stage.bot):
            refused = await asyncio.gather(
                discord.click(ANN, "Stand", table.id),
                discord.slash(BOB, "blackjack", unopened.id, bet="20"),
            )
            for asked in refused:
                await discord.until(lambda asked=asked: asked.words, asked.channel.id)
                assert asked.words == refusals.STORE_UNAVAILABLE
            if trouble is locked:  # the wait for the lock is longer than Discord's patience
                assert [asked.type for asked in refused] == [6, 5]
            assert (await table.stored(), table.text) == (before, shown)
            assert (await unopened.stored(), unopened.text) == (None, "")
        await table.stand()
        await unopened.open()
        await table.check()
        await unopened.check()


async def test_one_tables_bug_has_a_reference_and_touches_no_other(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        broken, *others = every = [await stage.table() for _ in range(6)]
        await asyncio.gather(*(table.deal() for table in every))
        before = await broken.stored()
        with connect(host) as saboteur:
            saboteur.execute(
                f"CREATE TRIGGER bug BEFORE UPDATE ON tables WHEN NEW.channel_id = {broken.id} "
                "BEGIN SELECT RAISE(ABORT, 'a planted bug'); END"
            )
            # All at once, so that they share transactions.
            clicks = {table: table.send("Stand") for table in (*others[:3], broken, *others[3:])}
            asked = await clicks[broken]
            reference = re.search(r"as (\w+)\.", await broken.until(lambda: asked.words))[1]
            await stage.log.shows("a planted bug")
            assert "a planted bug" in stage.log.text.partition(f"reference={reference}")[2]
            for table in others:
                await table.settles()
                await table.check()
            assert await broken.stored() == before
            assert before.secret.hex() not in stage.log.text
            saboteur.execute("DROP TRIGGER bug")
        await broken.stand()
        await broken.check()
