"""The checks on translations, shown to fail."""

import pytest
from babel.messages.catalog import Catalog

from bot.ui import audience
from bot.ui.art import lettering
from bot.ui.language import _, speaking
from tests.support import translation_faults
from tests.support.pseudo import lengths
from tests.support.pseudo.alphabet import PSEUDO
from tests.support.pseudo.fields import fields

ENGLISH = "**{name}** can use `/daily` or `1.5k`."
ROUNDS = ("One round", "{count} rounds")


def catalog(messages, locale="de", **options):
    made = Catalog(locale=locale)
    for english, translated in messages.items():
        made.add(english, translated, **options)
    return made


def faults(english, translated, **options):
    found = translation_faults.in_catalogue(catalog({english: ""}), catalog(translated, **options))
    return " ".join(found)


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ("", "Missing"),
        ("**{Name}** kann `/daily` oder `1.5k`.", "placeholders"),
        ("**{name** kann `/daily` oder `1.5k`.", "placeholders"),
        ("**er** kann `/daily` oder `1.5k`.", "placeholders"),
        ("**{name}** kann `/heute` oder `1.5k`.", "code"),
        ("**{name}* kann `/daily` oder `1.5k`.", "markdown"),
        ("**{name}** kann `/daily` oder `1.5k`. https://example.org", "links"),
    ],
)
def test_a_bad_translation_is_found(translated, fault):
    assert fault in faults(ENGLISH, {ENGLISH: translated})


def test_stale_and_incomplete_catalogues_are_found():
    good = {ENGLISH: "`/daily` oder `1,5k` kann **{name}** nutzen."}
    assert faults(ENGLISH, good) == ""
    assert "fuzzy" in faults(ENGLISH, good, flags=["fuzzy"])
    assert "No longer" in faults(ENGLISH, good | {"Gone": "Weg"})
    assert "Missing" in faults(ENGLISH, {})
    assert faults(ROUNDS, {ROUNDS: ("Eine Runde", "{count} Runden")}) == ""
    assert "Missing" in faults(ROUNDS, {ROUNDS: ("{count} x", "{count} y")}, locale="ru")
    assert "placeholders" in faults(ROUNDS, {ROUNDS: ("x", "{count} y", "{count} z")}, locale="ru")


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("def f(): return f\"- {_('Hit')}\"", "f-string"),
        ("def f(x): return _(x)", "literal"),
        ("def f(x): return _(f'{x} wins')", "literal"),
        ("def f(): return _('{name} wins', who=1)", "Nothing fills"),
        ("def f(): return _('Stand')", "not extract"),
        ("HIT = _('Hit')", "on import"),
        ("def f(x): return [1 for _ in x]", "bound"),
        ("f = lambda _: 1", "bound"),
    ],
)
def test_text_that_is_marked_wrongly_is_found(code, fault):
    ((line, found),) = translation_faults.in_module(
        f"from bot.ui.language import _\n{code}", catalog({"Hit": "", "{name} wins": ""})
    )
    assert line == 2
    assert fault in found


def test_a_field_that_is_too_long_in_one_language_names_the_message():
    with speaking(PSEUDO):
        (title,) = fields({"data": {"title": _("Bet for {name}", name="n" * 20)}})
    catalogs = {
        "de": catalog({"Bet for {name}": "x" * 26 + "{name}"}),
        "fr": catalog({"Bet for {name}": "x" * 25 + "{name}"}),
    }
    (fault,) = lengths.too_long(title, catalogs)
    assert "46 characters in de" in fault
    assert "'Bet for {name}'" in fault
    assert list(lengths.allowances(title).values()) == [25 + len("{name}")]


async def test_english_is_found_in_a_message_and_in_a_picture(room, watch):
    await room.join(room.ann, 5)
    assert watch.faults() == []
    channel = room.env.bot.get_channel(room.channel.id)
    with audience.posting(room.defaults):
        sent = await channel.send(_("{name} waits.", name="Ann") + " Hurry")
        lettering.coverage("Tip", 20, 30)
    await channel.send(_("Nobody chose my reader."))
    assert sent.content == "Ann waits. Hurry"
    message, unchosen, picture = watch.faults()
    assert "['Hurry']" in message
    assert "Nobody" in unchosen
    assert "['Tip']" in picture
    watch.allow("Hurry", "Tip", "Nobody chose my reader")
