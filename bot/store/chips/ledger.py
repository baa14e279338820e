"""The only code that moves chips, with ``stacks`` for those of tournaments and duels.

A movement is one row: what each of a member's accounts gains, summing to zero. Rows are only
appended; deleting a person's data takes their id off theirs, and pruning folds old ones into one.
The wallets and stakes tables are running totals, updated here with the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, delete, func, insert, literal, select, update

from bot.store.db import batches, rows
from bot.store.db.schema import ledger, stakes, wallets
from bot.store.guilds.settings import Guild

ACCOUNTS = ("wallet", "stake", "house", "grants", "gifts")
STACK_ACCOUNTS = ("stack", "stack_stake", "stack_house")  # see ``stacks``
_EVERY_ACCOUNT = (*ACCOUNTS, *STACK_ACCOUNTS)
NOBODY = 0  # takes a deleted person's place


class Reason(StrEnum):
    """Why chips moved. The values are a stored format."""

    OPENING = "opening"
    STAKE = "stake"
    RETURN = "return"
    SETTLEMENT = "settlement"
    DAILY = "daily"
    RESCUE = "rescue"
    CHALLENGE = "challenge"
    GIFT = "gift"
    SEASON = "season"
    ADMIN = "admin"
    IMPORT = "import"
    FORFEIT = "forfeit"
    CLOSING = "closing"  # of a stack
    FEE = "fee"  # for a tournament
    FEE_RETURN = "fee_return"
    PRIZE = "prize"
    DUEL = "duel"  # a stake in one, or what comes back of it
    PURCHASE = "purchase"  # in the shop
    REFUND = "refund"
    CASHIER = "cashier"  # bought or sold for another bot's coins
    CARRIED = "carried"  # the sum of older rows, which have been pruned


@dataclass(frozen=True, slots=True)
class Movement:
    """What each account gains, in cents."""

    user_id: int
    reason: Reason
    wallet: int = 0
    stake: int = 0
    house: int = 0
    grants: int = 0
    gifts: int = 0
    round_id: str | None = None

    def __post_init__(self) -> None:
        total = self.wallet + self.stake + self.house + self.grants + self.gifts
        if total != 0 or type(total) is not int:
            raise ValueError(f"not a balanced movement of whole cents: {self}")


def grant(user_id: int, cents: int, reason: Reason) -> Movement:
    return Movement(user_id, reason, wallet=cents, grants=-cents)


def gift(giver_id: int, receiver_id: int, cents: int) -> tuple[Movement, Movement]:
    """The two movements of a gift.

    Through an account in between, so that each member's entries balance by themselves.
    """
    return (
        Movement(giver_id, Reason.GIFT, wallet=-cents, gifts=cents),
        Movement(receiver_id, Reason.GIFT, wallet=cents, gifts=-cents),
    )


def stake(user_id: int, cents: int) -> Movement:
    """Put chips on a table or, with a negative amount, take them back."""
    reason = Reason.STAKE if cents > 0 else Reason.RETURN
    return Movement(user_id, reason, wallet=-cents, stake=cents)


def settle(user_id: int, staked: int, net: int, round_id: str) -> Movement:
    return Movement(
        user_id,
        Reason.SETTLEMENT,
        wallet=staked + net,
        stake=-staked,
        house=-net,
        round_id=round_id,
    )


class TooFewChips(Exception):
    """A wallet cannot cover a stake."""

    def __init__(self, needed: int, free: int) -> None:
        super().__init__(f"needs {needed} cents and has {free}")
        self.needed = needed
        self.free = free


class StakesHeld(Exception):
    """Chips reached a table that the caller had not cleared. It should clear it and try again."""


_APPEND = batches.inserting(
    ledger, "guild_id", "user_id", *ACCOUNTS, "reason", "channel_id", "round_id", "at"
)
_APPEND_CARRIED = batches.inserting(ledger, "guild_id", "user_id", *_EVERY_ACCOUNT, "reason", "at")
_MOVE_WALLETS = batches.updating(wallets, "free", "balance", adding=True)
_STAKE = ("guild_id", "channel_id", "user_id", "amount")
_RAISE_STAKES = batches.upserting(stakes, *_STAKE, adding=["amount"])
_END_STAKES = batches.deleting(stakes, *_STAKE)
_MOVE_STAKES = batches.updating(stakes, "amount", adding=True)


class Posting:
    """Movements gathered, to be written in a few statements however many there are."""

    def __init__(self) -> None:
        self._rows: list[tuple[Any, ...]] = []
        self._wallets: dict[tuple[int, int], tuple[int, int]] = {}
        self._stakes: Counter[tuple[int, int | None, int]] = Counter()

    def add(self, guild: Guild, m: Movement, channel_id: int | None = None) -> None:
        amounts = (m.wallet, m.stake, m.house, m.grants, m.gifts)
        if any(amounts):
            member = (guild.id, m.user_id)
            self._rows.append((*member, *amounts, m.reason, channel_id, m.round_id, int(guild.now)))
            free, balance = self._wallets.get(member, (0, 0))
            self._wallets[member] = (free + m.wallet, balance + m.wallet + m.stake)
            self._stakes[guild.id, channel_id, m.user_id] += m.stake

    def write(self, connection: Connection) -> None:
        moved = [(*member, *gains) for member, gains in self._wallets.items()]
        if _MOVE_WALLETS(connection, moved) != len(moved):
            raise LookupError("chips were moved for a member who has no wallet")
        _RAISE_STAKES(connection, [(*key, n) for key, n in self._stakes.items() if n > 0])
        lowered = [(*key, cents) for key, cents in self._stakes.items() if cents < 0]
        left = len(lowered) - _END_STAKES(connection, [(*key, -n) for *key, n in lowered])
        if left and _MOVE_STAKES(connection, [row[1:] for row in lowered]) != left:
            raise LookupError("a stake was returned that was never held")
        _APPEND(connection, self._rows)


def check_cover(free: Mapping[int, int], movements: Iterable[Movement]) -> None:
    """Raise TooFewChips unless the free chips cover these movements.

    In order, so that a double has to be paid for before it can win.
    """
    left = dict(free)
    for movement in movements:
        if left[movement.user_id] + movement.wallet < 0:
            raise TooFewChips(-movement.wallet, left[movement.user_id])
        left[movement.user_id] += movement.wallet


def post(connection: Connection, guild: Guild, movements: Iterable[Movement]) -> None:
    """Write movements that are made away from a table.

    The caller has checked the wallets, and the database checks again.
    """
    posting = Posting()
    for movement in movements:
        posting.add(guild, movement)
    posting.write(connection)


def pay_house(connection: Connection, guild: Guild, cents: int, reason: Reason) -> None:
    """Take chips that wait in the gifts account, and that nobody is to receive."""
    if cents:
        _APPEND(
            connection,
            [(guild.id, NOBODY, 0, 0, 0, cents, -cents, reason, None, None, int(guild.now))],
        )


def reset_all(connection: Connection, guild: Guild, cents: int) -> None:
    """Set every wallet in a guild, in two statements however many there are."""
    if connection.execute(select(stakes).where(stakes.c.guild_id == guild.id).limit(1)).first():
        raise StakesHeld
    differing = (wallets.c.guild_id == guild.id) & (wallets.c.free != cents)
    movement = dict.fromkeys(ACCOUNTS, literal(0)) | {
        "guild_id": wallets.c.guild_id,
        "user_id": wallets.c.user_id,
        "wallet": cents - wallets.c.free,
        "grants": wallets.c.free - cents,
        "reason": literal(Reason.SEASON.value),
        "at": literal(int(guild.now)),
    }
    chosen = select(*movement.values()).where(differing)
    connection.execute(insert(ledger).from_select(list(movement), chosen))
    connection.execute(update(wallets).where(differing).values(free=cents, balance=cents))


_FOLDED_AT_ONCE = 1_000
_FOLDED = ledger.c["id", "guild_id", "user_id", *_EVERY_ACCOUNT]
_OF_NO_ROUND = batches.selecting(
    batches.columns(ledger, "guild_id", "user_id", "id"),
    lambda given: (
        select(*_FOLDED)
        .where(*batches.matching(ledger, given, "guild_id", "user_id"), ledger.c.id < given.c.id)
        .where(ledger.c.round_id.is_(None))
        .limit(_FOLDED_AT_ONCE)
    ),
)
_CARRY = batches.updating(ledger, "reason", "channel_id", "round_id", *_EVERY_ACCOUNT)


def carry(connection: Connection, rounds: Collection[tuple[int, str]]) -> bool:
    """Fold each member's rows of these rounds, and their earlier rows of none, into the newest.

    A round is its guild and its id. False if the earlier rows were too many: some of them have
    been folded, and the rounds' own are as they were.
    """
    named = ledger.c.round_id.in_([round_id for _, round_id in rounds])
    found = connection.execute(select(*_FOLDED, ledger.c.round_id).where(named))
    settled = sorted(row for row in found if (row.guild_id, row.round_id) in rounds)
    newest = {(row.guild_id, row.user_id): row.id for row in settled}
    earlier = _OF_NO_ROUND.fetch(connection, [(*member, n) for member, n in newest.items()])
    done = len(earlier) < _FOLDED_AT_ONCE
    by_member = defaultdict(list)
    for row in sorted([*earlier, *(settled if done else ())], key=lambda row: row.id):
        by_member[row.guild_id, row.user_id].append(row)
    dropped, carried = [], []
    for theirs in by_member.values():
        sums = (sum(getattr(row, name) for row in theirs) for name in _EVERY_ACCOUNT)
        carried.append((theirs[-1].id, Reason.CARRIED, None, None, *sums))
        dropped += [row.id for row in theirs[:-1]]
    connection.execute(delete(ledger).where(ledger.c.id.in_(dropped)))
    _CARRY(connection, carried)
    return done


def disown(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """File these members' entries under nobody."""
    theirs = (ledger.c.guild_id == guild_id) & ledger.c.user_id.in_(user_ids)
    connection.execute(update(ledger).where(theirs).values(user_id=NOBODY, channel_id=None))


