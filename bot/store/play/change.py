"""What a table asks the database to commit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy import Connection

from bot.store.chips import ledger
from bot.store.chips.wallets import Member, Wallet
from bot.store.guilds.settings import Guild
from bot.store.play import rounds, tallies


@dataclass(frozen=True, slots=True, repr=False)
class Change:
    """Everything that one click or timeout changes. No snapshot means that the table closed."""

    guild: Guild
    table_id: int
    snapshot: str | None
    void_record: str | None = None
    member: Member | None = None
    betting: bool = False  # that member is taking a seat or keeping one
    movements: tuple[ledger.Movement, ...] = ()
    results: tuple[tallies.Result, ...] = ()
    expected_gains: Mapping[int, int] = field(default_factory=dict)  # of the bets that it deals
    ended: rounds.EndedRound | None = None
    shown: Collection[int] = ()  # the members whose wallets the table wants back
    dealt: int = 0  # 1 if it deals a round, and -1 if it voids one
    shown_in: int | None = None  # the channel of a table that everyone there sees
    bank: str = ""
    batch: "NewBatch | None" = None  # that bank's, if it is not the guild's wallets

    def concerned(self) -> list[int]:
        """Every member whose rows it reads or writes."""
        asking = [self.member.user_id] if self.member else []
        moving = (movement.user_id for movement in self.movements)
        return [*asking, *self.shown, *self.expected_gains, *moving]


class Batch(Protocol):
    """One kind of bank's part of a commit: read at once, changed in memory, and written at once."""

    def check(self, change: Change) -> None:
        """Raise if a change is refused. It changes nothing, so there is no undoing."""

    def apply(self, change: Change) -> None: ...

    def write(self) -> None: ...

    def season(self, guild: Guild) -> int | None:
        """The season that its rounds count toward, or None if they add to no statistic."""

    def wallets(self, change: Change) -> dict[int, Wallet]:
        """The wallets that a change's table shows, once the batch is written."""


NewBatch = Callable[[Connection, Sequence[Change]], Batch]
