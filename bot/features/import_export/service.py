"""Previews, applies and undoes an import, a batch at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import nlargest
from itertools import islice

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.import_export.readers import scales
from bot.features.import_export.readers.entries import Entry, Parsed
from bot.features.import_export.readers.limits import MOST_LISTED
from bot.features.import_export.store import imports, undoing
from bot.features.import_export.store.imports import BATCH, Job, Status
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.guilds import admin_log, stored
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.draft import Draft
from bot.tables.registry import TableRegistry

Progress = Callable[[int, int], Awaitable[None]]  # so many rows, of so many
_RETRY_SECONDS = 5
_LARGEST = 5
_BETS = 10  # a balance is playable from so many minimum bets to so many maximum bets


@dataclass(slots=True)
class Preview:
    """What an import would do, shown before anyone confirms it."""

    job_id: int
    parsed: Parsed
    cap: int  # cents
    better_scale: Fraction | None
    deleted: int = 0  # rows left out, of members who deleted their data
    existing: int = 0
    total: int = 0
    largest: list[tuple[int, Entry]] = field(default_factory=list)
    clamped_count: int = 0  # of balances below zero or over the cap
    clamped: list[tuple[int, Entry]] = field(default_factory=list)  # the first of them
    earlier: Job | None = None  # the import that could no longer be undone

    @property
    def size(self) -> int:
        return len(self.parsed.entries) - self.deleted

    def cents(self, entry: Entry) -> int:
        """The balance that an entry becomes."""
        return min(max(entry.cents, 0), self.cap)

    def count(self, rows: list[tuple[int, Entry]]) -> None:
        amounts = [self.cents(entry) for _, entry in rows]
        outside = [row for row, cents in zip(rows, amounts, strict=True) if cents != row[1].cents]
        self.total += sum(amounts)
        self.largest = nlargest(_LARGEST, self.largest + rows, key=lambda row: row[1].cents)
        self.clamped_count += len(outside)
        self.clamped += outside[: MOST_LISTED - len(self.clamped)]


class Unfinished(Exception):
    """The database failed after an import or its undoing was decided. A start finishes it."""


async def quietly(_done: int, _size: int) -> None:
    """No progress to show."""


class Importer:
    """Takes an import from its preview to its end, keeping the open tables in step."""

    def __init__(self, registry: TableRegistry, *, waits: bool = True) -> None:
        """Unless it ``waits`` for a database that fails part way, it raises Unfinished."""
        self._waits = waits
        self._registry = registry
        self._context = registry.context
        self._database = registry.context.database
        # However many guilds import at once, a click's commit waits behind one batch.
        self._one_batch = asyncio.Lock()

    async def preview(self, guild_id: int, parsed: Parsed, progress: Progress) -> Preview:
        job_id = await self._database.write(imports.begin, guild_id)
        await self.finish(guild_id, Status.DISCARDED)
        settings = self._context.guild_settings.of(guild_id)
        table = self._context.settings.under(settings, channel_id=0)  # and not any channel's own
        low, high = (min(_BETS * n, settings.wallet_cap) for n in (table.min_bet, table.max_bet))
        better = scales.suggest(parsed.middle, parsed.scale, low, high)
        found = Preview(job_id, parsed, settings.wallet_cap * CHIP, better)
        entries, done = parsed.entries.items(), 0
        while batch := list(islice(entries, BATCH)):
            listed = [(user, entry.name, found.cents(entry)) for user, entry in batch]
            async with self._one_batch:
                gone, existing = await self._database.write(imports.stage, guild_id, job_id, listed)
            found.deleted += len(gone)
            found.existing += existing
            found.count([row for row in batch if row[0] not in gone])
            await progress(done := done + len(batch), len(parsed.entries))
        undoable = await self._database.read(
            imports.find, guild_id, Status.APPLYING, Status.APPLIED
        )
        found.earlier = undoable[-1] if undoable else None
        await self._database.write(
            imports.advance, guild_id, job_id, Status.STAGING, Status.PREVIEWED
        )
        return found

    async def apply(self, guild_id: int, job_id: int, admin_id: int, progress: Progress) -> Job:
        return await self._decide(guild_id, job_id, admin_id, Status.APPLYING, progress)

    async def undo(self, guild_id: int, job_id: int, admin_id: int, progress: Progress) -> Job:
        return await self._decide(guild_id, job_id, admin_id, Status.UNDOING, progress)

    async def discard(self, guild_id: int, job_id: int) -> None:
        """Drop a preview's rows, unless it has been dealt with."""
        with suppress(Refusal):
            await self._database.write(
                imports.advance, guild_id, job_id, Status.PREVIEWED, Status.DISCARDED
            )
        await self._tidy(guild_id)

    async def latest(self, guild_id: int) -> Job:
        await self._database.read(stored.refuse_with_cashier, guild_id)
        if not (applied := await self._database.read(imports.find, guild_id, Status.APPLIED)):
            raise Refusal(Why.NO_IMPORT)
        return applied[-1]

    async def changes(self, job: Job) -> undoing.Changes:
        """What undoing this import would do to the balances that have changed since."""
        guild = self._context.guild_settings.today(job.guild_id)
        return await self._database.read(undoing.changed_since, guild, job.id)

    async def resume(self) -> None:
        """At a start: finish what was decided, and drop old previews."""
        with suppress(StoreUnavailable):
            await self._database.write(imports.drop_previews, self._database.shards)
        await self._finish_decided(None, Status.APPLYING, Status.UNDOING)
        await self._tidy(None)

    async def finish(
        self, guild_id: int | None, *statuses: Status, progress: Progress = quietly
    ) -> None:
        for job in await self._database.read(imports.find, guild_id, *statuses):
            if not self._database.shards.serves(job.guild_id):
                continue
            guild, done = self._context.guild_settings.today(job.guild_id), 0
            while True:
                async with self._one_batch:
                    if not (count := await self._database.write(imports.work, guild, job.id)):
                        break
                self._registry.chips_moved(job.guild_id, None)
                await progress(done := done + count, job.size)

    async def _finish_decided(
        self, guild_id: int | None, *statuses: Status, progress: Progress = quietly
    ) -> None:
        """Finish what has been decided. It cannot be refused any more, so it outlasts a failure."""
        while True:
            try:
                return await self.finish(guild_id, *statuses, progress=progress)
            except StoreUnavailable as error:
                if not self._waits:
                    raise Unfinished(error) from error
            await asyncio.sleep(_RETRY_SECONDS)

    async def _tidy(self, guild_id: int | None) -> None:
        with suppress(StoreUnavailable):  # the next import or the next start will do it
            await self.finish(guild_id, Status.DISCARDED)

    async def _decide(
        self, guild_id: int, job_id: int, admin_id: int, new: Status, progress: Progress
    ) -> Job:
        """Commit to applying or undoing an import, and then work through its rows."""
        old = Status.PREVIEWED if new is Status.APPLYING else Status.APPLIED
        guild = self._context.guild_settings.today(guild_id)
        tables = self._registry.tables(guild_id)
        seated = [player.user_id for table in tables for player in table.view().players]
        listed = await self._database.read(imports.members_among, job_id, seated)

        def return_bets(draft: Draft) -> None:
            for user_id in listed:
                betting.return_bet(draft, user_id)

        def decide(connection: Connection) -> Job:
            job = imports.advance(connection, guild_id, job_id, old, new)
            admin_log.note(connection, guild, admin_id, new, size=job.size)
            return job

        job = await change_in_bulk(self._context, lambda: tables, return_bets, decide)
        await self._finish_decided(guild_id, new, progress=progress)
        await self._tidy(guild_id)
        return job
