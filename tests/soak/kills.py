"""Kills the real bot at random moments under load, and checks the database after each.

    python -m tests.soak.kills --kills 1000 [--seed N] [--look picture]

The seed fixes the moments and the players' choices, but not the cards or the scheduler. Only the
picture look has the dealer's reveal.
"""

import argparse
import asyncio
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.store.db.database import open_database
from tests.soak.crowd import Crowd
from tests.soak.duels import Rivals
from tests.soak.forks import Forks
from tests.soak.shop import Shoppers
from tests.soak.tournaments import ENDINGS, Organiser
from tests.soak.witness import Witness, read_books
from tests.support.host import Host
from tests.support.loopback import Loopback

_KILLS_A_DATABASE = 50  # each check reads the whole of it
_MOST_CLICKS = 150  # between a start and its kill
_JAMMED_SECONDS = 120


class Broken(Exception):
    pass


class Soak:
    def __init__(self, discord, forks, path, chance):
        self.witness = Witness(discord)
        self.crowd = Crowd(discord, self.witness, chance)
        self._gateway, self._forks, self._path, self._chance = discord.gateway, forks, path, chance
        self._discord, self._kills = discord, 0
        self._features = []  # each has a server to itself

    async def gather(self):
        discord, chance, count = self._discord, self._chance, self.crowd.count_answer
        await self.crowd.gather()
        for first_ending in range(len(ENDINGS)):
            organiser = Organiser(discord, await self._new_server(), first_ending, chance, count)
            self._features.append(organiser)
            self.crowd.members[organiser.guild] = ()  # its rounds are checked, as any others are
            self.witness.tournament_guilds.add(organiser.guild)
        self._features.append(
            shoppers := Shoppers(discord, await self._new_server(), chance, count)
        )
        await shoppers.add_roles()
        self._features.append(rivals := Rivals(discord, await self._new_server(), chance, count))
        self.witness.unwatched.add(rivals.guild)

    @property
    def counts(self):
        totals = Counter(
            kills=self._kills, clicks=self.crowd.answers, rounds=len(self.witness.filed)
        )
        return sum((each.counts for each in self._features), self.witness.checked + totals)

    async def kill_at_random(self):
        if self._kills and self._chance.random() < 0.1:
            await self._forks.start()
            await asyncio.sleep(self._chance.uniform(0, 0.2))  # while it starts and recovers
            await self._kill()
        else:
            # Among the crowd's clicks, few kills would meet a tournament or a purchase.
            async with self.playing(tables=self._kills % 3 != 1):
                await self.crowd.answered(self._chance.randint(1, _MOST_CLICKS))
                # Or it would always die just after an answer.
                await asyncio.sleep(self._chance.uniform(0, 0.02))
        self._kills += 1
        await self.check()

    async def finish_rounds(self):
        """Every round that the last kill interrupted must come to its end."""
        await self._finish_features()
        owed = {table.round_id for table in (await self.books()).tables.values() if table.in_play}
        async with self.playing():
            while owed - {record["round"] for _, record in (await self.books()).records}:
                await self.crowd.answered(50)
        await self.check()

    @asynccontextmanager
    async def playing(self, *, tables=True):
        await self._forks.start()
        players = []
        try:
            async with asyncio.timeout(_JAMMED_SECONDS):
                await self._gateway.until(self._gateway.connected, None)
                players = [asyncio.create_task(p) for each in self._features for p in each.play()]
                players += self.crowd.play() if tables else ()
                yield
        except TimeoutError:
            raise Broken(f"The tables have jammed.\n{self._forks.log.text[-3_000:]}") from None
        finally:
            await self._kill(players)

    async def books(self):
        async with open_database(self._path, owner=False) as database:
            return await database.read(read_books, self.crowd.members)

    async def check(self):
        # On a copy, so that it is the next bot that has to recover the files as the kill left them.
        with tempfile.TemporaryDirectory() as folder:
            for suffix in ("", "-wal"):
                with suppress(FileNotFoundError):
                    shutil.copy(f"{self._path}{suffix}", folder)
            async with open_database(Path(folder, self._path.name), owner=False) as database:
                faults = self.witness.faults(await database.read(read_books, self.crowd.members))
                for feature in self._features:
                    faults += feature.faults(await database.read(feature.read))
        faults += [line for line in self._forks.log.text.splitlines() if "[error" in line]
        if faults:
            raise Broken("\n".join(faults))

    async def _finish_features(self):
        """Every tournament must end and post its result, and every purchase and duel must end."""
        for feature in self._features:
            feature.closing = True
        async with self.playing(tables=False), open_database(self._path, owner=False) as database:
            for feature in self._features:
                while feature.unfinished(await database.read(feature.read)):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)

    async def _new_server(self):
        discord = self._discord
        return discord.channels[await discord.add_channel(await discord.add_guild())]

    async def _kill(self, players=()):
        status = await self._forks.kill()
        await self._gateway.until(lambda: not self._gateway.connected())
        for player in players:
            player.cancel()
        for ended in await asyncio.gather(*players, return_exceptions=True):
            if isinstance(ended, Exception):
                raise ended
        if status != -signal.SIGKILL:
            raise Broken(f"The bot ended by itself.\n{self._forks.log.text[-3_000:]}")


@asynccontextmanager
async def soaking(folder, chance, look="text"):
    lean = {"deadline_seconds": None, "rate_limits": False, "checks": False, "history": False}
    async with (
        Loopback(**lean) as discord,
        Forks(Host(folder, discord.environment | {"UPCARD_LOOK": look})) as forks,
    ):
        soak = Soak(discord, forks, folder / "upcard.db", chance)
        await soak.gather()
        yield soak


async def _run(kills, seed, look):
    chance, total, began = random.Random(seed), Counter(), time.monotonic()
    while total["kills"] < kills:
        with tempfile.TemporaryDirectory() as folder:
            async with soaking(Path(folder), chance, look) as soak:
                for _ in range(min(_KILLS_A_DATABASE, kills - total["kills"])):
                    await soak.kill_at_random()
                await soak.finish_rounds()
                total += soak.counts
        counts = ", ".join(f"{count:,} {what}" for what, count in sorted(total.items()))
        print(f"{time.monotonic() - began:.0f} s: {counts}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--look", choices=["text", "picture"], default="text")
    chosen = parser.parse_args()
    print(f"Seed {chosen.seed}", flush=True)
    try:
        asyncio.run(_run(chosen.kills, chosen.seed, chosen.look))
    except Broken as broken:
        sys.exit(str(broken))
    print("Every audit held, nothing shown was lost, and nothing was paid or posted twice.")


if __name__ == "__main__":
    main()
