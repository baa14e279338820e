"""Screens that no feature's own tests reach, for the room's watch on untranslated text."""

import discord
import pytest

from blackjack import Action, Rules
from bot.ui import text
from bot.ui.language import catalogues, speaking
from bot.ui.table.screens import table_screen
from tests.support import messages
from tests.support.bare_table import BareTable
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})
ID = 123456789012345678


async def answer(room, who, command, **options):
    result = await room.slash(who, command, **options)
    return text_of(result.response or result.followups[0])


async def test_the_log_of_each_kind_of_admin_action(room):
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    admin = room.guild.add_member(
        room.env.create_user("Admin"), roles=[room.guild.create_role("Staff", permissions=powers)]
    )
    for change in ({"look": "emoji"}, {"four_colours": True}, {"hints": False}):
        await room.configure(**change)
    for barred in (True, False):
        await room.slash(admin, "casino bar", member=room.bob, barred=barred)
    await room.slash(admin, "casino season", length="quarterly")
    asked = await room.slash(admin, "casino tournament start", weekly=True)
    await admin.click(asked.response, label=messages.live(components_of(asked.response))[-1])
    assert "Nobody has entered" in await answer(room, room.ann, "tournament standings")
    await room.slash(admin, "casino tournament stop")
    log = await answer(room, admin, "casino log")
    for line in ("Look", "Deck", "Hints", "back", "quarterly", "stopped the weekly"):
        assert line in log


async def test_the_faults_in_an_imported_file(room, watch):
    watch.allow("Expecting value")  # from Python's own parser
    admin = room.admin()
    for content, cause in {
        "id,balance\n": "no balances",
        f"id,balance\n{ID}x,5": "not a Discord id",
        f"id,balance\n{ID},x": "not a balance",
        f"id,balance\n{ID},5\n{ID},6": r"repeated \(Line 2",
        f"id,balance,balance\n{ID},5,6": "Choose the column",
        f'id,balance\n{ID},"5\n{ID + 1},6': "quote",
        "[[1, 2]]": "no balances",
        '{"id": ': "not JSON",
        f'[{{"id": "{ID}", "balance": 5}}, {{"id": "{ID}", "balance": 6}}]': r"repeated \(Entry 1",
    }.items():
        assert cause in await answer(room, admin, "casino import", file=("a.csv", content.encode()))


async def test_the_faults_in_a_scale_and_in_a_currency(room):
    admin, file = room.admin(), ("a.csv", f"id,balance\n{ID},5".encode())
    for scale, cause in {
        "-1": "below zero",
        "0": "with nothing",
        "1/0": "divide by 0",
        "x": "cannot be read as a number",
        "1.000": "could be thousands or a decimal",
    }.items():
        assert cause in await answer(room, admin, "casino import", file=file, scale=scale)
    for options, cause in (
        ({"name": "k"}, "would read as part of an amount"),
        ({"name": "!"}, "needs a letter or a currency sign"),
        ({"name": "gems <:Gem:1>"}, "and not in the name"),
        ({"name": "💎"}, "needs a letter or a currency sign"),
        ({"name": "g" * 30}, "name can have up to"),
        ({"emoji": "g"}, "The emoji must be a single one"),
    ):
        said = words(await admin.slash(room.channel, "casino currency", **options))
        assert cause in said
        assert said.endswith("Nothing was changed.")


async def test_the_fullest_table_fits_in_every_language(rig):
    """The watch leaves the table out, because it is shortened to fit."""
    rig(*["2 2"] * 7, dealer="A 2", then="2 " * 400)
    bare = BareTable(Rules(max_hands=4), cents=10**14, max_bet=10**9)
    bare.names = dict.fromkeys(range(1, 8), "@" * 32)
    bare.deal(dict.fromkeys(range(1, 8), 999_999_999))
    views = []
    while play := bare.table.in_play:
        seat = play.round.waiting_for[0]
        legal = play.round.legal_actions(seat)
        bare.act(seat + 1, next(a for a in (Action.INSURE, Action.SPLIT, Action.HIT) if a in legal))
        views.append(bare.view())
    for language in catalogues.available().values():
        for view in views[::-20]:
            with speaking(language):
                parts = messages.walk(table_screen(view).view.to_components())
            assert text.length("".join(part.get("content", "") for part in parts)) <= 4000
