"""What admins and entrants do about tournaments, and what is done to entrants meanwhile."""

from functools import partial

from bot.features.tournaments.store.stored import Status
from bot.features.tournaments.terms import Terms
from bot.store.chips.limits import Ages
from tests.simulation.backend import FAULTS
from tests.simulation.office import ADMIN
from tests.simulation.places import CHANNELS, GUILDS, SMALL
from tests.simulation.players import MEMBERS

HOUR = 60  # seconds, so that tournaments run out while other tables are in play
_ENTRANTS = (*MEMBERS[:3], MEMBERS[-1])  # the last is the one whom admins bar
_LATEST_END = 31  # seconds: the timers are read again within 30 of a failure


class Tournaments:
    def __init__(self, world, players):
        self._world, self._chance, self._players = world, world.chance, players
        self._referee = world.referee

    def play(self):
        """Whatever moves a server's tournament on."""
        guild, member = self._chance.choice(GUILDS), self._chance.choice(_ENTRANTS)
        if guild in self._referee.open:
            self._play(guild, member)
        else:
            self.start(guild)

    def start(self, guild=None):
        process, choice = self._world.process, self._chance.choice
        guild = guild or choice(GUILDS)
        terms = Terms(
            choice((1, 2, 4)), choice((1, 3, 20, 60)), choice((0, 7, 33)), choice((0, 101))
        )

        wait = choice((0, 0, 0, 0, 20))  # seconds until it starts

        async def work():
            place, began = self._world.places.of(SMALL[guild]), int(self._world.clock.now())
            timed = terms._replace(starts=began + wait) if wait else terms
            started = await process.tournaments.start(guild, ADMIN, place, timed)
            self._referee.started(guild, started.number, timed, began + wait + terms.hours * HOUR)

        process.ask("tournament start", work)

    def rush(self, guild=None):
        """Everyone enters, and plays a little. Gives the server."""
        guild = guild or self._chance.choice(GUILDS)
        if guild not in self._referee.open:
            self.start(guild)
        for _ in range(self._chance.choice((1, 2, 2, 4))):
            self._world.process.loop.settle()
            for member in _ENTRANTS if guild in self._referee.open else ():
                self._play(guild, member)
        self._world.process.loop.stir(self._chance.choice((2, 40)), turns=(-1,))
        return guild

    def stop(self, guild=None, how=None):
        """Sometimes twice over, and sometimes with trouble between the steps of the ending."""
        process, chance = self._world.process, self._chance
        guild, how = guild or chance.choice(GUILDS), how or chance.choice(("end", "end", "cancel"))
        if not (contest := self._referee.open.get(guild)):
            return

        async def work():
            status = Status.CANCELLING if how == "cancel" else Status.ENDING
            await process.tournaments.stop_play(guild, ADMIN, contest.number, status)
            process.stage_done()
            await process.tournaments.finish(guild, contest.number)  # its timer races this

        self._world.asked_to_end.add((guild, contest.number))
        for _ in range(chance.choice((1, 1, 2))):
            process.ask(f"tournament {how}", work, in_stages=True)
        if chance.random() < 0.7:
            process.loop.stir(chance.randrange(2, 24), turns=(-1,))
            if chance.random() < 0.5:
                process.backend.faults.append(chance.choice(FAULTS))
            else:
                self.meddle(guild)

    def meddle(self, guild=None, how=None):
        """What else can befall an entrant."""
        office, guild = self._world.office, guild or self._chance.choice(GUILDS)
        contest = self._referee.open.get(guild)
        if contest and contest.entries:
            member = MEMBERS[self._chance.choice(list(contest.entries)) - 1]
            ways = {
                "break": partial(office.take_a_break, member),
                "deletion": partial(office.forget, member),
                "bar": partial(office.bar, guild, barred=True),
                "unbar": partial(office.bar, guild, barred=False),
                "reset": partial(office.end_season, guild),
            }
            ways[how or self._chance.choice(list(ways))]()

    def withdraw(self, guild):
        """Someone enters, and takes a break before playing."""
        if contest := self._referee.open.get(guild):
            member = self._chance.choice(MEMBERS)
            self._enter(guild, contest.number, member)
            self._world.rest()
            self._world.office.take_a_break(member)

    def run_out(self, guild=None):
        """With the database well, it must end on time, whoever clicks at that moment."""
        world, guild = self._world, guild or self._chance.choice(GUILDS)
        contest = self._referee.open.get(guild)
        if (
            not contest
            or contest.ends - world.clock.now() > 3 * HOUR
            or world.process.backend.faults
        ):
            return
        world.rest()
        if not contest.stopped and not world.process.backend.dead:
            world.process.loop.wait(
                contest.ends - world.clock.now() - self._chance.choice((0, 0.25))
            )
            for member in _ENTRANTS if guild in self._referee.open else ():
                self._play(guild, member)
            give_up = max(contest.ends, world.clock.now()) + _LATEST_END
            while contest.won is None:
                assert world.clock.now() <= give_up, "a tournament did not end on time"
                world.process.loop.wait(1)

    def _play(self, guild, member):
        table = self._world.process.tournaments.table_of(guild, member.user_id)
        view = table and self._world.witness.views.get(table.id)
        if view and self._chance.random() < 0.9:
            self._players.play_alone(table.id, view, member)
        else:
            self._enter(guild, self._referee.open[guild].number, member)

    def _enter(self, guild, number, member):
        world, process = self._world, self._world.process
        place = world.places.of(self._chance.choice([c for c in CHANNELS if CHANNELS[c] == guild]))

        async def work():
            entered = await process.tournaments.enter(guild, number, member, Ages(0, 0))
            self._referee.entered(guild, number, member.user_id)
            process.stage_done()
            if entered.yet_to_start(world.clock.now()):
                world.note("entry before the start")
                return
            table = await process.tournaments.seat(entered, place, member)
            if not table.closed:
                world.confirmed(table)

        for _ in range(self._chance.choice((1, 1, 1, 2))):
            process.ask("tournament play", work)
