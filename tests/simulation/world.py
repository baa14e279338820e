"""A run: one database, the processes that live and die on it, and a seed that decides all."""

import hashlib
import random
from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import URL, create_engine
from structlog.testing import capture_logs

from bot.features.duels.store import challenges
from bot.features.duels.store import ending as duel_ending
from bot.features.import_export.store import imports
from bot.features.privacy.store import deletion
from bot.features.roles.store import holdings, sales
from bot.features.tournaments.screens import posts
from bot.features.tournaments.store import ending, starting
from bot.store.chips import ledger
from bot.store.guilds import retention
from bot.store.play import commit
from bot.tables.live import LiveTable
from tests.simulation import inspection
from tests.simulation.backend import FAULTS
from tests.simulation.duels import Duels
from tests.simulation.loop import Clock
from tests.simulation.model import Model
from tests.simulation.office import Office
from tests.simulation.places import GUILDS, Places
from tests.simulation.players import Players
from tests.simulation.posts import Posts
from tests.simulation.process import Process, is_spoilt
from tests.simulation.rarities import Rarities
from tests.simulation.referee import Referee
from tests.simulation.rewards import Rewards
from tests.simulation.screens import Screens
from tests.simulation.shop import Shopping
from tests.simulation.tournaments import HOUR, Tournaments
from tests.simulation.witness import Witness

_LONGEST_RETRY = 61
_MOST_EXTRA_STEPS = 9_000
_CLOSING_TIME = 4 * 3_600  # seven idle players' turns, and then an idle table, take far less


class Failed(AssertionError):
    pass


def simulate(location, seed, steps, wanted=frozenset()):
    """On an empty database. It goes on, for a while, until it has met the ``wanted`` events."""
    world = World(location, seed)
    try:
        world.run(steps, wanted)
    except Exception as error:
        raise Failed(f"seed {seed}, step {world.step} of {steps}: {error!r}") from error
    return world


