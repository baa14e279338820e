"""Queues are bounded: past them a click is refused at once, and changes nothing."""

import asyncio
import sqlite3
from contextlib import closing

from tests.support.loopback import eventually


async def test_a_flooded_table_refuses_the_excess_and_another_plays_on(discord, host, start_bot):
    await start_bot(UPCARD_CLICK_LIMIT="0", UPCARD_LOOK="text")
    other = await discord.add_channel()
    await discord.slash(7, "blackjack", bet="5")
    await discord.slash(8, "blackjack", other, bet="5")
    await discord.until(discord.table)
    await discord.until(lambda: discord.table(other), other)
    with closing(sqlite3.connect(host.folder / "upcard.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")  # so that the clicks have to queue
        flood = [asyncio.create_task(discord.click(7, "+5")) for _ in range(100)]
        await eventually(lambda: any(t.done() and "too many" in t.result().words for t in flood))
    await discord.click(8, "+25", other)
    await discord.until(lambda: discord.bet(8, other) == 30, other)

    clicks = await asyncio.gather(*flood)

    def agrees():
        counted = sum(not click.words for click in clicks)
        return discord.bet(7) == 5 + 5 * counted

    await discord.until(agrees)
    assert all(click.type for click in clicks)
