"""The stored databases in tests/fixtures, and how to finish their rounds."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.features.duels.store import ending
from bot.features.duels.store.stored import END_JOB
from bot.features.import_export.store import balances
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import stored
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db import timers
from bot.store.db.database import open_database
from bot.store.play import rounds
from bot.tables import betting, dealing
from bot.tables.snapshot import held_by
from tests.support.offline import registry_on

FIXTURES = Path(__file__).parents[1] / "fixtures"
DUMPS = sorted(FIXTURES.glob("database-*.sql"))
GUILD = 900_000_000_000_000_001
NOW = 1_798_200_000


def load(path, dump=None):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.executescript((dump or DUMPS[-1]).read_text("utf-8"))
        connection.execute("PRAGMA journal_mode=WAL")
    return path


def expected(dump=None):
    return json.loads((dump or DUMPS[-1]).with_suffix(".json").read_text("utf-8"))


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(path):
    """Each table's rows."""
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        ours = (name for (name,) in names if name != "sqlite_sequence")
        return {name: set(connection.execute(f"SELECT * FROM {name}")) for name in ours}


async def resumed(database, now=NOW):
    registry = registry_on(database, lambda: now)
    await registry.context.guild_settings.load()
    _, voided = await registry.restore()
    assert voided == []
    return registry


async def stand_out(table, member):
    while table.in_play:
        await table.do(member, lambda draft, _: dealing.time_out(draft))


async def pay_duels(registry):
    database, guild = registry.context.database, registry.context.guild_settings.today(GUILD)
    for timer in await database.read(timers.due, database.shards, [END_JOB], GUILD, NOW):
        await database.write(ending.end, guild, timer)
        await database.write(timers.finish, timer, None)


async def finish(location):
    """At each table, all press Deal if they can, and then stand. Gives what came of it."""
    async with open_database(location, owner=True) as database:
        registry, ended = await resumed(database), {}
        for table in registry.tables():
            round_id, players = table.view().round_id, table.view().players
            for player in () if table.in_play else players:
                if not player.ready:
                    member = Member(player.user_id, player.name)
                    await table.do(member, betting.ready, round_id, player.user_id)
            await stand_out(table, Member(players[0].user_id, players[0].name))
            record = (await database.read(rounds.find, GUILD, round_id)).record
            ended[str(table.channel_id)] = {key: record[key] for key in ("cards", "net")}
        await pay_duels(registry)
        if tournament := await database.read(stored.current, GUILD):
            await Tournaments(registry).finish(GUILD, tournament.number)
        await registry.context.tasks.stop()
        assert await database.read(faults, held_by) == []
        rich = await database.read(lambda c: list(balances.richest_first(c, GUILD)))
        return {"rounds": ended, "cents": {wallet.name: wallet.balance for wallet in rich}}
