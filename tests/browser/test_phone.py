import pytest

from tests.browser import screenshots

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]

# What a 390 by 844 phone has left between Discord's header and its message box.
PHONE_ROOM = 660


@pytest.mark.parametrize("scene", ["settled_round", "insurance", "settled_insurance", "together"])
async def test_three_players_fit_on_a_phone(page, scene):
    async with (
        screenshots.staged(getattr(screenshots, scene), "picture") as room,
        screenshots.shown(page, room, 390) as message,
    ):
        assert await message.locator("img[alt^='A blackjack table']").is_visible()
        assert (await message.bounding_box())["height"] <= PHONE_ROOM
