"""Steps that make a rare event likely, for a short run that has yet to meet it."""

from functools import partial

from bot.features.admin.store import How
from tests.simulation.backend import FAULTS
from tests.simulation.places import CHANNELS, GUILDS, SMALL
from tests.simulation.players import MEMBERS, Players
from tests.simulation.tournaments import Tournaments

_ENOUGH = 20_000  # cents


class Rarities:
    def __init__(self, world):
        self._world, self._chance, self._office = world, world.chance, world.office
        self._players = Players(world)
        self._tournaments = Tournaments(world, self._players)

    def by_event(self):
        office, players, tournaments = self._office, self._players, self._tournaments
        ending = ("prizes shared", "hand stood by an ending")
        return {
            **dict.fromkeys(ending, lambda: tournaments.stop(tournaments.rush(), "end")),
            **dict.fromkeys(
                ("tournament stopped: cancel", "fee returned"),
                lambda: tournaments.stop(tournaments.rush(), "cancel"),
            ),
            "tournament stopped: timer": lambda: tournaments.run_out(tournaments.rush()),
            **{
                f"entrant's {how}": partial(self._meddle, how)
                for how in ("break", "bar", "deletion")
            },
            "entry withdrawn": lambda: tournaments.withdraw(tournaments.rush()),
            "crash in an ending": self._crash_in_an_ending,
            **{f"admin {how}": partial(self._adjust, how) for how in How},
            "fee lost to a reset": partial(self._meddle, "reset"),
            **dict.fromkeys(("role bought", "role refunded"), self._world.shopping.buy),
            "duel decided": self._world.duels.play,
            "duel cut short": partial(self._world.duels.meddle, "closing"),
            "duel forfeited": partial(self._world.duels.meddle, "deletion"),
            "duel's stakes lost to a reset": partial(self._world.duels.meddle, "reset"),
            "challenge paid": self._world.rewards.collect,
            "round of seven": self._full_table,
            "move past another's": self._full_table,
            "timeout: one seat of several": players.straggle,
            "timeout: unseen": self._world.blackout,
            "outage": self._world.outage,
            "short in a group": self._overdraw,
            "bug in a group": self._bug_in_a_rush,
            "debt": self._debt,
            "moved to other settings": players.in_private,
            "refused: HAND_IN_PLAY": office.forget,
            "refused: LOSS_LIMIT": office.limit,
            **dict.fromkeys(("surrender", "shoe kept"), partial(office.configure, name="rules")),
            **dict.fromkeys(("thread refused", "round at an overflow table"), self._rush),
            "bar": office.bar,
            "break": office.take_a_break,
            "rescue": office.rescue,
            "import": office.bring_in,
            "undo": self._undo,
            "season reset": office.end_season,
            **dict.fromkeys(("admin close", "channel deleted"), office.close),
            **dict.fromkeys(("chip", "twice", "half", "clear"), players.fiddle),
            **dict.fromkeys(
                ("sat out mid-hand", "left mid-hand", "pace switched mid-hand"), players.change_seat
            ),
            **{fault: partial(self._crash, fault) for fault in FAULTS[3:]},
            **dict.fromkeys(("resumed together", "resumed in private"), self._crash),
        }

    def _full_table(self):
        """Everyone comes to a new table, with chips. Seven are dealt in, and all move at once."""
        world, players = self._world, self._players
        channel = self._chance.choice([each for each in CHANNELS if each not in SMALL.values()])
        world.rest()
        self._office.change(CHANNELS[channel], seats=7, pace="together")
        if table := world.process.registry.at(channel):
            world.process.ask("channel deleted", table.close)
        self._top_up(CHANNELS[channel], MEMBERS)
        players.all_join(channel)
        for _ in range(2):
            world.rest()
            if view := world.witness.views.get(channel):
                players.all_click(channel, view)
        world.rest()

    def _meddle(self, how):
        guild = self._chance.choice(GUILDS)
        self._office.bar(guild, barred=False)
        self._tournaments.meddle(self._tournaments.rush(guild), how)

    def _crash_in_an_ending(self):
        world = self._world
        self._tournaments.stop(self._tournaments.rush(), "end")
        for _ in range(20):
            if any(contest.stopped for contest in world.referee.open.values()):
                world.crash_due = True
                return
            world.process.loop.stir(1)

    def _adjust(self, how):
        self._office.adjust_by(self._chance.choice(GUILDS), self._chance.choice(MEMBERS), how, 700)

    def _undo(self):
        self._office.bring_in()
        for _ in GUILDS:
            self._world.rest()
            self._office.undo_import()

    def _rush(self):
        self._players.all_join(SMALL[self._chance.choice(GUILDS)])

    def _overdraw(self):
        """Someone who already has the seats bets all that they have at each."""
        member, guild = self._chance.choice(MEMBERS), self._chance.choice(GUILDS)
        self._top_up(guild, [member])
        for amount in (None, "all"):
            self._world.rest()
            self._players.at_every_table(member, guild, amount)

    def _top_up(self, guild, members):
        for member in members:
            if self._world.model.worth[guild, member.user_id] < _ENOUGH:
                self._office.adjust_by(guild, member, How.GIVE, _ENOUGH)
        self._world.rest()

    def _debt(self):
        """An admin takes everything from someone whose stake is in play."""
        witness = self._world.witness
        if playing := [(each, view) for each, view in witness.views.items() if view.in_play]:
            table_id, view = self._chance.choice(playing)
            member = view.members[view.round.waiting_for[0]]
            self._office.adjust_by(witness.guilds[table_id], member, How.SET, 0)
            self._world.inspect()

    def _bug_in_a_rush(self):
        self._world.process.bugs += 1
        self._players.everywhere()

    def _crash(self, fault=FAULTS[-1]):
        self._world.process.backend.faults.append(fault)
