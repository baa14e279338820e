import pytest
from hypothesis import HealthCheck, settings

from blackjack import Shoe
from bot.store.database import open_database
from tests.blackjack.games import stack

pytest.register_assert_rewrite("tests.e2e.room", "tests.tables.pit")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "upcard.db", owner=True) as opened:
        yield opened


@pytest.fixture
def rig(monkeypatch):
    """`rig(hands, dealer=...)` stacks the next round's shoe. It stays stacked through a restart."""
    waiting, by_secret, shuffled = [], {}, Shoe.shuffled

    def stacked_or_shuffled(decks, secret, seeds, dealt=""):
        if secret not in by_secret:
            by_secret[secret] = waiting.pop(0) if waiting else None
        cards = by_secret[secret]
        return Shoe.stacked(cards) if cards else shuffled(decks, secret, seeds, dealt)

    monkeypatch.setattr(Shoe, "shuffled", staticmethod(stacked_or_shuffled))
    return lambda *hands, **rest: waiting.append(stack(*hands, **rest))
