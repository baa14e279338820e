"""The table on a phone 390 pixels wide, in every language."""

import re

import pytest

from blackjack import Rules
from bot.store.chips.wallets import Form
from bot.store.guilds.settings import GuildSettings
from bot.ui import audience
from bot.ui.interactions.layout import Picture, screen
from bot.ui.language import catalogues
from bot.ui.table.screens import table_screen
from tests.browser import screenshots
from tests.support import messages
from tests.support.bare_table import BareTable

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]

# What a 390 by 844 phone has left between Discord's header and its message box.
PHONE_ROOM = 660
LANGUAGES = list({each.catalogue: each.code for each in catalogues.available().values()}.values())
SEVEN = ("TS 9H", "AD KC", "TH 6C", "5D 6S", "QS 8H", "2C 3D", "TH 7S")
MOVES = "stand hit double stand hit hit hit surrender"
MEASURE = """messages => messages.map(message => {
    const boxes = name => [...message.querySelectorAll(name)].map(e => e.getBoundingClientRect());
    const rows = boxes(".component-row"), [text] = boxes(".text-display");
    return {height: rows.at(-1).bottom - text.top, rows: rows.map(row => row.height)};
})"""


def table(rig, hands=(), moves="", *, names=screenshots.NAMES, scale=1, rules=None, **cards):
    bare = BareTable(Rules.parse(rules or {}), 10**12, min_bet=5 * scale, max_bet=10_000 * scale)
    bare.names = dict(enumerate(names, 1))
    bare.forms = dict.fromkeys(bare.names, cards.pop("form", Form()))
    if hands:
        rig(*hands, **{"dealer": "6D TC", "then": "KD 9H 4C 5H 7D 2S"} | cards)
        bare.deal({user: screenshots.BETS[user - 1] * scale for user in range(1, len(hands) + 1)})
        bare.play(moves)
    else:
        bare.bet(1, 50 * scale)
    return bare.view()


def states(rig):
    long_names = [f"{n} Wolfgang Maximilian" for n in range(7)]
    return {
        "first": table(rig, rules={"preset": "vegas"}),
        "high rollers": table(rig, scale=1_000),
        "playing": table(rig, SEVEN[:1]),
        "insurance": table(rig, SEVEN[:1], dealer="A 7"),
        "every button": table(rig, SEVEN[:1], rules={"face_down": True}),
        "settled": table(rig, SEVEN, MOVES),
        "settled, long names": table(rig, SEVEN, MOVES, names=long_names, scale=20),
        "settled, with insurance": table(
            rig, ["T 9"] * 7, "insure " * 7, dealer="A K", names=long_names, scale=20
        ),
        "settled, all on a run": table(
            rig, ["T 9"] * 7, "stand " * 7, then="K", form=Form(streak=9)
        ),
    }


def screen_of(view, code):
    """The message less its picture, whose size never changes."""
    settings = GuildSettings(language=code, currency_name="doubloons", currency_emoji="💎")
    with audience.posting(settings):
        whole = table_screen(view, hints=True, picture=Picture("table.png", b"", ""))
    return screen(*whole.view.to_components()[1:])


def words_in(shown):
    text = messages.raw_text(shown.view.to_components())
    return re.findall(r"\w\S*", messages.plain(re.sub("`.*?`", "", text)))


async def test_the_words_are_few(rig):
    counts = {name: len(words_in(screen_of(v, "en"))) for name, v in states(rig).items()}
    assert counts["first"] <= 15
    assert all(count <= 70 for count in counts.values()), counts
    lines = messages.raw_text(screen_of(states(rig)["settled"], "en").view.to_components())
    assert len(lines.splitlines()) == 9  # the dealer's, seven seats' and the next round's


async def test_every_language_keeps_to_600_pixels_and_two_rows_of_buttons(page, rig):
    views = states(rig)
    del views["first"]  # the real one below is that, and a page shows 50 messages at most
    screens = {(code, name): screen_of(views[name], code) for code in LANGUAGES for name in views}

    async def scene(room, rig):
        channel = room.env.bot.get_channel(room.channel.id)
        for each in screens.values():
            await channel.send(**each.to_send())
        await screenshots.first_screen(room, rig)  # a real one, to measure all that is around them

    async with (
        screenshots.staged(scene, "picture") as room,
        screenshots.shown(page, room, 390) as last,
    ):
        *measured, real = await page.locator("#channel-message-list article").evaluate_all(MEASURE)
        around = (await last.bounding_box())["height"] - real["height"]
    assert len(LANGUAGES) == 6
    for (case, each), found in zip(screens.items(), measured, strict=True):
        assert around + found["height"] <= 600, case
        assert found["rows"] == real["rows"] == [32, 32], case
        assert len(messages.buttons(each.view.to_components())) <= 9, case


@pytest.mark.parametrize("scene", ["insurance", "together"])
async def test_three_players_in_play_fit_on_a_phone(page, scene):
    async with (
        screenshots.staged(getattr(screenshots, scene), "picture") as room,
        screenshots.shown(page, room, 390) as message,
    ):
        assert await message.locator("img[alt^='A blackjack table']").is_visible()
        assert (await message.bounding_box())["height"] <= PHONE_ROOM
