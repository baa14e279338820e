"""Whose a database table's rows are, and what a member's deletion does to them.

Each table in the schema declares this in its ``info``. /mydata's export and deletion, and the
deletion of a guild that has removed the bot, are worked out from the declarations.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from sqlalchemy import MetaData, Table


class Owner(Enum):
    """Whom a table's rows are about."""

    MEMBER = auto()  # about one person or a few. With a guild_id, they go with that guild too
    GUILD = auto()  # about no person
    BOT = auto()  # about no person and no guild


class OnDeletion(Enum):
    """What a member's deletion does to their rows."""

    DELETE = auto()
    ANONYMISE = auto()  # others rely on the row, so only the member is taken out of it
    KEEP = auto()  # it enforces a limit, bar, break or cooldown, which deleting must not lift


@dataclass(frozen=True)
class Ownership:
    """One table's declaration."""

    owner: Owner
    on_deletion: OnDeletion = OnDeletion.KEEP
    member_columns: tuple[str, ...] = ()  # those that hold a member's id
    cleared: Mapping[str, Any] = field(default_factory=dict)  # what else anonymising overwrites


def members(
    on_deletion: OnDeletion, columns: tuple[str, ...] = ("user_id",), **cleared: Any
) -> dict[str, Ownership]:
    """The ``info`` of a table whose rows are members'."""
    return {"ownership": Ownership(Owner.MEMBER, on_deletion, columns, cleared)}


GUILDS = {"ownership": Ownership(Owner.GUILD)}
BOTS = {"ownership": Ownership(Owner.BOT)}


def ownership_of(table: Table) -> Ownership:
    if "ownership" not in table.info:
        raise LookupError(f"The table {table.name} does not declare whose its rows are.")
    declared: Ownership = table.info["ownership"]
    return declared


def owned_by(metadata: MetaData, *owners: Owner) -> list[Table]:
    """These owners' tables, each before those that it refers to, which is the order to delete."""
    return [t for t in reversed(metadata.sorted_tables) if ownership_of(t).owner in owners]