def forfeit(connection: Connection, guild: Guild, user_id: int) -> None:
    """Take all of a member's chips. Raises StakesHeld if any are on a table."""
    key = {"guild_id": guild.id, "user_id": user_id}
    if wallet := rows.get(connection, wallets, key):
        if wallet["balance"] != wallet["free"]:
            raise StakesHeld
        post(connection, guild, [grant(user_id, -wallet["free"], Reason.FORFEIT)])


def drop_entries(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """Delete these members' entries.

    For a guild that is being deleted. Nobody takes over their side of gifts to the others.
    """
    theirs = (ledger.c.guild_id == guild_id) & ledger.c.user_id.in_(user_ids)
    cents = int(connection.scalar(select(func.sum(ledger.c.gifts)).where(theirs)) or 0)
    if cents:
        _APPEND(
            connection, [(guild_id, NOBODY, 0, 0, 0, -cents, cents, Reason.FORFEIT, None, None, 0)]
        )
    connection.execute(delete(ledger).where(theirs))


def disown_oldest(connection: Connection, guild_id: int, user_id: int, most: int) -> bool:
    """File so many of a member's entries under nobody, if they have more. False if they had not.

    Their sum is carried back to the member, so that every wallet still equals its entries.
    """
    theirs = rows.matching(ledger, {"guild_id": guild_id, "user_id": user_id})
    kept = connection.scalar(
        select(ledger.c.id).where(*theirs).order_by(ledger.c.id).offset(most).limit(1)
    )
    if kept is None:
        return False
    oldest = (*theirs, ledger.c.id < kept)
    totals = select(func.max(ledger.c.at), *(func.sum(ledger.c[name]) for name in _EVERY_ACCOUNT))
    at, *sums = map(int, connection.execute(totals.where(*oldest)).one())
    connection.execute(update(ledger).where(*oldest).values(user_id=NOBODY, channel_id=None))
    sides = {user_id: sums, NOBODY: [-cents for cents in sums]}
    _APPEND_CARRIED(
        connection, [(guild_id, who, *side, Reason.CARRIED, at) for who, side in sides.items()]
    )
    return True
