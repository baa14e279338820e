import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import open_database
from tests.rig import rigged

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
def rig():
    with rigged() as stack_next_round:
        yield stack_next_round
