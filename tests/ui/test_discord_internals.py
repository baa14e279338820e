"""Fails when discord.py moves a private part that we use.

``use_api`` and ``use_gateway`` are not here: every test under tests/process needs both to connect.
Nor is ``update_message``, which answers every click there.
"""

from types import SimpleNamespace

import discord
import pytest
from discord import ui

from bot.ui import discord_internals
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id


async def test_our_json_is_what_discord_py_would_build():
    button = ui.Button(label="Hit", custom_id="u1:hit:ab:0")
    theirs = ui.LayoutView().add_item(
        ui.Container(ui.TextDisplay("Cards"), ui.Separator(), accent_colour=layout.FELT)
    )
    theirs.add_item(ui.ActionRow(button))
    ours = layout.screen(
        layout.box("Cards", layout.DIVIDER), layout.row(layout.button("Hit", Id("hit", "ab")))
    )
    box, row = ours.view.to_components()
    assert [box | {"spoiler": False}, row] == theirs.to_components()
    assert discord_internals.json_of(button) == row["components"][0]


def test_the_parser_that_we_replace_is_the_one_that_discord_py_has():
    client = discord.Client(intents=discord.Intents.none())
    assert "MESSAGE_UPDATE" in client._connection.parsers
    discord_internals.ignore_message_edits(client)
    assert client._connection.parsers["MESSAGE_UPDATE"]({}) is None


def test_only_the_messages_that_are_wanted_are_parsed():
    client, parsed = discord.Client(intents=discord.Intents.none()), []
    parsers = client._connection.parsers
    assert "MESSAGE_CREATE" in parsers
    parsers["MESSAGE_CREATE"] = parsed.append
    discord_internals.screen_messages(client, lambda payload: payload["id"] == 2)
    for number in (1, 2, 3):
        parsers["MESSAGE_CREATE"]({"id": number})
    assert parsed == [{"id": 2}]


def test_keeping_only_the_token_drops_what_discord_py_keeps():
    interaction = SimpleNamespace()
    kept = discord.Interaction.response.__get__(interaction, None)
    assert discord.Interaction.response.__get__(interaction, None) is kept
    discord_internals.keep_only_token(interaction)
    assert vars(interaction).keys() <= set(discord.Interaction.__slots__)
    assert discord.Interaction.response.__get__(interaction, None) is not kept


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"a\ud83d", "a\ufffd"),
        (r"\ude00\ud83d\ude00\ud83d", "\ufffd\U0001f600\ufffd"),
        (r"\\ud83d\ud83dé", "\\ud83d\ufffdé"),
    ],
)
def test_only_the_lone_half_of_a_surrogate_pair_is_replaced(monkeypatch, written, read):
    monkeypatch.setattr(discord.utils, "_from_json", discord.utils._from_json)
    discord_internals.replace_lone_surrogates()
    assert discord.utils._from_json(f'{{"{written}": ["{written}", 1]}}') == {read: [read, 1]}
