"""Times every board in a very large server: python -m benchmarks.leaderboard

The server has 100,000 members and a million rounds. The first, middle and last page of each board
and period are read, each with a random member's own rank. Only the database's time counts.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import insert

from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board
from bot.features.seasons import service as seasons_service
from bot.store.chips.wallets import Member
from bot.store.db import schema
from bot.store.db.database import Connection, open_database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import tallies
from bot.store.play.tallies import Period, Tally
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings

MEMBERS, ROUNDS, GUILD = 100_000, 1_000_000, 1
_RECORD = "x" * 700  # about the size of a real one; no board reads it


def fill(connection: Connection, guild: Guild) -> None:
    chance, users = random.Random(1), range(1, MEMBERS + 1)
    wallets = [
        {"guild_id": GUILD, "user_id": user, "name": f"Member {user}", "free": c, "balance": c}
        for user, c in ((user, chance.randrange(100, 5_000) * 100) for user in users)
    ]
    connection.execute(insert(schema.wallets), wallets)
    for period in Period:
        key = {
            "guild_id": GUILD,
            "period": period,
            "epoch": tallies.epoch(connection, guild, period),
        }
        blank = Tally(rounds=ROUNDS // MEMBERS)._asdict() | key
        scores = {"net": 10**6, "biggest_win": 10**5, "best_streak": 8, "naturals": 4}
        scores |= {"accuracy": 10**4, "decisions": 500, "bets_won": 5_000, "bets_counted": 500}
        rows = [
            blank | {"user_id": u} | {k: chance.randrange(n) for k, n in scores.items()}
            for u in users
        ]
        connection.execute(insert(schema.tallies), rows)
    for number in range(1, ROUNDS // MEMBERS + 1):
        keys = [{"guild_id": GUILD, "round_id": chance.randbytes(8).hex()} for _ in users]
        connection.execute(
            insert(schema.rounds), [k | {"ended": 0, "record": _RECORD} for k in keys]
        )
        play = {"number": number, "net": 0, "profit": 0}
        plays = [key | play | {"user_id": user} for key, user in zip(keys, users, strict=True)]
        connection.execute(insert(schema.plays), plays)


async def timed(work: Callable[[], Awaitable[object]]) -> float:
    start = time.perf_counter()
    await work()
    return (time.perf_counter() - start) * 1000


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


async def measure(path: Path) -> None:
    async with open_database(path, owner=True) as database:
        servers = GuildSettingsCache(database, GuildSettings(), time.time)
        guild, chance = servers.today(GUILD), random.Random(2)
        await database.write(fill, guild)
        registry = TableRegistry(
            database, Tasks(), servers, TableSettings(), lambda _: None, banks=plugins.bank
        )

        async def bets() -> list[float]:
            bet = partial(registry.join, GUILD, 1, Member(1, "Member 1"))
            return [await timed(partial(bet, str(5 + n % 2))) for n in range(300)]

        async def views() -> list[float]:
            last, page = MEMBERS // boards.PAGE_SIZE, boards.page
            return [
                await timed(
                    partial(
                        database.read, page, guild, board, period, n, chance.randrange(1, MEMBERS)
                    )
                )
                for board, period, n in product(Board, Period, [1, last // 2, last] * 4)
            ]

        report("A page and one's own rank", await views())
        report("A bet, alone", await bets())
        report(
            "A bet, while pages are read without pause", (await asyncio.gather(bets(), views()))[0]
        )
        reset = partial(seasons_service.end, registry, GUILD, 1, 1, reset=True)
        print(f"Ending the season with a reset: {await timed(reset):.0f} ms")
        await registry.context.tasks.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch, "upcard.db")))
