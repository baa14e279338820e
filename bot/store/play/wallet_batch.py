"""The part of a commit that is about the guild's own wallets, limits and statistics."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Select, Subquery, and_, exists, func, select

from bot.core.refusals import Refusal, Why
from bot.store.chips import adjustments, allowances, ledger, limits, wallets
from bot.store.chips.allowances import Allowance
from bot.store.chips.wallets import Form, Member, Wallet
from bot.store.db import batches, rows
from bot.store.db import schema as db
from bot.store.db.shard_requests import Request
from bot.store.guilds.settings import Guild
from bot.store.play import tallies
from bot.store.play.change import Change
from bot.store.play.tallies import Period

_MEMBER = ("guild_id", "user_id")


def _standing(given: Subquery) -> Select[Any]:
    ended = select(func.count()).where(db.seasons.c.guild_id == given.c.guild_id)
    used = batches.columns(db.allowances, *allowances.FIELDS)
    asked = (*batches.matching(db.errands, given, *_MEMBER), db.errands.c.deed == Request.FORGET)
    facts = (ended.scalar_subquery(), exists().where(*asked), db.breaks.c.until)
    query = select(given, *facts, *db.tallies.c[Form._fields], *wallets.COLUMNS, *used)
    query = query.select_from(given).outerjoin(db.breaks, db.breaks.c.user_id == given.c.user_id)
    for table in (db.wallets, db.allowances):
        query = query.outerjoin(table, and_(*batches.matching(table, given, *_MEMBER)))
    all_time = (
        *batches.matching(db.tallies, given, *_MEMBER),
        db.tallies.c.period == Period.ALL.value,
    )
    return query.outerjoin(db.tallies, and_(*all_time))


_READ = batches.PackedSelect(batches.columns(db.wallets, *_MEMBER), _standing)
_SAVE_ALLOWANCES = batches.upserting(db.allowances, *_MEMBER, *allowances.FIELDS)
_allowance_row = attrgetter(*allowances.FIELDS)


@dataclass(slots=True)
class _Account:
    wallet: Wallet | None
    used: Allowance
    break_until: int | None
    being_deleted: bool
    season: int  # the guild's


def _read_accounts(
    connection: Connection, members: Collection[tuple[int, int]]
) -> dict[tuple[int, int], _Account]:
    found = {}
    for row in _READ.fetch(connection, members):
        guild_id, user_id, seasons, deleting, until, streak, biggest_win, *rest = row
        wallet, used = rest[: len(wallets.COLUMNS)], rest[len(wallets.COLUMNS) :]
        form = Form(streak or 0, biggest_win or 0)
        found[guild_id, user_id] = _Account(
            None if wallet[0] is None else Wallet(*wallet)._replace(form=form),
            Allowance() if used[0] is None else Allowance(*used),
            until,
            deleting,
            seasons + 1,
        )
    return found


def wallets_of(
    connection: Connection, members: Collection[tuple[int, int]]
) -> dict[tuple[int, int], Wallet]:
    """These members' wallets with their limits, across guilds, in one statement."""
    return {
        member: limits.attached(account.wallet, account.break_until, account.used)
        for member, account in _read_accounts(connection, members).items()
        if account.wallet
    }


