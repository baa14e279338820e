"""Imports 500,000 balances while another server plays: python -m benchmarks.importing"""

import asyncio
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.leaderboard import report, timed
from bot.core.tasks import Tasks
from bot.features.import_export.readers import read_balances
from bot.features.import_export.service import Importer, quietly
from bot.store.chips.wallets import Member
from bot.store.db.database import open_database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings

ROWS = 500_000


async def measure(path: Path) -> None:
    lines = (f"{10**17 + 7919 * n},{n % 9973}\n" for n in range(ROWS))
    content = ("user_id,balance\n" + "".join(lines)).encode()
    async with open_database(path, owner=True) as database:
        servers = GuildSettingsCache(database, GuildSettings(), time.time)
        registry = TableRegistry(database, Tasks(), servers, TableSettings(), lambda _: None)

        async def bring_in() -> None:
            parsed, importer = (
                await asyncio.to_thread(read_balances, content, 1),
                Importer(registry),
            )
            preview = await importer.preview(1, parsed, quietly)
            await importer.apply(1, preview.job_id, 1, quietly)

        importing, bets = asyncio.create_task(timed(bring_in)), list[float]()
        while not importing.done():
            amount = str(5 + len(bets) % 2)
            bets.append(await timed(partial(registry.join, 2, 2, Member(1, "Player"), amount)))
            await asyncio.sleep(0.2)
        print(f"Reading, previewing and applying: {importing.result() / 1000:.0f} s")
        report("A bet in another server meanwhile", bets)
        await registry.context.tasks.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch, "upcard.db")))
