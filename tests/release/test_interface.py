"""Every later version offers all that a release did."""

import json

import pytest

from tests.support import interface
from tests.support.room import words

# The verbs of confirmations that were not bound to what they showed, so they must not work.
UNBOUND = (
    *("cancel", "rest", "forget", "season", "seasons"),
    *("tstart", "tend", "tcancel", "tpay", "buy", "sell", "champion"),
)


@pytest.mark.parametrize("release", interface.RELEASES, ids=lambda release: release.stem)
async def test_all_that_a_release_offered_is_still_offered(release, database):
    released = json.loads(release.read_text("utf-8"))
    released["button_verbs"] = [verb for verb in released["button_verbs"] if verb not in UNBOUND]
    assert list(interface.broken(released, await interface.describe(database))) == []


async def test_an_old_confirmation_does_nothing_and_says_so(room):
    admin = room.admin()
    message = (await room.slash(admin, "help")).response.message
    for verb in UNBOUND:
        assert "out of date" in words(await room.click_id(admin, f"u1:{verb}::1", message))


@pytest.mark.parametrize(
    ("today", "found"),
    [
        ({}, "/commands/give is gone"),
        ({"give": {}}, "/commands/give/to is gone"),
        (
            {"give": {"to": {"required": False, "choices": []}}},
            "/commands/give/to/choices/a is gone",
        ),
        (
            {"give": {"to": {"required": True, "choices": ["a"]}}},
            "/commands/give/to/required was False and is True",
        ),
        (
            {"give": {"to": {"required": False, "choices": ["a"]}, "why": {"required": True}}},
            "/commands/give/why is new and required",
        ),
    ],
)
def test_the_comparison_sees_each_kind_of_break(today, found):
    released = {"commands": {"give": {"to": {"required": False, "choices": ["a"]}}}}
    assert list(interface.broken(released, {"commands": today})) == [found]