class WalletBatch:
    """Some members' wallets, with all that a bet must check and a result must count."""

    def __init__(self, connection: Connection, changes: Sequence[Change]) -> None:
        self._connection = connection
        members = {(change.guild.id, user) for change in changes for user in change.concerned()}
        self._accounts = _read_accounts(connection, members)
        self._seasons = {guild_id: each.season for (guild_id, _), each in self._accounts.items()}
        self._settling = {(c.guild.id, r.user_id) for c in changes for r in c.results}
        self._tallies = tallies.TallyBatch(connection, self._settling)
        self._posting = ledger.Posting()
        self._used: dict[tuple[int, int], Allowance] = {}

    def check(self, change: Change) -> None:
        guild, member, free = change.guild, change.member, {}
        if member:
            account = self._accounts[guild.id, member.user_id]
            wallet = account.wallet or wallets.peek(self._connection, guild, member)
            _admit(change, account, wallet)
            free[member.user_id] = wallet.free
        for movement in change.movements:
            if movement.user_id not in free:
                free[movement.user_id] = self._wallet(guild, movement.user_id).free
        ledger.check_cover(free, change.movements)
        for user_id, gain in change.expected_gains.items():
            # Two tables that deal to one member at once each decided without the other's deal.
            if gain > max(0, limits.room_to_gain(guild, self._accounts[guild.id, user_id].used)):
                raise Refusal(Why.STALE)

    def apply(self, change: Change) -> None:
        guild = change.guild
        if change.member:
            self._welcome(guild, change.member)
        for movement in change.movements:
            self._move(guild, movement, change.table_id)
        for user_id in dict.fromkeys(m.user_id for m in change.movements if m.stake < 0):
            self._collect(guild, user_id)
        for result in change.results:
            self._count(guild, result)
        for user_id, gain in change.expected_gains.items():
            self._add_expected_gain(guild, user_id, gain)

    def write(self) -> None:
        connection = self._connection
        self._posting.write(connection)
        settled = ((member, self._accounts[member].wallet) for member in self._settling)
        self._tallies.write_results(connection, {m for m, w in settled if w and not w.present})
        _SAVE_ALLOWANCES(connection, [(*m, *_allowance_row(u)) for m, u in self._used.items()])

    def season(self, guild: Guild) -> int:
        return self._seasons.get(guild.id) or tallies.season(self._connection, guild.id)

    def wallets(self, change: Change) -> dict[int, Wallet]:
        return {user_id: self._with_limits(change.guild, user_id) for user_id in change.shown}

    def _wallet(self, guild: Guild, user_id: int) -> Wallet:
        if (wallet := self._accounts[guild.id, user_id].wallet) is None:
            raise LookupError("a table holds a member who has no wallet")
        return wallet

    def _with_limits(self, guild: Guild, user_id: int) -> Wallet:
        account = self._accounts[guild.id, user_id]
        return limits.attached(self._wallet(guild, user_id), account.break_until, account.used)

    def _welcome(self, guild: Guild, member: Member) -> None:
        account = self._accounts[guild.id, member.user_id]
        known = account.wallet
        if not (known and known.is_up_to_date(member)):
            stored = wallets.welcome(self._connection, guild, member)
            # Prefer the wallet in memory, which may hold chips that are not written yet.
            account.wallet = (known or stored)._replace(
                name=member.name, present=True, visited=True
            )

    def _move(self, guild: Guild, movement: ledger.Movement, table_id: int | None) -> None:
        wallet = self._wallet(guild, movement.user_id)
        self._accounts[guild.id, movement.user_id].wallet = wallet._replace(
            free=wallet.free + movement.wallet,
            balance=wallet.balance + movement.wallet + movement.stake,
        )
        self._posting.add(guild, movement, table_id)

    def _collect(self, guild: Guild, user_id: int) -> None:
        """Take what is owed from chips that have just come off a table."""
        wallet = self._wallet(guild, user_id)
        if wallet.owed:
            worth = max(0, wallet.balance - wallet.owed)
            cents, owed = adjustments.reaching(worth, wallet.free, wallet.balance)
            self._accounts[guild.id, user_id].wallet = wallet._replace(owed=owed)
            self._move(guild, ledger.grant(user_id, cents, ledger.Reason.ADMIN), None)
            key = {"guild_id": guild.id, "user_id": user_id}
            rows.put(self._connection, db.wallets, key, {"owed": owed})

    def _count(self, guild: Guild, result: tallies.Result) -> None:
        member = (guild.id, result.user_id)
        used = self._accounts[member].used.on(guild.day)
        epochs = {Period.WEEK: guild.week, Period.SEASON: self.season(guild), Period.ALL: 0}
        # Deleting one's data must not wipe a bad start off a board that is still running.
        if used.deleted_week == epochs[Period.WEEK]:
            del epochs[Period.WEEK]
        if used.deleted_season == epochs[Period.SEASON]:
            del epochs[Period.SEASON]
        ever = self._tallies.add(guild.id, epochs, result)
        form = Form(ever.streak, ever.biggest_win)
        self._accounts[member].wallet = self._wallet(guild, result.user_id)._replace(form=form)
        used = replace(used, net=tallies.bounded(used.net + result.net))
        self._accounts[member].used = self._used[member] = used

    def _add_expected_gain(self, guild: Guild, user_id: int, gain: int) -> None:
        member = (guild.id, user_id)
        used = self._accounts[member].used.on(guild.day)
        used = replace(used, expected_gain=tallies.bounded(used.expected_gain + gain))
        self._accounts[member].used = self._used[member] = used


def _admit(change: Change, account: _Account, wallet: Wallet) -> None:
    guild = change.guild
    theirs = [m for m in change.movements if m.user_id == wallet.user_id]
    staking = sum(m.stake for m in theirs if m.reason is not ledger.Reason.SETTLEMENT)
    limits.admit(
        guild,
        betting=change.betting,
        staking=staking > 0,
        being_deleted=account.being_deleted,
        barred=account.used.barred,
        until=account.break_until,
    )
    if change.betting or staking > 0:
        # Even with no new chips: those already down may have been placed under yesterday's limit.
        limits.check_stake(guild, wallet, account.used.on(guild.day), staking)
