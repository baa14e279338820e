"""The feed of finished rounds: hands each to every consumer once, off the click's path.

A consumer gets a guild's rounds in the order that they ended, starting from the oldest stored. Its
cursor commits with its own writes, so a kill neither skips a round nor counts it twice.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

import structlog

from bot.core.tasks import Tasks
from bot.store.db.database import Connection, Database, StoreUnavailable
from bot.store.play import cursors
from bot.store.play.cursors import Finished

log = structlog.get_logger()
_T = TypeVar("_T")

_AT_ONCE = 100
_RETRY_SECONDS = 30
_GATHER_SECONDS = 0.25  # while rounds keep ending, a few large batches cost less than many small
_REST, _LONGEST_REST_SECONDS = 3, 0.02  # after a round: this many times what studying it took


@dataclass(frozen=True, slots=True)
class Consumer(Generic[_T]):
    """What a feature learns from finished rounds."""

    # Runs in a thread. A round is passed over if this gives None or raises.
    study: Callable[[Finished], _T | None]
    # Stores what was learnt. Take the players from these rounds: one may just have been deleted.
    file: Callable[[Connection, Sequence[tuple[Finished, _T]]], object]


class Feed:
    """Keeps every consumer up to date with the rounds of this process's guilds."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        consumers: Mapping[str, Consumer[Any]],
        at_work: Callable[[], int] = lambda: 0,
    ) -> None:
        """``at_work`` gives how many clicks are in progress."""
        self._database = database
        self._tasks = tasks
        self._consumers = consumers
        self._at_work = at_work
        self._listeners: dict[str, Callable[[Any], None]] = {}
        self._behind: dict[str, dict[int, None]] = {}  # each busy consumer's queue of guilds
        self._studying = asyncio.Lock()  # in turn, so one can reuse what another has worked out

    def listen(self, name: str, listener: Callable[[Any], None]) -> None:
        """Have what a consumer's ``file`` returns given to this, once it is committed."""
        self._listeners[name] = listener

    async def catch_up(self) -> None:
        """At a start: find the rounds that were left unread."""
        database = self._database
        try:
            for name in self._consumers:
                self._queue(name, await database.read(cursors.guilds_behind, name, database.shards))
        except StoreUnavailable:
            self._tasks.later(_RETRY_SECONDS, self.catch_up)

    def wake(self, guild_id: int) -> None:
        """Say that one of this guild's rounds has been committed."""
        for name in self._consumers:
            self._queue(name, [guild_id])

    def _queue(self, name: str, guild_ids: Iterable[int]) -> None:
        if name not in self._behind:
            self._tasks.spawn(self._drain(name))
        self._behind.setdefault(name, {}).update(dict.fromkeys(guild_ids))

    async def _drain(self, name: str) -> None:
        behind = self._behind[name]
        while behind and not self._tasks.stopping:
            guild_ids = list(islice(behind, _AT_ONCE))
            for guild_id in guild_ids:
                del behind[guild_id]
            try:
                unfinished = await self._hand_over(name, guild_ids)
            except Exception as error:
                self._queue(name, guild_ids)
                self._tasks.later(_RETRY_SECONDS, partial(self._drain, name))
                if isinstance(error, StoreUnavailable):
                    return
                raise
            self._queue(name, unfinished)
            if not unfinished and 0 < len(behind) < _AT_ONCE:
                await asyncio.sleep(_GATHER_SECONDS)
        del self._behind[name]

    async def _hand_over(self, name: str, guild_ids: list[int]) -> list[int]:
        """Give a consumer one batch. Returns the guilds that may have more, in their next order."""
        consumer = self._consumers[name]

        def commit(connection: Connection) -> object:
            kept = cursors.advance(connection, name, batch)
            return consumer.file(connection, [(e, learnt[e.id]) for e in kept if e.id in learnt])

        if batch := await self._database.read(cursors.unread, name, guild_ids, _AT_ONCE):
            async with self._studying:
                learnt = await asyncio.to_thread(self._study, consumer, batch)
            filed = await self._database.write(commit)
            if listener := self._listeners.get(name):
                listener(filed)
        if len(batch) < _AT_ONCE:
            return []
        last = guild_ids.index(batch[-1].guild_id)
        return [*guild_ids[last + 1 :], guild_ids[last]]  # so one long history holds up no other

    def _study(self, consumer: Consumer[_T], batch: Sequence[Finished]) -> dict[int, _T]:
        learnt = {}
        for finished in batch:
            began = time.perf_counter()
            try:
                if (found := consumer.study(finished)) is not None:
                    learnt[finished.id] = found
            except Exception:  # one damaged record must not hold up the rest for ever
                log.exception("A round could not be read", round=finished.round_id)
            if self._at_work():  # or a commit would wait for this thread after each statement
                time.sleep(min(_REST * (time.perf_counter() - began), _LONGEST_REST_SECONDS))
        return learnt
