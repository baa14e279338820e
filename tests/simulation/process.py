"""One life of the bot, from its start to its crash: the real parts, with no Discord."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from types import SimpleNamespace
from unittest.mock import patch

from blackjack import BlackjackError
from bot.core.refusals import Refusal
from bot.core.roles import Unreachable
from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.duels.service import Duels
from bot.features.import_export.service import Importer
from bot.features.roles.refusals import RoleRefusal
from bot.features.roles.service import Shop
from bot.features.roles.store import holdings
from bot.features.seating import overflow
from bot.features.tournaments.jobs import TournamentJobs
from bot.features.tournaments.service import Tournaments
from bot.jobs.feed import Feed
from bot.jobs.timers import TimerService
from bot.maintenance.shard_requests import carry_out
from bot.store.chips import ledger
from bot.store.db import postgres, sqlite
from bot.store.db.database import StoreUnavailable, open_database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.store.play import commit
from bot.tables import snapshot
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings
from tests.simulation.backend import FaultyBackend
from tests.simulation.loop import Loop
from tests.simulation.model import OPENING_CHIPS, tournament_of

_NOBODY_KNOWN = 404


def is_spoilt(change):
    return _NOBODY_KNOWN in (change.table_id, tournament_of(change.bank), *change.shown)


@dataclass
class Request:
    name: str
    in_stages: bool  # so a failure may leave the earlier ones done
    wrote: bool = False
    spoilt: bool = False


class Process:
    def __init__(self, world):
        self._world = world
        self.loop = Loop(world.clock, world.chance)
        self.loop.set_exception_handler(self._escaped)
        self.requests = {}  # by task
        self.bugs = 0  # how many of the next changes are to be spoilt
        self._stack = AsyncExitStack()
        self.loop.finish(self._start())

    def ask(self, name, work, *, in_stages=False):
        """Start a request, as an interaction would."""
        request = Request(name, in_stages)
        self.requests[self.loop.create_task(self._answer(request, work))] = request

    def stage_done(self):
        """The request under way has had what it wrote confirmed. It may yet be refused."""
        self.requests[asyncio.current_task()].wrote = False

    async def finish_deletions(self):
        while True:
            try:
                return await carry_out(self.registry)
            except StoreUnavailable:
                await asyncio.sleep(2)

    async def start_timers(self):
        settings = self.registry.context.guild_settings
        TournamentJobs(self.timers, self.tournaments, settings, self._discord).start()
        self.duels.start()
        self.timers.handle(holdings.JOB, self.shop.delivery.run, retry_seconds=30)

    def end(self):
        """Nothing more reaches the store.

        The process is let hear how its last commit went, though no player does. The store cannot
        tell the difference, and it shows exactly what the next process has to find.
        """
        self.backend.dead = True
        self.loop.settle()
        while self.backend.doubting:
            self.loop.wait(0.25)
            self.loop.settle()
        self.kill()

    def kill(self):
        if self.loop.is_closed():
            return
        self.backend.dead = self.tasks.stopping = True
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.loop.spin()
        self.loop.jobs.clear()
        self.loop.finish(self._stack.aclose())
        self.loop.close()

    async def _start(self):
        world = self._world
        with (
            patch.object(sqlite, "SqliteBackend", self._faulty(sqlite.SqliteBackend)),
            patch.object(postgres, "PostgresBackend", self._faulty(postgres.PostgresBackend)),
        ):
            opening = open_database(world.location, owner=True)
            self.database = await self._stack.enter_async_context(opening)
        self._write, self.database.write_together = self.database.write_together, self._watched
        self.tasks = Tasks()
        defaults = GuildSettings(starting_chips=OPENING_CHIPS)
        servers = GuildSettingsCache(self.database, defaults, world.clock.now)
        self.feed = Feed(self.database, self.tasks, plugins.consumers())
        self.registry = TableRegistry(
            self.database,
            self.tasks,
            servers,
            TableSettings(),
            world.confirmed,
            self.feed.wake,
            banks=plugins.bank,
        )
        self.importer = Importer(self.registry)
        overflow._seating.clear()  # a crash takes its locks with it
        self.tournaments = Tournaments(self.registry)
        self.timers = TimerService(self.database, self.tasks, world.clock.now, self.loop.time)
        posts = world.posts
        self._discord = SimpleNamespace(client=posts, rate_limiter=posts, message=posts.message)
        self.duels = Duels(self.registry, self.timers, self._discord)
        self.shop = Shop(self.registry, world.shopping.roles)
        await servers.load()
        _, voided = await self.registry.restore()
        assert not voided, "a restart voided a table"
        self.tasks.spawn(self.feed.catch_up())

    def _faulty(self, kind):
        def make(*arguments, **options):
            real = kind(*arguments, **options)
            self.backend = FaultyBackend(real, self._world.observer, self._world.note)
            return self.backend

        return make

    async def _watched(self, work, item):
        world, request = self._world, self.requests.get(asyncio.current_task())
        if isinstance(item, commit.Change) and not (request is None and self._ending(item)):
            # Only a clock changes a table unasked. After an outage it first stores it unchanged.
            if request is None and not self._unchanged(item):
                world.timing_out(item.table_id)
            if self.bugs:
                self.bugs -= 1
                item = self._spoilt(item, request)
        result = await self._write(work, item)
        if request:
            request.wrote = True
        return result

    def _ending(self, change):
        """Whether this closes a table of a tournament that is over, which no clock has to allow."""
        contest = self._world.referee.contests.get((change.guild.id, tournament_of(change.bank)))
        return contest and contest.stopped and change.snapshot is None

    def _unchanged(self, change):
        stored = snapshot.dump(self.registry.at(change.table_id)._table)
        return change.snapshot == stored and not change.movements

    def _spoilt(self, change, request):
        """One bug shows while the group is worked out, and the other when it is half written."""
        if request is None:
            self._world.excused_errors += 1
        else:
            request.spoilt = True
        if change.bank:
            no_entry = ledger.stake(_NOBODY_KNOWN, 1)
            return replace(
                change, bank=f"tournament:{_NOBODY_KNOWN}", member=None, movements=(no_entry,)
            )
        if change.member and self._world.chance.random() < 0.5:
            never_held = ledger.stake(change.member.user_id, -1)
            return replace(change, table_id=_NOBODY_KNOWN, movements=(never_held,))
        return replace(change, shown={*change.shown, _NOBODY_KNOWN})

    async def _answer(self, request, work):
        world = self._world
        try:
            try:
                await work()
            except (Refusal, RoleRefusal, BlackjackError, StoreUnavailable, Unreachable) as error:
                why = error.why.name if isinstance(error, Refusal) else type(error).__name__
                world.note(f"refused: {why}", request.name)
                if not (request.in_stages or self.backend.dead):
                    assert not request.wrote, f"{request.name} was refused, and took effect"
            except LookupError:
                if not request.spoilt:
                    raise
                world.note("bug")
            else:
                assert not request.spoilt, "a change with a bug was confirmed"
                world.note(request.name)
        except Exception as error:
            world.failures.append(error)
        finally:
            del self.requests[asyncio.current_task()]

    def _escaped(self, _loop, context):
        self._world.failures.append(context.get("exception") or AssertionError(context["message"]))
