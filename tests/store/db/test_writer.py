"""Group commit: what changes share, what they do not, and what they cost."""

import asyncio
import re
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest
from sqlalchemy import Engine, event

from blackjack import Action
from bot.features.fairness.store import returns
from bot.store.chips import ledger, wallets
from bot.store.chips.wallets import Member
from bot.store.db import metadata as facts
from bot.store.db.errors import StoreUnavailable, Superseded
from bot.store.db.schema import metadata
from bot.store.db.writer import InDoubt, Writer
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import commit, tables
from bot.store.play.notes import Notes
from bot.store.play.rounds import EndedRound
from bot.store.play.tallies import Result
from bot.tables import betting, dealing
from tests.support.offline import read_feed, registry_on
from tests.support.writing import held

GUILD = Guild(9, GuildSettings(), 0)


def bet(user, cents=500, channel=None):
    member, staked = Member(user, f"P{user}"), (ledger.stake(user, cents),)
    return commit.Change(
        GUILD, channel or user, "{}", member=member, movements=staked, shown=[user]
    )


def win(user):
    return replace(
        bet(user),
        movements=(ledger.settle(user, 500, 500, f"r{user}"),),
        results=(Result(user, 500, 500),),
        ended=EndedRound(f"r{user}", "{}", {user: 500}, Notes()),
    )


def together(database, *changes):
    writes = (database.write_together(commit.commit_each, change) for change in changes)
    return asyncio.gather(*writes, return_exceptions=True)


async def open_channels(database):
    return [table.id for table in await database.read(tables.every)]


@contextmanager
def listening(name):
    """Gives the arguments of each such event, on any engine."""
    heard = []

    def hear(*arguments):
        heard.append(arguments)

    event.listen(Engine, name, hear)
    try:
        yield heard
    finally:
        event.remove(Engine, name, hear)


@contextmanager
def tracing():
    """Gives each statement that reaches a database, whether through SQLAlchemy or not."""
    executed = []

    def trace(connection):
        if connection.dialect.name == "sqlite":
            connection.connection.dbapi_connection.set_trace_callback(executed.append)

    def hear(connection, _cursor, sql, *_):
        if connection.dialect.name != "sqlite":
            executed.append(sql)

    event.listen(Engine, "begin", trace)
    event.listen(Engine, "before_cursor_execute", hear)
    try:
        yield executed
    finally:
        event.remove(Engine, "begin", trace)
        event.remove(Engine, "before_cursor_execute", hear)


@pytest.mark.both_databases
async def test_changes_that_wait_together_share_a_transaction(database):
    with listening("commit") as commits:
        await together(database, *map(bet, range(1, 21)))
    assert len(commits) == 1
    assert await open_channels(database) == list(range(1, 21))


@pytest.mark.both_databases
async def test_a_change_sees_its_neighbours_and_a_refusal_leaves_them(database):
    changes = (bet(1, 60_000, 101), bet(1, 60_000, 102), bet(1, 40_000, 103))
    with listening("commit") as commits:
        first, second, third = await together(database, *changes)
    assert len(commits) == 1
    assert isinstance(second, ledger.TooFewChips)
    assert (first[1].free, second.free, third[1].free) == (0, 40_000, 0)  # as the commit ends
    assert await open_channels(database) == [101, 103]


@pytest.mark.both_databases
async def test_a_bug_in_one_change_leaves_the_others(database):
    first, never_held, third = await together(database, bet(1), bet(2, -500), bet(3))
    assert isinstance(never_held, LookupError)
    assert (first[1].free, third[3].free) == (99_500, 99_500)
    assert await open_channels(database) == [1, 3]
    stored = await database.read(wallets.find, 9, [1, 2, 3])
    assert {user: wallet.free for user, wallet in stored.items()} == {1: 99_500, 3: 99_500}


@pytest.mark.both_databases
async def test_a_group_costs_as_many_statements_as_one_change(database):
    async def statements(changes):
        with tracing() as executed:
            assert all(isinstance(done, dict) for done in await together(database, *changes))
        return len(executed)

    for user in range(1, 52):
        await database.write(wallets.welcome, GUILD, Member(user, f"P{user}"))
    for change in (bet, win):
        assert 0 < await statements([change(1)]) == await statements(map(change, range(2, 52)))


