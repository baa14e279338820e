"""Commands' descriptions and choices, as they are registered."""

import discord
import pytest

from bot.client import Upcard
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.ui.text import length
from tests.support.catalogues import extracted

pytestmark = pytest.mark.xdist_group("catalogues")


@pytest.fixture
async def commands(database):
    bot = Upcard(database, TableSettings(), GuildSettings(), unbelievaboat=UnbelievaBoat("a"))
    await bot.load_commands()
    return await bot.translated_payload()


def parts(part):
    yield part
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from parts(inner)


def wordings(part):
    """A choice's name or anything else's description, under each locale."""
    key = "name" if "value" in part else "description"
    return {discord.Locale.american_english.value: part[key]} | part.get(f"{key}_localizations", {})


async def test_every_description_and_choice_is_marked_and_fits_in_every_language(commands):
    marked = {message.id for message in extracted() if message.context is None}
    every = [wordings(part) for command in commands for part in parts(command)]
    worded = {texts["en-US"] for texts in every if any(map(str.isalpha, texts["en-US"]))}
    assert sorted(worded - marked) == []
    assert [each for texts in every for each in texts.items() if length(each[1]) > 100] == []
    for command in commands:
        longest = sum(max(map(length, wordings(part).values())) for part in parts(command))
        names = sum(len(str(part.get("value", part["name"]))) for part in parts(command))
        assert longest + names <= 8000, command["name"]
