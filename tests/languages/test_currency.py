"""A server can rename its chips, so a message names them only through `bot.ui.text.currency`."""

import os
import re

import pytest

from bot.client import Upcard
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from tests.support.catalogues import extracted, forms, shipped

pytestmark = pytest.mark.xdist_group("catalogues")  # so that one worker extracts

# Where the name itself is chosen, written or read.
NAMING = ("bot/features/currency/", "bot/ui/text/currency.py", "bot/ui/language/typed.py")
# The table's buttons and a tournament's stacks, which are chips in every server, and the cashier's
# buttons where the currency has no name.
STILL_CHIPS = re.compile("chip buttons?|tournament chips?|^(buy|sell) chips$")


def words(text):
    return re.sub(r"\{[^{}]*\}|`[^`]*`", "", " ".join(forms(text))).lower()


async def admin_descriptions(database):
    """Those of /casino, which Discord shows alike in every server, beside `/casino chips`."""
    bot = Upcard(database, TableSettings(), GuildSettings())
    await bot.load_commands()
    found = set()
    for command in bot.tree.get_command("casino").walk_commands():
        found |= {each.description for each in (command, *getattr(command, "parameters", ()))}
    return found


async def test_no_message_calls_a_servers_currency_chips(database):
    exempt = await admin_descriptions(database)
    faults = [
        f"{message.locations[0][0]}: {message.id}"
        for message in extracted()
        if "chip" in STILL_CHIPS.sub("", words(message.id))
        and message.id not in exempt
        and not all(path.startswith(NAMING) for path, _ in message.locations)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("code", shipped())
def test_a_translation_says_chips_only_where_the_english_does(code):
    catalogue = shipped()[code]
    plurals = [words(form).split()[-1] for form in catalogue["{count} chip"].string]
    stem = os.path.commonprefix(plurals)  # noqa: RUF071 (these are words, not paths)
    faults = [
        f"{message.id}: {message.string}"
        for message in catalogue
        if stem in words(message.string)
        and not re.search("chip|stack", words(message.id))
        and message.context != "typed words"
    ]
    assert not faults, "\n".join(faults)
