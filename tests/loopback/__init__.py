"""A Discord on 127.0.0.1, to run the real process against. ``Loopback`` is the way in."""

from tests.loopback.faults import Fault
from tests.loopback.server import Loopback, eventually
from tests.loopback.world import APPLICATION, CHANNEL, GUILD, TOKEN

__all__ = ["APPLICATION", "CHANNEL", "GUILD", "TOKEN", "Fault", "Loopback", "eventually"]
