import os

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import open_database
from tests.cluster import running_cluster, why_not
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


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "location" in metafunc.fixturenames
    ):
        metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


def pytest_collection_modifyitems(items):
    """The longest go first, so that no worker is left with one when the others are done."""
    slow = {"simulation": 0, "browser": 1, "process": 1}
    items.sort(key=lambda item: slow.get(item.path.parent.name, 2))


@pytest.fixture(scope="session")
def cluster():
    if reason := why_not():
        (pytest.fail if os.environ.get("TEST_REQUIRE_POSTGRES") else pytest.skip)(reason)
    with running_cluster() as running:
        yield running


@pytest.fixture
def location(request, tmp_path):
    if getattr(request, "param", os.environ.get("TEST_DATABASE")) == "postgresql":
        return request.getfixturevalue("cluster").new_location()
    return tmp_path / "upcard.db"


@pytest.fixture
async def database(location):
    async with open_database(location, owner=True) as opened:
        yield opened


@pytest.fixture
def rig():
    with rigged() as stack_next_round:
        yield stack_next_round
