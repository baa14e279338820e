import pytest
import simcord
from structlog.testing import capture_logs

from blackjack import Rules
from blackjack.coach.strategy import strategy
from bot.client import Upcard
from bot.store.server import ServerSettings
from bot.tables.settings import TableSettings
from tests.e2e.room import Room


@pytest.fixture
def logs():
    with capture_logs() as captured:
        yield captured


@pytest.fixture
async def room(request, database, logs, rig, monkeypatch):
    """Every test ends with a clean audit, and with no error logged that it did not remove."""
    marker = request.node.get_closest_marker("table")
    options = dict(marker.kwargs) if marker else {}
    defaults = ServerSettings(**options.pop("server", {}))
    settings = TableSettings(rules=Rules.parse(options.pop("rules", {})), **options)
    # SimCord moves its clock when a real timer fires, so a slow machine must not fire one.
    monkeypatch.setattr("bot.ui.answering._PATIENCE_SECONDS", 60)
    strategy(settings.rules)
    env = simcord.Env(Upcard(database, settings, defaults), shard_count=1, settle_timeout=4)
    await env.start()
    made = Room(env, database, settings, defaults)
    yield made
    await env.shutdown()
    env.raise_errors()
    assert await made.audit() == []
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
