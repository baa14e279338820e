from itertools import product

import pytest

from bot.features.admin import settings_form
from bot.features.admin.overrides import Editing, Level
from bot.features.admin.pages import Page
from bot.features.admin.screens import lists, log, panel, problems, rules_editor
from bot.features.admin.screens.labels import NAMES
from bot.features.admin.service import AdminActions
from bot.features.admin.settings_form import BadForm, Problem
from bot.features.admin.store import PAGE_SIZE, Entry
from bot.store.guilds.settings import MOST_DENOMINATIONS, GuildSettings
from bot.tables.settings import TableSettings
from bot.tables.state import Place
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import catalogues, speaking
from tests.features.admin.steps import UNUSUAL, logged, new_thread, settings, submit
from tests.support import messages
from tests.support.room import components_of, text_of
from tests.support.small_catalogues import small

GERMAN = small("de", {"Bets and seats": "Einsätze und Plätze", "Maximum bet": "Höchsteinsatz"})
OTHERS = [GERMAN, *map(small, ("es-ES", "es-419", "fr", "pt-BR", "ru"))]


def menus(components):
    return [part for part in messages.walk(components) if part["type"] == 3]


def chosen(shown):
    options = (option for menu in menus(components_of(shown)) for option in menu["options"])
    return [option["label"] for option in options if option.get("default")]


def buttons_in(typed, language):
    with speaking(language):
        try:
            return settings_form.edits({"denominations": typed}, {})["denominations"]
        except BadForm as bad:
            return bad.problem


async def test_the_servers_language_redraws_its_open_tables(room, install_language):
    install_language(GERMAN)
    await room.join(room.ann, 1000)
    assert "1,000" in text_of(room.table)
    await room.configure(language="de")
    await room.wait(5)
    assert "1.000" in text_of(room.table)
    assert "Deutsch" in chosen((await room.panel("look"))[1])
    assert settings(room).language == "de"
    await room.configure(language=None)
    await room.wait(5)
    assert "1,000" in text_of(room.table)
    await room.configure(extra_time=False)
    assert not settings(room).extra_time
    assert await logged(room) == [
        "changed Extra time to Extra time is off.",
        "changed Language to Automatic.",
        "changed Language to Deutsch.",
    ]


async def test_a_language_whose_catalogue_has_gone_counts_as_none(room):
    await AdminActions(room.env.bot.registry, room.guild.id, 1).configure(language="tlh")
    assert "Automatic" in chosen((await room.panel("look"))[1])
    assert await logged(room) == ["changed Language to tlh."]
    await room.configure(language="en")
    assert settings(room).language == "en"


def test_every_language_is_offered_in_one_menu():
    editing = Editing(TableSettings(), GuildSettings(), Place(1, 2), Level.GUILD)
    drawn = panel.look(editing).view.to_components()
    offered = [option["value"] for option in menus(drawn)[-1]["options"]]
    assert offered == ["None", *catalogues.available()]
    assert len(offered) <= 25
    assert len(list(messages.walk(drawn))) <= 40


@pytest.mark.parametrize(
    ("opened_in", "sent_in", "filled"), [("de", "en-US", "10 000"), ("en-US", "de", "10,000")]
)
async def test_a_form_saves_only_its_edits_if_the_language_changes(
    room, install_language, opened_in, sent_in, filled
):
    install_language(GERMAN)
    await room.configure(max_bet="10k")
    admin, shown = await room.panel("table", room.speaks(room.admin(), opened_in))
    assert ("Höchsteinsatz: 10.000" in text_of(shown)) == (opened_in == "de")
    form = await admin.click(shown, label="Edit…")
    assert form.modal["components"][1]["component"]["value"] == filled
    await room.configure(max_bet="20k")
    await submit(room.speaks(admin, sent_in), form, seats="3")
    assert (settings(room).max_bet, settings(room).seats) == (20_000, 3)


def test_a_language_only_adds_ways_to_list_chip_buttons():
    amounts = ("5", "100", "1,000", "2,500", "1.000", "1.5k", "2,5k")
    for size, between in product((1, 2, 3), (" ", ",")):
        for typed in map(between.join, product(amounts, repeat=size)):
            if isinstance(english := buttons_in(typed, catalogues.ENGLISH), tuple):
                assert {buttons_in(typed, language) for language in OTHERS} == {english}, typed
    assert buttons_in("500 1.000 2,5k", GERMAN) == (500, 1_000, 2_500)
    assert buttons_in("1.000, 5.000; 1 Mio.", GERMAN) == (1_000, 5_000, 10**6)
    assert buttons_in("500 1\u202f000", small("fr")) is Problem.CHIPS_AMBIGUOUS


def test_the_words_for_chip_buttons_have_their_number():
    assert MOST_DENOMINATIONS == 4
    assert "four" in problems.hint("denominations")


def test_lists_are_cut_short_in_a_language_with_longer_words(monkeypatch):
    monkeypatch.setattr(rules_editor, "_label", lambda name: "x" * 45)
    monkeypatch.setattr(lists, "name_of", lambda name: NAMES[name]().ljust(45, "x"))
    details = {"channel": 2**62, "switches": UNUSUAL.switches()}
    entries = [Entry(2**32, 2**62, "channel_rules", None, details)] * PAGE_SIZE
    channels = range(2**62, 2**62 + 4)
    own = dict.fromkeys(panel.FIELDS["clocks"] | {"min_bet": 0, "max_bet": 0}, 600)
    guild = GuildSettings(
        channel_rules=dict.fromkeys(channels, UNUSUAL.switches()),
        channel_settings=dict.fromkeys(channels, own),
    )
    for screen in (
        log.log(Page.of(PAGE_SIZE, PAGE_SIZE, 1).holding(entries)),
        lists.own_settings(TableSettings(), guild, 1),
    ):
        written = messages.raw_text(screen.view.to_components())
        assert " more." in written
        assert text.length(written) <= layout.MOST_TEXT


async def test_words_say_whose_settings_are_being_edited(room):
    admin, thread = room.admin(), await new_thread(room, room.channel)
    shown = (await admin.slash(thread, "casino settings")).response
    for label, said in (
        ("This thread", "this thread's settings"),
        ("Channel", "the settings of this thread's channel"),
        ("Server", "the server's settings"),
    ):
        await admin.click(shown, label=label)
        assert f"You are editing {said}." in text_of(shown)
