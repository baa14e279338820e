from types import SimpleNamespace

import pytest

from bot.features.admin.screens import commands, panel
from bot.features.admin.store import PAGE_SIZE
from bot.store.guilds.settings import GuildSettings, limits_of
from bot.ui import text
from bot.ui.interactions import layout
from tests.support import messages


def test_every_setting_is_logged_in_words():
    for name, value in GuildSettings():
        assert name not in panel.change(name, value).split("`")[1::2]
    assert panel.change("denominations", [5, 10]) == "**Chip buttons** to `5 10`"
    assert panel.change("four_colours", True) == "the deck to `A four-colour deck`"


@pytest.mark.parametrize("page", panel.FIELDS)
def test_a_page_of_the_longest_changes_fits_in_a_message(page):
    longest = {"time_zone": "America/Argentina/ComodRivadavia", "denominations": [10**9] * 4}
    changes = {name: longest.get(name) or limits_of(name)[1] for name in panel.FIELDS[page]}
    entry = SimpleNamespace(
        at=2**32, admin_id=2**63 - 1, user_id=None, deed="settings", details={"changes": changes}
    )
    found = SimpleNamespace(entries=[entry] * PAGE_SIZE, number=1, last=2)
    written = messages.raw_text(commands.log(found).view.to_components())
    assert written.count(" changed ") == PAGE_SIZE
    assert text.length(written) <= layout.MOST_TEXT
