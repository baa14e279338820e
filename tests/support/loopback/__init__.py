"""A Discord on 127.0.0.1, to run the real process against. ``Loopback`` is the way in."""

from tests.support.loopback.faults import Fault
from tests.support.loopback.server import Count, Loopback, eventually
from tests.support.loopback.world import APPLICATION, CHANNEL, GUILD, TOKEN

__all__ = ["APPLICATION", "CHANNEL", "GUILD", "TOKEN", "Count", "Fault", "Loopback", "eventually"]
