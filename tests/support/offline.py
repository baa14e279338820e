"""The real tables and store, with no Discord and a clock that a test sets."""

from bot.core.tasks import Tasks
from bot.store.guilds.cache import Servers
from bot.store.guilds.settings import ServerSettings
from bot.tables.registry import Casino
from bot.tables.settings import TableSettings


class Timers(Tasks):
    """Keeps the timers, for a test to fire at the worst moment."""

    def later(self, seconds, work):
        self.latest = work
        return super().later(3600, work)


def casino_on(database, now=lambda: 0, **settings):
    servers = Servers(database, ServerSettings(**settings), now)
    return Casino(database, Timers(), servers, TableSettings(), lambda table: None)
