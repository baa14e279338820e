"""Pings those who asked for it, when a public table has waited a few seconds for their move."""

import asyncio
import math
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import structlog

from blackjack.round import Phase
from bot.features.preferences import screens
from bot.features.preferences.messages import PingMessage, PingMessages
from bot.features.preferences.waits import GAP_SECONDS, Schedule, Wait, waits_of
from bot.store.db.database import StoreUnavailable
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.view import TableView
from bot.ui import audience
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, describe, may_pass
from bot.ui.publishing.publishers import Publishers

log = structlog.get_logger()

# Nothing reports a move whose edit has failed, so a table with a ping up is looked at this often.
# The demo holds a click for any timer due within five seconds, so it must be longer than that.
CHECK_SECONDS = 6
REFUSED_SECONDS = 600  # with no pings at a table, after Discord has refused one


@dataclass(slots=True)
class _TablePings:
    schedule: Schedule = field(default_factory=Schedule)
    posted: dict[PingMessage, set[Wait]] = field(default_factory=dict)
    posting: bool = False
    timer: asyncio.TimerHandle | None = None


class Pings:
    """Follows the public tables. One message names everyone who is due, until all have moved."""

    def __init__(
        self, registry: TableRegistry, publishers: Publishers, messages: PingMessages
    ) -> None:
        self._registry = registry
        self._publishers = publishers
        self._messages = messages
        self._tasks = registry.context.tasks
        self._preferences = registry.context.guild_settings.preferences
        self._tables: WeakKeyDictionary[LiveTable, _TablePings] = WeakKeyDictionary()

    def follow(self, guild_id: int) -> None:
        """Time the rounds that are already in play, since a member has just asked for pings."""
        for table in self._registry.tables(guild_id):
            if table.in_play and not table.private_to and table not in self._tables:
                self.shown(table, table.view())

    def shown(self, table: LiveTable, view: TableView) -> None:
        """Note what a table's message has come to show."""
        if table not in self._tables and not any(
            self._wants(table, member.user_id) for member in view.members
        ):
            return
        try:
            pings = self._tables.setdefault(table, _TablePings())
            pings.schedule.start(view, time.monotonic())
            self._update(table, pings)
        except Exception:  # the caller is the table's publisher, which must go on
            log.exception("A table's pings failed", channel=table.channel_id)

    def _wants(self, table: LiveTable, user_id: int) -> bool:
        return self._preferences.of(table.guild_id, user_id).ping

    def _update(self, table: LiveTable, pings: _TablePings) -> None:
        """Delete the pings that have been answered, post one if it is due, and set the timer."""
        current, now = waits_of(table.view()), time.monotonic()
        for message, waits in list(pings.posted.items()):
            if waits.isdisjoint(current):
                del pings.posted[message]
                self._tasks.spawn(self._messages.delete(message))
        pings.schedule.keep(current)
        if pings.schedule.is_due(now) and not (pings.posting or self._tasks.stopping):
            if self._link(table):
                pings.posting = True
                self._tasks.spawn(self._post(table, pings, pings.schedule.take(now)))
            else:
                pings.schedule.pause(now + GAP_SECONDS)
        if pings.timer:
            pings.timer.cancel()
        seconds = min(
            math.inf if pings.posting else pings.schedule.next_at - now,
            CHECK_SECONDS if pings.posted else math.inf,
        )
        look = partial(self._look_again, table, pings)
        pings.timer = self._tasks.later(seconds, look) if seconds < math.inf else None

    async def _look_again(self, table: LiveTable, pings: _TablePings) -> None:
        self._update(table, pings)

    def _link(self, table: LiveTable) -> str | None:
        """The table's address, if it has a message whose clicks can reach us."""
        publisher = self._publishers.at(table.id)
        heard = self._publishers.context.hears(table.guild_id)
        return publisher.message.url if publisher and heard else None

    async def _post(self, table: LiveTable, pings: _TablePings, due: set[Wait]) -> None:
        def still_waiting() -> dict[int, Wait]:
            view = table.view()
            whose = ((view.members[w.turn.seat].user_id, w) for w in sorted(due & waits_of(view)))
            return {user_id: wait for user_id, wait in whose if self._wants(table, user_id)}

        def compose() -> dict[str, Any] | None:
            waiting, link = still_waiting(), self._link(table)
            due.intersection_update(waiting.values())
            if not (waiting and link):
                return None
            pings.schedule.pinged(due, time.monotonic())
            insurance = any(wait.turn.phase is Phase.INSURANCE for wait in due)
            settings = self._registry.context.guild_settings.of(table.guild_id)
            with audience.posting(settings, table.language):
                return screens.ping(list(waiting), link, insurance=insurance)

        try:
            if still_waiting() and (
                message := await self._messages.post(table.guild_id, table.channel_id, compose)
            ):
                pings.posted[message] = due
        except StoreUnavailable as error:
            log.warning("A ping was not sent", channel=table.channel_id, error=str(error))
        except DISCORD_ERRORS as error:
            log.warning("A ping was not sent", channel=table.channel_id, error=describe(error))
            if not may_pass(error):
                pings.schedule.pause(time.monotonic() + REFUSED_SECONDS)
        finally:
            pings.posting = False
            self._update(table, pings)
