import json

import pytest

from blackjack import Action, Rules
from bot.core.refusals import Refusal
from bot.features.tournaments.refusals import Reason
from bot.ui.table import picture
from bot.ui.table.screens import bet_form, table_screen
from bot.ui.text import currency, refusals
from tests.features.tournaments import steps
from tests.support import messages
from tests.support.bare_table import BareTable
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})
LONGEST = ("@" * 19 + "\u05d0", f"<a:{'x' * 32}:{'9' * 20}>")


async def choose(room, **options):
    await room.admin().slash(room.channel, "casino currency", **options)


async def test_open_tables_are_redrawn_and_a_round_is_told_in_the_currency(room, rig):
    rig("T T", dealer="T 9")
    await room.join(room.ann, 100)
    private = (await room.slash(room.bob, "blackjack", private=True)).response
    await choose(room, name="Gold", emoji="💎")
    assert "Bet 5 to 10,000 Gold 💎, and press Deal." in text_of(private)
    assert "Ann · bet 100 💎\n" in room.text
    assert "Balance 1,000 💎 · " in room.text
    form = await room.click(room.cat, "Bet…")
    assert "From 5 to 10,000 Gold." in json.dumps(form.modal)
    refused = words(await room.join(room.cat, 2))
    assert "from 5 to 10,000 Gold 💎. You have 1,000 Gold 💎 to bet with." in refused
    await choose(room, emoji="none")
    await room.click(room.ann, "Deal", "Stand")
    assert "· +100 · bet 100\nBet 5 to 10,000 Gold, and" in room.text
    assert "Balance 1,100 Gold · " in room.text
    assert "+100 Gold on 100" in words(await room.slash(room.ann, "history"))
    assert "You start with 1,000 Gold in this server" in words(await room.slash(room.ann, "help"))
    await choose(room, name="chips")
    assert "· +100 · bet 100\nBet 5 to 10,000, and" in room.text
    assert "Balance 1,100 · " in room.text


async def test_a_table_keeps_its_own_currency_whoever_started_the_task(room):
    await room.join(room.ann, 100)
    (table,) = room.env.bot.registry.tables(room.guild.id)
    await room.env.bot.guild_settings.change(
        room.guild.id, lambda _: {"currency_name": "gold"}, lambda *_: None
    )
    with currency.named("silver", "🥈"):
        room.env.bot.publishers.of(table).redraw()
    await room.wait(1)
    assert "Balance 1,000 gold · " in room.text


async def test_a_tournament_plays_with_chips_and_its_fee_is_in_the_currency(room, rig):
    await choose(room, name="gold", emoji="💎")
    await steps.start(room)
    table = await steps.enter(room, room.ann)
    form = await room.ann.click(table, label="Bet…")
    seen = [json.dumps(form.modal), words(await room.ann.submit_modal(form, {"amount": "1"}))]
    await steps.deal(room.ann, table, rig, "5 6", 100)
    seen += [text_of(table), text_of(await room.more(room.ann, table))]
    await room.ann.click(table, label="Stand")
    more = await room.more(room.ann, table)
    seen += [words(await room.ann.click(more, label=each)) for each in ("Review", "Verify")]
    seen.append(text_of(more))
    history = (await room.slash(room.ann, "history")).response
    seen += [text_of(table), json.dumps(components_of(history), ensure_ascii=False)]
    for shown in seen:
        played, _, _server = shown.partition("This server")
        assert "gold" not in played
        assert "💎" not in played
    with currency.named("gold", "💎"):
        refused = refusals.refusal(Refusal(Reason.CANNOT_COVER_FEE, fee=500, have=200))
    assert refused.startswith("The fee is 5 gold 💎, and you have 2 gold 💎")


async def test_a_name_stays_text(room):
    await choose(room, name="@everyone {x} **<#1>")
    raw = (await room.slash(room.ann, "balance")).response
    written = raw.content or messages.raw_text(components_of(raw))
    assert written == "You have **1,000** \\@\u200beveryone {x} \\*\\*\\<\\#1\\>."
    assert "{x}" in words(await room.join(room.ann, 2))


@pytest.mark.parametrize("emoji", ["", LONGEST[1]])
async def test_the_fullest_table_fits_with_the_longest_currency(rig, emoji):
    rig(*["2 2"] * 7, dealer="A 2", then="2 " * 400)
    bare = BareTable(Rules(max_hands=4), cents=10**14, max_bet=10**9)
    bare.names = dict.fromkeys(range(1, 8), "@" * 32)
    bare.deal(dict.fromkeys(range(1, 8), 999_999_999))
    shown = []
    with currency.named(LONGEST[0], emoji):
        while play := bare.table.in_play:
            seat = play.round.waiting_for[0]
            moves = (Action.INSURE, Action.SPLIT, Action.STAND)
            bare.act(seat + 1, next(a for a in moves if a in play.round.legal_actions(seat)))
            parts = messages.walk(table_screen(bare.view()).view.to_components())
            shown.append("".join(part.get("content", "") for part in parts))
        (field,) = bet_form("", 10**9, 10**9).to_components()
    assert max(len(each.encode("utf-16-le")) // 2 for each in shown) <= 4000
    assert not emoji or emoji in shown[0]
    assert len(field["description"]) <= 100


@pytest.mark.parametrize(
    ("name", "printed"), [("gold", " gold"), ("金币", ""), ("Galactic Credit Bars", "")]
)
def test_the_picture_has_the_name_alone_if_it_can_print_it(name, printed):
    with currency.named(name, "💎"):
        scene = picture.scene(BareTable().view(), {}, False)
    assert f"Bets 5 to 10,000{printed}" in scene.small_print
