"""What a table asks the database to commit."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from bot.store.chips import ledger
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import Guild
from bot.store.play import rounds, tallies


@dataclass(frozen=True, slots=True, repr=False)
class Change:
    """Everything that one click or timeout changes. No snapshot means that the table closed."""

    guild: Guild
    channel_id: int
    snapshot: str | None
    void_record: str | None = None
    member: Member | None = None
    betting: bool = False  # that member is taking a seat or keeping one
    movements: tuple[ledger.Movement, ...] = ()
    results: tuple[tallies.Result, ...] = ()
    expected_gains: Mapping[int, int] = field(default_factory=dict)  # of the bets that it deals
    ended: rounds.EndedRound | None = None
    shown: Collection[int] = ()  # the members whose wallets the table wants back
    tournament: int = 0  # the number of the one whose chips these are
    dealt: bool = False  # it deals a round

    def concerned(self) -> list[int]:
        """Every member whose rows it reads or writes."""
        asking = [self.member.user_id] if self.member else []
        moving = (movement.user_id for movement in self.movements)
        return [*asking, *self.shown, *self.expected_gains, *moving]
