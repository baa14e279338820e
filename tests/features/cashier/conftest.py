import pytest

from bot.features.cashier.unbelievaboat import UnbelievaBoat
from tests.support.unbelievaboat import TOKEN, serving


@pytest.fixture
async def boat(monkeypatch):
    monkeypatch.setattr("bot.features.cashier.unbelievaboat._A_SECOND", 1_000)
    async with serving() as made:
        yield made


@pytest.fixture
def unbelievaboat(boat):
    return UnbelievaBoat(TOKEN, boat.url)
