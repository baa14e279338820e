"""An import's rows, from its preview to its undoing.

The rows are stored first and change no balance. One small commit then decides the import, and the
rows are worked through in batches. A batch marks its own rows, so an interrupted import is finished
at the next start: it happens whole, without one long transaction that would stall every table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from bot.core.refusals import Refusal, Why
from bot.features.import_export.store import balances
from bot.features.import_export.store.undoing import after_undo
from bot.features.leaderboard.store import presence
from bot.store.chips import adjustments, ledger
from bot.store.db import batches, rows
from bot.store.db.schema import import_rows, imports
from bot.store.db.shards import Shards
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild

BATCH = 500
_STAGE = batches.inserting(import_rows, "import_id", "guild_id", "user_id", "name", "cents")
_NOTE_BEFORE = batches.updating(import_rows, "before")


class Status(StrEnum):
    """The stage that an import is at. The values are a stored format."""

    STAGING = "staging"
    PREVIEWED = "previewed"
    APPLYING = "applying"
    APPLIED = "applied"
    UNDOING = "undoing"
    DISCARDED = "discarded"


@dataclass(frozen=True, slots=True)
class Job:
    """One import."""

    id: int
    guild_id: int
    status: Status
    size: int


def begin(connection: Connection, guild_id: int) -> int:
    """Start an import, and give its id. Any other preview in the guild is discarded."""
    stored.refuse_with_cashier(connection, guild_id)
    stored.register(connection, guild_id)
    _discard(connection, guild_id, Status.STAGING, Status.PREVIEWED)
    made = insert(imports).values(guild_id=guild_id, status=Status.STAGING, size=0, cursor=0)
    return int(connection.execute(made.returning(imports.c.id)).scalar_one())


def stage(
    connection: Connection, guild_id: int, job_id: int, batch: Sequence[tuple[int, str, int]]
) -> tuple[set[int], int]:
    """Store a batch of rows, but for members who deleted their data.

    Returns those members, and how many of the others have a wallet already.
    """
    gone = balances.deleted(connection, guild_id, [user for user, _, _ in batch])
    kept = [row for row in batch if row[0] not in gone]
    _STAGE(connection, [(job_id, guild_id, *row) for row in kept])
    this = update(imports).where(imports.c.id == job_id)
    connection.execute(this.values(size=imports.c.size + len(kept)))
    return gone, len(adjustments.worths(connection, guild_id, [user for user, _, _ in kept]))


def find(connection: Connection, guild_id: int | None, *statuses: Status) -> list[Job]:
    query = select(imports).where(imports.c.status.in_(statuses)).order_by(imports.c.id)
    if guild_id is not None:
        query = query.where(imports.c.guild_id == guild_id)
    return [Job(r.id, r.guild_id, Status(r.status), r.size) for r in connection.execute(query)]


def advance(connection: Connection, guild_id: int, job_id: int, old: Status, new: Status) -> Job:
    """Move an import to its next stage.

    Refused unless the import is where the caller thinks, so a second click does nothing.
    """
    job = next((job for job in find(connection, guild_id, old) if job.id == job_id), None)
    if job is None:
        raise Refusal(Why.IMPORT_GONE)
    if new in (Status.APPLYING, Status.UNDOING):
        stored.refuse_with_cashier(connection, guild_id)
        if find(connection, guild_id, Status.APPLYING, Status.UNDOING):
            raise Refusal(Why.IMPORT_RUNNING)
        _discard(connection, guild_id, Status.APPLIED)  # only the latest can be undone
    rows.put(connection, imports, {"id": job_id}, {"status": new, "cursor": 0})
    return job


def make_final(connection: Connection, guild_id: int) -> None:
    """Rule out undoing the latest import: after a reset, that would take its chips twice."""
    _discard(connection, guild_id, Status.APPLIED)
    presence.confirm_afresh(connection, guild_id)


def drop_previews(connection: Connection, shards: Shards) -> None:
    for job in find(connection, None, Status.STAGING, Status.PREVIEWED):
        if shards.serves(job.guild_id):
            _discard(connection, job.guild_id, job.status)


def members_among(connection: Connection, job_id: int, user_ids: Sequence[int]) -> set[int]:
    listed = (import_rows.c.import_id == job_id) & import_rows.c.user_id.in_(user_ids)
    return set(connection.scalars(select(import_rows.c.user_id).where(listed)))


def work(connection: Connection, guild: Guild, job_id: int) -> int:
    """Do one batch of whatever this import needs. Returns its size: 0 when there is no more."""
    job = rows.get(connection, imports, {"id": job_id})
    if job is None or job["status"] not in (Status.APPLYING, Status.UNDOING, Status.DISCARDED):
        return 0
    status, this = Status(job["status"]), import_rows.c.import_id == job_id
    rest = select(import_rows).where(this, import_rows.c.user_id > job["cursor"])
    batch = connection.execute(rest.order_by(import_rows.c.user_id).limit(BATCH)).all()
    if not batch:
        if status is Status.APPLYING:
            # The cursor is a member's id, which must not outlast the deletion of their data.
            rows.put(connection, imports, {"id": job_id}, {"status": Status.APPLIED, "cursor": 0})
            presence.confirm_soon(connection, guild.id, guild.now)
        else:
            connection.execute(delete(imports).where(imports.c.id == job_id))
        return 0
    if status is Status.APPLYING:
        _apply(connection, guild, job_id, batch)
    else:
        if status is Status.UNDOING:
            _undo(connection, guild, batch)
        connection.execute(
            delete(import_rows).where(this, import_rows.c.user_id <= batch[-1].user_id)
        )
    rows.put(connection, imports, {"id": job_id}, {"cursor": batch[-1].user_id})
    return len(batch)


def _apply(connection: Connection, guild: Guild, job_id: int, batch: Sequence[Any]) -> None:
    before = adjustments.worths(connection, guild.id, [row.user_id for row in batch])
    new = {row.user_id: row.name for row in batch if row.user_id not in before}
    strangers = balances.open_empty(connection, guild, new)
    targets = {row.user_id: row.cents for row in batch}
    adjustments.set_many(connection, guild, targets, ledger.Reason.IMPORT)
    had = [(job_id, user, before.get(user, 0)) for user in targets if user not in strangers]
    _NOTE_BEFORE(connection, had)


def _undo(connection: Connection, guild: Guild, batch: Sequence[Any]) -> None:
    now = adjustments.worths(connection, guild.id, [row.user_id for row in batch])
    strangers = [row.user_id for row in batch if row.before is None and row.user_id in now]
    unused = balances.never_used(connection, guild.id, strangers)
    targets = {
        row.user_id: after_undo(guild, now[row.user_id], row.cents, row.before)
        for row in batch
        if row.user_id in now
    }
    adjustments.set_many(
        connection, guild, targets | dict.fromkeys(unused, 0), ledger.Reason.IMPORT
    )
    balances.close_empty(connection, guild.id, unused)


def _discard(connection: Connection, guild_id: int, *statuses: Status) -> None:
    these = (imports.c.guild_id == guild_id) & imports.c.status.in_(statuses)
    connection.execute(update(imports).where(these).values(status=Status.DISCARDED, cursor=0))
