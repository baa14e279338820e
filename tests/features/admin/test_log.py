import pytest

from blackjack.rules import PRESETS, Rules
from bot.features.admin.overrides import CLEARABLE
from bot.features.admin.pages import Page
from bot.features.admin.screens import log, panel
from bot.features.admin.screens.labels import NAMES
from bot.features.admin.store import PAGE_SIZE, Entry
from bot.store.guilds.settings import GuildSettings, limits_of
from bot.ui import text
from bot.ui.interactions import layout
from tests.features.admin.steps import UNUSUAL
from tests.support import messages

MANY = [2**63 - n for n in range(1, 301)]
CURRENCY = {"name": "gold", "emoji": "🪙"}
SEASONS = {"length": "quarterly", "reset": True, "channel": 8}
# The settings that a feature's own command changes: its deed, its details, and what the log says.
OWN_DEEDS = {
    "cashier_rate": ("cashier_on", {"rate": "1/100"}, "100 in cash buys 1 chip"),
    "cashier_cap": ("cashier_cap", {"cap": 300}, "sell 300 chips a day"),
    "cashier_suspended": ("cashier_resumed", {}, "sell again"),
    "currency_name": ("currency", CURRENCY, "the currency to gold"),
    "currency_emoji": ("currency", CURRENCY, "the emoji 🪙"),
    "home_channel": ("lobby", {"channel": 6}, "posted the lobby in <#6>"),
    "lobbies": ("lobby", {"channel": 6}, "posted the lobby in <#6>"),
    "recap_channel": ("recap", {"channel": 7}, "<#7> for the weekly recap"),
    "season_length": ("seasons", SEASONS, "seasons end quarterly"),
    "season_reset": ("seasons", SEASONS, "resetting balances"),
    "season_channel": ("seasons", SEASONS, "in <#8>"),
}
NOT_SET_BY_ADMINS = ("channels_deleted", "channel_settings", "host_language")  # as a whole


def page_of(deed, **details):
    entries = [Entry(2**32, 2**63 - 1, deed, None, details)] * PAGE_SIZE
    found = Page.of(PAGE_SIZE + 1, PAGE_SIZE, 1).holding(entries)
    written = messages.raw_text(log.log(found).view.to_components())
    assert written.count("<t:") == PAGE_SIZE
    assert text.length(written) <= layout.MOST_TEXT
    return messages.plain(written)


def test_every_setting_is_logged_in_words():
    for name, value in GuildSettings():
        if name in OWN_DEEDS:
            deed, details, said = OWN_DEEDS[name]
            assert said in page_of(deed, **details)
        elif name not in NOT_SET_BY_ADMINS:
            assert name in NAMES or name in ("channels", "channel_rules")
            assert "_" not in page_of("settings", changes={name: value})
    assert "changed Chip buttons to 5 10." in page_of(
        "settings", changes={"denominations": [5, 10]}
    )
    assert "Deck to A four-colour deck." in page_of("settings", changes={"four_colours": True})


@pytest.mark.parametrize("page", panel.FIELDS)
def test_a_page_of_the_longest_changes_fits_in_a_message(page):
    longest = {"time_zone": "America/Argentina/ComodRivadavia", "denominations": [10**9] * 4}
    changes = {name: longest.get(name) or limits_of(name)[1] for name in panel.FIELDS[page]}
    assert page_of("settings", changes=changes).count(" changed ") == PAGE_SIZE
    assert (
        page_of("channel_settings", channel=MANY[0], changes=changes).count(" in <#") == PAGE_SIZE
    )


def test_the_longest_lists_fit_and_say_what_they_leave_out():
    assert " more to the allowed" in page_of("channels", added=MANY[:25], removed=MANY[25:50])
    assert "Shuffle" in page_of("channel_rules", channel=MANY[0], switches=UNUSUAL.switches())
    assert "a" * 100 in page_of("deleted", channel=1, name="a" * 100, closed=True)
    assert "Seats" in page_of("cleared", channel=MANY[0], cleared=CLEARABLE)
    released = {"rules": UNUSUAL.switches(), "channel_rules": {str(each): {} for each in MANY}}
    assert " more." in page_of("settings", changes=released)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"channels": [7, 8]}, "Channels: <#7>, <#8>."),
        ({"channels": []}, "Channels: Every channel."),
        ({"channel_rules": {"7": {}}}, "Channels with their own settings: <#7>."),
        (
            {"rules": PRESETS["vegas"].switches()},
            "one card, Ties lose: No, Second card face down: No, Shuffle: After 75%.",
        ),
        ({"rules": Rules(decks=2).switches()}, "Rules: Decks: 2, Dealer hits soft 17: No, "),
    ],
)
def test_a_released_entry_says_all_that_it_holds(changes, said):
    assert said in page_of("settings", changes=changes)
