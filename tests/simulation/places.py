"""The servers, their channels, and the threads that the bot opens in them."""

import asyncio

from bot.tables.state import Place

CHANNELS = {11: 1, 12: 1, 13: 1, 21: 2, 22: 2}  # and their servers
GUILDS = (1, 2)
SMALL = {1: 13, 2: 22}  # each server's channel with few seats, which often overflows
_MOST_THREADS = 2  # in a channel. Discord refuses the next


class Places:
    """Discord keeps these, so they outlast a crash."""

    def __init__(self, world):
        self._world = world
        self._parents = {}  # by thread
        self._opening = set()

    def of(self, channel):
        return Place(channel, self._parents.get(channel))

    def guild_of(self, channel):
        return CHANNELS[self._parents.get(channel, channel)]

    def threads_in(self, parent):
        return [thread for thread, its in self._parents.items() if its == parent]

    async def open_thread(self, parent, _number):
        """It takes a while, and it can fail, even after the thread is made."""
        chance = self._world.chance
        assert parent not in self._opening, "a rush opened two threads at once"
        self._opening.add(parent)
        try:
            await asyncio.sleep(chance.choice((0, 0.25, 1)))
        finally:
            self._opening.remove(parent)
        if len(self.threads_in(parent)) == _MOST_THREADS or chance.random() < 0.2:
            self._world.note("thread refused")
            return None
        thread = 100 + len(self._parents)
        self._parents[thread] = parent
        self._world.note("thread opened")
        return thread if chance.random() < 0.9 else None