class World:
    def __init__(self, location, seed):
        self.location, self.chance, self.clock = location, random.Random(seed), Clock()
        self.counts, self.trace, self.step = Counter(), hashlib.sha256(), 0
        self.failures, self.excused_errors = [], 0
        self.model = Model()
        self.referee = Referee(self.model, self.clock, self.note)
        self.witness = Witness(self.model, self.referee, self.clock, self.note)
        self.posts, self.shopping = Posts(self), Shopping(self)
        self.rewards, self.duels = Rewards(self), Duels(self)
        self.asked_to_end = set()  # the tournaments that an admin has tried to stop
        self.crash_due = False  # while a request to Discord is unanswered
        self.closing = False
        self.screens, self.office, self.places = Screens(self), Office(self), Places(self)
        self._secrets = random.Random(f"secrets {seed}")
        self._heals_at = 0
        self.process = None

    def run(self, steps, wanted):
        weighted = self._weighted()
        kinds, weights = list(weighted), list(accumulate(weighted.values()))
        rare, last = Rarities(self).by_event(), steps + _MOST_EXTRA_STEPS
        with ExitStack() as stack:
            self._set_up(stack)
            self.shopping.stock()
            for guild, name in product(GUILDS, ("rules", "channel_settings")):
                self.office.configure(guild, name)
                self.process.loop.settle()
            while self.step < steps or (self.step < last and wanted - self.counts.keys()):
                self.step += 1
                unmet = [rare[e] for e in rare if e in wanted and e not in self.counts]
                urgency = 0.5 if self.step > steps else 0.1
                if self.step > steps / 2 and unmet and self.chance.random() < urgency:
                    self.chance.choice(unmet)()
                else:
                    self.chance.choices(kinds, cum_weights=weights)[0]()
                self.process.loop.stir(self.chance.choice((0, 0, 1, 2, 4, 12)))
                if self.process.backend.dead or self.crash_due:
                    self._restart()
                if self.step >= self._heals_at:
                    self.process.backend.down = False
                self._raise_failures()
            self._closing_time()

    def note(self, event, *details):
        self.counts[event] += 1
        self.trace.update(repr((self.step, self.clock.elapsed, event, details)).encode())

    def confirmed(self, table):
        table.start_clock()  # as the publisher does before it redraws
        try:
            (self.duels if table.bank.seals_bets else self.witness).see(table)
        except Exception as error:
            self.failures.append(error)  # the product would catch it
            return
        view = table.view()
        self.note("state", table.id, view.round_id, view.deadline, view.balances)
        self.screens.publish(table)

    def timing_out(self, channel):
        if view := self.duels.views.get(channel):
            return self.note("timeout: a duel's bet" if view.counting_down else "timeout: a duel")
        try:
            view = self.witness.views[channel]
            self.note(self.witness.watches[channel].runs_out(view, self.clock.now()), channel)
        except Exception as error:
            self.failures.append(error)
        return None

    def _weighted(self):
        players, office = Players(self), self.office
        tournaments = Tournaments(self, players)
        return {
            players.play: 480,
            players.join: 60,
            players.in_private: 12,
            players.change_seat: 30,
            players.fiddle: 70,
            players.again: 60,
            players.everywhere: 8,
            players.all_at_once: 10,
            players.race_the_clock: 8,
            players.straggle: 8,
            partial(players.slip_in, office.forget): 5,
            partial(players.slip_in, office.take_a_break): 1,
            partial(players.slip_in, office.adjust): 3,
            office.daily: 6,
            self.rewards.collect: 6,
            office.rescue: 6,
            office.give: 12,
            office.take_a_break: 2,
            office.limit: 2,
            office.forget: 2,
            office.phrase: 4,
            office.adjust: 14,
            office.bar: 3,
            office.configure: 6,
            office.close: 4,
            office.end_season: 3,
            office.bring_in: 3,
            office.undo_import: 3,
            tournaments.play: 80,
            tournaments.start: 2,
            tournaments.rush: 5,
            tournaments.stop: 6,
            tournaments.meddle: 4,
            tournaments.run_out: 1,
            self.duels.play: 40,
            self.duels.start: 3,
            self.duels.meddle: 3,
            self.shopping.buy: 12,
            self._wait: 100,
            self._stall: 6,
            self._darken: 6,
            self.blackout: 2,
            self.screens.light: 12,
            self._fault: 14,
            self.outage: 3,
            self._bug: 6,
            self._crash: 1.5,
            self.inspect: 12,
        }

    def _set_up(self, stack):
        self.observer = create_engine(
            URL.create("sqlite", database=str(self.location))
            if isinstance(self.location, Path)
            else self.location.set(drivername="postgresql+psycopg")
        )
        stack.callback(self.observer.dispose)
        self._logs = stack.enter_context(capture_logs())
        stack.enter_context(patch("secrets.token_bytes", self._secrets.randbytes))
        stack.enter_context(patch("secrets.SystemRandom", lambda: self._secrets))
        # These are stages of longer requests, so no answer says when they took effect.
        model, referee, shopping = self.model, self.referee, self.shopping
        for module, name, tell in (
            (deletion, "forget", lambda _, guild, user: self._forgotten(guild.id, user)),
            (imports, "advance", lambda _, guild, job, old, new: model.decide(job, new)),
            (imports, "work", lambda count, guild, job: count and model.work(job)),
            (ending, "stop_play", self._stopped),
            (ending, "pay_out", lambda _, guild, number: referee.pay_out(guild.id, number)),
            (
                sales,
                "charge",
                lambda _, guild, member, agreed: shopping.charged(guild.id, member.user_id, agreed),
            ),
            (challenges, "accept", lambda accepted, *_: self.duels.accepted(accepted[0])),
            (duel_ending, "end", lambda duel, *_: self.duels.ended(duel)),
            (holdings, "end", lambda _, guild, key, *how, **more: shopping.ended(key)),
        ):
            stack.enter_context(patch.object(module, name, self._told(getattr(module, name), tell)))
        stack.enter_context(patch.object(commit, "commit_each", self._grouped(commit.commit_each)))
        stack.enter_context(patch.object(LiveTable, "move_to", self._moving(LiveTable.move_to)))
        roles_due = holdings.due
        stack.enter_context(patch.object(holdings, "due", lambda *given: sorted(roles_due(*given))))
        stack.enter_context(patch.object(starting, "HOUR", HOUR))
        stack.enter_context(patch.object(posts, "podium_picture", lambda _: None))  # it is slow
        self.process = Process(self)
        stack.callback(lambda: self.process.kill())
        self.process.loop.finish(self.process.start_timers())

    def _forgotten(self, guild, user):
        for follower in (self.referee, self.duels, self.shopping, self.model):
            follower.forget(guild, user)

    def _stopped(self, _, guild, number, status):
        by_admin = (guild.id, number) in self.asked_to_end
        how = "cancel" if status == "cancelling" else "admin" if by_admin else "timer"
        self.referee.stop(guild.id, number, how)

    def _moving(self, move_to):
        """A private table's move to another channel is committed before the bet that moves it."""

        async def watched(table, place):
            other_settings = await move_to(table, place)
            if not table.closed:
                self.process.stage_done()
                self.note("moved to other settings" if other_settings else "moved")
                self.confirmed(table)
            return other_settings

        return watched

    def _told(self, work, tell):
        def watched(connection, *arguments, **named):
            result = work(connection, *arguments, **named)
            # Behind the answers to earlier commits, which are already on their way.
            soon = partial(self.process.loop.call_soon, partial(tell, result, *arguments, **named))
            self.process.backend.on_commit.append(soon)
            return result

        return watched

    def _grouped(self, commit_each):
        def watched(connection, changes):
            try:
                outcomes = commit_each(connection, changes)
            except Exception as error:
                # The writer would try them one by one, and so hide a fault in grouping.
                if not any(map(is_spoilt, changes)):
                    self.failures.append(error)
                self.note("bug in a group" if len(changes) > 1 else "bug alone")
                raise
            if len(changes) > 1:
                self.note("group", [change.table_id for change in changes])
                if any(isinstance(outcome, ledger.TooFewChips) for outcome in outcomes):
                    self.note("short in a group")
            return outcomes

        return watched

    def _wait(self):
        (seconds,) = self.chance.choices(
            (0.25, 1, 3, 12, 45, 400, 50_000), (400, 400, 150, 30, 10, 2, 2)
        )
        if seconds > 45:
            self.process.backend.down = False  # or the run would be all retries
        while seconds > 0 and not self.process.backend.dead:  # likewise
            self.process.loop.wait(min(seconds, 400))
            seconds -= 400

    def _stall(self):
        """The database is slow, and the clocks run on."""
        self.process.loop.wait(self.chance.choice((1, 2.5, 8, 25)), stalled=True)
        self.note("stall")

    def _darken(self):
        if channels := sorted(self.witness.views):
            self.screens.darken(self.chance.choice(channels), noticed=self.chance.random() < 0.6)

    def blackout(self):
        """For a little less than a turn will wait, or for more."""
        if playing := [channel for channel, view in self.witness.views.items() if view.in_play]:
            self.screens.darken(self.chance.choice(playing), noticed=True)
            self.process.backend.down = False
            self.process.loop.wait(self.chance.choice((290, 340, 700)))
            self.screens.light()

    def _fault(self):
        self.process.backend.faults.append(self.chance.choice(FAULTS[:3]))
        self.process.backend.unanswered = self.chance.choice((0, 0, 0, 1, 1, 6))

    def outage(self):
        self.process.backend.down, self._heals_at = True, self.step + self.chance.randrange(2, 15)
        self.note("outage")

    def _bug(self):
        self.process.bugs += 1

    def _crash(self):
        self.process.backend.faults.append(self.chance.choice(FAULTS[3:]))

    def _restart(self):
        if self.crash_due:
            self.note("crash while Discord answers")
        self.process.end()
        self.crash_due = False
        if any(contest.stopped for contest in self.referee.open.values()):
            self.note("crash in an ending")
        self._raise_failures()
        with self.observer.connect() as connection:
            held = """SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
                WHERE locktype = 'advisory' AND datname = current_database()"""
            while (
                connection.dialect.name == "postgresql"
                and connection.exec_driver_sql(held).scalar()
            ):
                pass  # the server has yet to notice
        self.clock.elapsed += self.chance.choice((1, 20, 1_000))
        self.process = process = Process(self)
        self._check(inspection.at_rest, self)
        process.ask("timers", process.start_timers)
        process.ask("resume", process.importer.resume, in_stages=True)
        process.ask("forget", process.finish_deletions, in_stages=True)
        for table in process.registry.tables():
            self.note("resumed in play" if table.in_play else "resumed")
            self.witness.watches[table.id].restarted(self.clock.now())
            if table.view().decisions:
                self.note("resumed together")
            if table.private_to:  # no token has survived, so it waits for its owner
                self.note("resumed in private")
                process.loop.call_soon(table.start_clock)
            else:
                process.loop.call_later(self.chance.choice((0, 1, 10)), self._redraw, table)

    def _redraw(self, table):
        if not table.closed:
            self.confirmed(table)

    def rest(self):
        """Mend the database, and let all that was asked be answered."""
        process = self.process
        process.backend.down, process.backend.faults, process.bugs = False, [], 0
        process.loop.settle()
        give_up = self.clock.elapsed + _LONGEST_RETRY
        while process.requests or process.backend.doubting or self._rereading():
            assert self.clock.elapsed < give_up, f"jammed: {list(process.requests.values())}"
            process.loop.wait(1)
            process.loop.settle()
        self._raise_failures()

    def _rereading(self):
        return any(table._wallets_stale for table in self.process.registry.tables())

    def inspect(self):
        if not self.process.backend.faults:
            self.rest()
            self._check(inspection.at_rest, self)
            if self.chance.random() < 0.2:
                self._check(inspection.books)
            self.note("inspection")

    def _closing_time(self):
        self.closing, self.shopping.roles.refusals = True, {}
        self.rest()
        self._check(inspection.at_rest, self)
        self.process.loop.wait(_CLOSING_TIME)
        self.rest()
        assert not self.process.registry.tables(), "a table never closed"
        self._check(inspection.at_rest, self)
        self._check(inspection.books)
        self._check(inspection.at_end, self)
        for guild in GUILDS:
            while self.process.loop.finish(self.process.database.write(retention.purge, guild)):
                self._check(inspection.books)
        self.note("end", sorted(self.model.worth.items()))

    def _check(self, check, *arguments):
        with self.observer.connect() as connection:
            check(connection, *arguments)

    def _raise_failures(self):
        if self.failures:
            raise self.failures[0]
        for entry in self._logs:
            if entry["log_level"] != "warning" and entry.get("exc_info"):
                if isinstance(entry["exc_info"], Exception):
                    raise entry["exc_info"]
                self.excused_errors -= 1
                assert self.excused_errors >= 0, f"an error was logged: {entry}"
        self._logs.clear()
