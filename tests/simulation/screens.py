"""What each channel shows, which can lag behind its table or stop altogether."""

from collections import defaultdict, deque
from functools import partial

_LAGS = (0, 0, 0, 0, 0, 0, 0.25, 0.25, 1, 2.5, 8)


class Screens:
    def __init__(self, world):
        self._world = world
        self.shown = defaultdict(partial(deque, maxlen=4))  # by the table's id, the newest last
        self.dark = set()

    def publish(self, table):
        if table.id not in self.dark:
            lag = self._world.chance.choice(_LAGS)
            self._world.process.loop.call_later(lag, self._arrive, table, table.view())

    def darken(self, channel, *, noticed):
        """Edits fail from now on. If the gateway has gone too, the table is told."""
        world = self._world
        self.dark.add(channel)
        if noticed and (table := world.process.registry.at(channel)):
            table.unseen()
            world.witness.watches[channel].hidden(world.clock.now())
            world.note("unseen")

    def light(self):
        channels, self.dark = sorted(self.dark), set()
        for table in filter(None, map(self._world.process.registry.at, channels)):
            self.publish(table)
            self._world.note("seen again")

    def _arrive(self, table, view):
        world, channel = self._world, table.id
        if channel not in self.dark and not table.closed:
            self.shown[channel].append(view)
            table.seen(view)
            world.witness.watches[channel].shown(view, world.clock.now())