async def test_no_click_and_no_grade_scans_a_table(database, rig):
    """That is what keeps a click's cost the same, however many rounds are stored."""
    ann, bob, registry = Member(1, "Ann"), Member(2, "Bob"), registry_on(database)
    rig("5 6", "T 7", dealer="T 9", then="T")
    with tracing() as executed:
        for member in (ann, bob):
            table = await registry.join(9, 100, member, "10")
        await registry.join(9, 200, ann, "10")
        await registry.join(9, 100, bob, "5")
        round_id = table.view().round_id
        for member in (ann, bob):
            await table.do(member, betting.ready, round_id, 1)
        await table.do(ann, dealing.act, round_id, 0, Action.DOUBLE)
        await table.do(bob, dealing.act, round_id, 1, Action.STAND)
        await table.close()
        await read_feed(database)
    await registry.context.tasks.stop()
    assert (await database.read(returns.find, 9)).rounds == 1

    def plans(connection):
        for sql in tuple(executed):
            for *_, step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}"):
                yield sql, step

    reached, scans = set(), set()
    for sql, step in await database.read(lambda connection: list(plans(connection))):
        found = re.match(r"(SCAN|SEARCH) (?:TABLE )?(\w+)", step)
        if found and found[2] in metadata.tables:
            reached.add(found[2])
            at_a_start = found[2] == "servers" and "cursors" in sql  # finds who has unread rounds
            by_key = found[1] == "SEARCH" and re.search(r"\((?!ANY)", step) and "AUTO" not in step
            if not (by_key or at_a_start):
                scans.add((step, sql))
    assert scans == set()
    assert reached >= {"wallets", "stakes", "tables", "tallies", "plays", "rounds", "returns"}


class ScriptedConnection:
    """Each transaction, and each question about one, meets the next of its errors or answers."""

    def __init__(self, transactions, answers=()):
        self._transactions, self._answers = iter(transactions), iter(answers)

    async def transact(self, work):
        result = work(SimpleNamespace(info={}))
        if (error := next(self._transactions, None)) is InDoubt:
            raise InDoubt(result)
        if error:
            raise error
        return result

    async def landed(self):
        if isinstance(answer := next(self._answers, StoreUnavailable()), Exception):
            raise answer
        return answer

    def hurry(self):
        pass

    async def close(self):
        pass


async def through(connection, *, closing=False):
    """The groups that were tried for two items, and each item's outcome."""
    writer, tried = Writer(connection), []

    def work(_, items):
        tried.append(items)
        return items

    outcomes = asyncio.gather(*(writer.submit(work, item) for item in "ab"), return_exceptions=True)
    if not closing:
        await outcomes
    await writer.close()
    return tried, [each if isinstance(each, str) else type(each) for each in await outcomes]


@pytest.mark.parametrize(
    ("answers", "closing", "outcomes"),
    [
        ([StoreUnavailable(), True], False, ["a", "b"]),
        ([ValueError(), True], False, ["a", "b"]),
        ([False], False, [StoreUnavailable] * 2),
        ([True], True, ["a", "b"]),
        ([], True, [RuntimeError] * 2),
        ([Superseded()], False, [RuntimeError] * 2),
    ],
)
async def test_a_commit_in_doubt_is_never_made_again(answers, closing, outcomes):
    connection = ScriptedConnection([InDoubt], answers)
    assert await through(connection, closing=closing) == ([["a", "b"]], outcomes)


async def test_those_tried_singly_do_not_each_wait_out_a_lock():
    connection = ScriptedConnection([ValueError(), StoreUnavailable(), StoreUnavailable()])
    assert await through(connection) == ([["a", "b"], ["a"]], [StoreUnavailable] * 2)


async def test_a_transaction_that_hangs_refuses_those_behind_it_and_then_heals(
    database, monkeypatch
):
    monkeypatch.setattr("bot.store.db.writer._STALLED_SECONDS", 0.05)
    async with held(database):
        for _ in range(2):  # one that was waiting, and one that comes later
            with pytest.raises(StoreUnavailable, match="not answering"):
                await database.write(facts.remember, "a", "refused")
    assert await database.read(facts.recall, "a") is None
    await database.write(facts.remember, "a", "stored")
