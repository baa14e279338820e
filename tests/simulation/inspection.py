"""Compares the store, read on a connection of our own, with memory and with what was confirmed."""

import json
from collections import Counter
from dataclasses import replace

from bot.features.fairness import service as fairness
from bot.features.fairness.store import evidence
from bot.features.tournaments.store import results
from bot.store.chips import audit
from bot.store.play import tables
from bot.tables import snapshot
from tests.simulation.model import OPENING
from tests.simulation.places import GUILDS
from tests.simulation.witness import game

STRANGER = 999  # is imported, and never comes


def at_rest(connection, world):
    """When no request is under way."""
    wallets = {
        (row.guild_id, row.user_id): row
        for row in connection.exec_driver_sql("SELECT * FROM wallets")
    }
    _chips(wallets, world)
    _tables(connection, wallets, world)
    _rounds(connection, world)
    _choices(connection, world)
    _standings(connection, world)


def books(connection):
    assert (found := audit.faults(connection, snapshot.held_by)) == [], f"the audit: {found}"
    tallied = "SELECT guild_id, user_id, rounds, wagered, net FROM tallies WHERE period = 'all'"
    entered = """
        SELECT guild_id, user_id, count(*), -sum(stake), -sum(house) FROM ledger
        WHERE reason = 'settlement' AND user_id != 0 AND stake != 0 GROUP BY guild_id, user_id"""
    assert _rows(connection, tallied) == _rows(connection, entered), "tallies and ledger differ"


def at_end(connection, world):
    """When every table has had time to close, and every round to be graded."""
    for table in ("tables", "stakes", "errands"):
        assert not _rows(connection, f"SELECT 1 FROM {table}"), f"something is left in {table}"
    unfinished = "SELECT id FROM imports WHERE status IN ('applying', 'undoing')"
    assert not _rows(connection, unfinished), "an import was left half done"
    rounds, nets, secrets = Counter(), Counter(), set()
    for round_id, (guild, shown) in world.witness.rounds.items():
        found = fairness.examine(evidence.gather(connection, guild, round_id))
        assert isinstance(found, fairness.Sound), f"round {round_id} does not verify: {found}"
        replayed = [found.round.net_cents(seat) for seat in range(len(found.round.seats))]
        assert replayed == shown, f"round {round_id} is not filed as it was shown"
        assert found.record["proof"]["secret"] not in secrets, "a secret was used twice"
        secrets.add(found.record["proof"]["secret"])
        if round_id not in world.witness.for_stacks:
            rounds[guild] += 1
            nets[guild] += sum(shown)
    graded = _rows(connection, "SELECT guild_id, rounds, net FROM returns")
    assert graded == sorted((g, rounds[g], nets[g]) for g in rounds), "not graded once each"
    assert not world.referee.open, "a tournament never ended"
    assert not _rows(connection, "SELECT 1 FROM entries WHERE stack != 0"), "a stack is left"
    for contest in world.referee.contests:
        assert (*contest, "result") in world.posts.made, f"{contest}'s result was never posted"
    world.duels.check(connection)
    world.shopping.check()
    world.rewards.check(connection)


def _chips(wallets, world):
    for member, row in wallets.items():
        if member[1] != STRANGER:
            worth, due = row.balance - row.owed, world.model.worth[member]
            assert worth == due, f"{member} is worth {worth}, and was told {due}"
        if row.owed:
            world.note("debt")
    for member, due in world.model.worth.items():
        assert member in wallets or due in (0, OPENING), f"{member} has lost their wallet"
    held = +Counter({member: row.balance - row.free for member, row in wallets.items()})
    assert held == world.witness.staked(), "the stakes held are not those that the tables show"


def _tables(connection, wallets, world):
    stored = {each.id: each for each in tables.every(connection)}
    live = {table.id: table for table in world.process.registry.tables()}
    views = world.witness.views | world.duels.views
    assert stored.keys() == live.keys() == views.keys(), "the open tables differ"
    for channel, table in live.items():
        state = snapshot.load(stored[channel])
        assert _timeless(table._table) == _timeless(state), "a table's memory is not what is stored"
        members = [(table.guild_id, user) for user in state.user_ids()]
        assert wallets.keys() >= set(members), "a table holds a member who has no wallet"
        cached = {user: (w.free, w.balance, w.phrase) for user, w in table._wallets.items()}
        real = {m[1]: (wallets[m].free, wallets[m].balance, wallets[m].phrase) for m in members}
        assert table.bank.name or cached == real, "a table's wallets are not those stored"
        assert game(table.view()) == game(views[channel]), "an unconfirmed change"
        for player in state.players:
            resting = world.model.breaks.get(player.user_id, 0) > world.clock.now()
            assert not (resting and player.bet), "a bet is down during a break"


def _timeless(table):
    """A fresh clock is not stored: a restart would give another."""
    players = tuple(replace(player, unready_since=0) for player in table.players)
    play = table.play and replace(table.play, round=replace(table.play.round, shoe=None))
    return replace(table, deadline=0, deadlines=(), players=players, play=play)


def _rounds(connection, world):
    filed = [row[0] for row in _rows(connection, "SELECT round_id FROM rounds")]
    assert filed == sorted(world.witness.rounds), "the rounds filed are not those that ended"


def _choices(connection, world):
    stored = dict(_rows(connection, "SELECT guild_id, settings FROM servers"))
    for guild, chosen in world.model.settings.items():
        assert json.loads(stored.get(guild, "{}")) == chosen, "settings are not those confirmed"
    breaks = dict(_rows(connection, "SELECT user_id, until FROM breaks"))
    for user, until in world.model.breaks.items():
        assert breaks.get(user, 0) >= until, "a break was lost"


def _standings(connection, world):
    for guild in GUILDS:
        found, contest = results.standings(connection, guild, 1, 0), world.referee.open.get(guild)
        assert bool(found and found.tournament.open) == bool(contest), "the open tournaments differ"
        if contest:
            scores = contest.scores()
            due = [
                (1 + sum(other > score for other in scores.values()), user, score)
                for user, score in scores.items()
            ]
            listed = [(each.rank, each.user_id, each.score) for each in found.listed if each.rank]
            assert listed == due, f"the standings are {listed}, and the rounds make them {due}"
            assert len(found.listed) == len(contest.entries), "the entrants are not those confirmed"


def _rows(connection, sql):
    return sorted(map(tuple, connection.exec_driver_sql(sql)))
