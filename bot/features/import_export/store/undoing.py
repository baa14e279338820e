"""What undoing an import does to each balance, for the undo itself and for its confirmation."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from blackjack.money import CHIP
from bot.features.import_export.readers.limits import MOST_LISTED
from bot.store.db.schema import import_rows, wallets
from bot.store.guilds.settings import Guild


class Change(NamedTuple):
    """A balance that is no longer what the import set. In cents."""

    user_id: int
    name: str
    imported: int
    now: int
    after: int  # the undo


class Changes(NamedTuple):
    """How many balances have changed since an import, and those that have changed most."""

    number: int
    listed: list[Change]

    @property
    def emptied(self) -> set[int]:
        """Those listed whom the undo would take from some chips to none."""
        return {change.user_id for change in self.listed if change.now and not change.after}


def after_undo(guild: Guild, now: int, imported: int, before: int | None) -> int:
    """Take back the difference that the import made, so that play since then still counts."""
    return max(0, now - imported + (_start(guild) if before is None else before))


def changed_since(connection: Connection, guild: Guild, job_id: int) -> Changes:
    """Those who would be left with nothing come first."""
    row, now = import_rows.c, wallets.c.balance - wallets.c.owed
    theirs = (wallets.c.guild_id == row.guild_id) & (wallets.c.user_id == row.user_id)
    changed = (
        select(row.user_id, row.name, row.cents, now, row.before)
        .join_from(import_rows, wallets, theirs)
        .where(row.import_id == job_id, now != row.cents)
    )
    number = connection.execute(select(func.count()).select_from(changed.subquery())).scalar_one()
    keeps_some = now - row.cents + func.coalesce(row.before, _start(guild)) > 0
    ordered = changed.order_by(keeps_some, func.abs(now - row.cents).desc(), row.user_id)
    listed = [
        Change(user_id, name, imported, worth, after_undo(guild, worth, imported, before))
        for user_id, name, imported, worth, before in connection.execute(ordered.limit(MOST_LISTED))
    ]
    return Changes(number, listed)


def _start(guild: Guild) -> int:
    return guild.settings.opening_chips * CHIP
