"""A database that cannot be written, and a bug at one table, under one real bot."""

import asyncio
import json
import re
import socket
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.ui.text import refusals
from tests.process.stage import ANN, BOB, staged, until
from tests.process.test_operating import fetch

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
                assert asked.words == refusals.STORE_UNAVAILABLE()
            if trouble is locked:  # the wait for the lock is longer than Discord's patience
                assert [asked.type for asked in refused] == [6, 5]
            assert (await table.stored(), table.text) == (before, shown)
            assert (await unopened.stored(), unopened.text) == (None, "")
        await table.stand()
        await unopened.open()
        await table.check()
        await unopened.check()


async def test_a_deleted_file_stops_the_next_click_and_what_it_held_can_be_restored(
    discord, host, start_bot
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    bot = await start_bot(UPCARD_METRICS=str(port), UPCARD_LOOK="text")
    await discord.slash(7, "blackjack", bet="5")
    await discord.until(discord.table)
    await discord.click(7, "+25")
    await discord.until(lambda: discord.bet(7) == 30)
    for file in host.folder.glob("upcard.db*"):
        file.unlink()
    refused = await discord.click(7, "+25")
    await discord.until(lambda: refused.words)
    assert refused.words == refusals.STORE_UNAVAILABLE()
    status, body = await fetch(port, "/health")
    assert (status, "upcard.db was deleted" in json.loads(body)["cause"]) == (503, True)
    bot.terminate()
    assert "upcard.db was deleted" in (await host.finish(bot)).err

    (saved,) = host.folder.glob("backups/upcard-recovered-*")
    assert (await host.run("restore", str(saved))).status == 0
    shown = discord.text()
    await start_bot(UPCARD_LOOK="text")
    await discord.until(lambda: discord.text() != shown)  # a restore gives it a new commitment
    await discord.click(7, "+100")
    await discord.until(lambda: discord.bet(7) == 130)


async def test_a_hung_postgres_does_not_hold_up_a_stop(discord, host, start_bot, cluster):
    location = cluster.new_location()
    bot = await start_bot(UPCARD_DATABASE=str(location), UPCARD_LOOK="text")
    await discord.slash(7, "blackjack", bet="5")
    await discord.until(discord.table)
    with cluster.connect(location.database) as saboteur:
        saboteur.execute(
            "CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN PERFORM pg_sleep(600); RETURN NEW; END'; "
            "CREATE TRIGGER hang BEFORE INSERT ON ledger EXECUTE FUNCTION hang()"
        )

        async def hanging():
            query = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
            return saboteur.execute(query).fetchone()

        await discord.click(7, "+25")
        await until(hanging)
        bot.terminate()
        stopped = await host.finish(bot)
    assert (stopped.status, "Traceback" in stopped.err) == (0, False)
    assert "not answering" in stopped.err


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
