"""The shipped catalogues against the source. ./scripts/translations brings them up to date."""

import gettext
import io
import re

import pytest
from babel.messages.mofile import write_mo

from bot.core.amounts import read_amount, says_free, says_none
from bot.ui.language import catalogues, speaking
from tests.support import translation_faults
from tests.support.catalogues import ROOT, SOURCES, extracted, forms, modules, shipped

each_catalogue = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.parents[1].name)
pytestmark = pytest.mark.xdist_group("catalogues")  # so that one worker extracts


def regions(path):
    found = [
        each for each in catalogues.available().values() if each.catalogue == path.parents[1].name
    ]
    assert found, "It has not been compiled."
    return found


def read(text):
    return read_amount(text, have=1000, most=700, least=5)


def test_the_source_marks_its_text_so_that_babel_finds_it():
    assert len(extracted()) > 100
    faults = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in modules()
        if "language" in (code := path.read_text("utf-8"))
        for line, fault in translation_faults.in_module(code, extracted())
    ]
    assert not faults, "\n".join(faults)


@each_catalogue
def test_a_catalogue_is_complete_and_keeps_what_must_survive(path):
    faults = list(translation_faults.in_catalogue(extracted(), shipped()[path.parents[1].name]))
    assert not faults, "\n".join(faults)


@each_catalogue
def test_the_compiled_catalogue_is_not_stale(path):
    fresh = io.BytesIO()
    write_mo(fresh, shipped()[path.parents[1].name])
    fresh.seek(0)
    wanted, used = gettext.GNUTranslations(fresh), regions(path)[0].translations
    # The header holds dates.
    assert used._catalog | {"": ""} == wanted._catalog | {"": ""}
    assert list(map(used.plural, range(200))) == list(map(wanted.plural, range(200)))


@each_catalogue
def test_plural_forms_divide_numbers_as_the_language_does(path):
    language = regions(path)[0]
    pairs = {
        (language.translations.plural(n), language.locale.plural_form(n)) for n in range(1, 200)
    }
    assert len(pairs) == len(dict(pairs)) == len({form for _, form in pairs})


@each_catalogue
def test_each_typed_word_means_what_its_english_does(path):
    lists = [each for each in shipped()[path.parents[1].name] if each.context == "typed words"]
    assert lists
    for language in regions(path):
        with speaking(language):
            for message in lists:
                english = message.id.split(",")[0]
                for word in map(str.strip, message.string.split(",")):
                    if says := {"none": says_none, "free": says_free}.get(english):
                        assert says(word), word
                    elif english in ("thousand", "million", "billion", "chip"):
                        assert read(f"2 {word}") == read(f"2 {english}"), word
                    else:
                        assert read(word) == read(english), word


@each_catalogue
def test_an_example_of_an_amount_can_be_typed_in_each_region(path):
    for language in regions(path):
        for message in shipped()[path.parents[1].name]:
            english = re.findall("`[^`]+`", " ".join(forms(message.id)))
            if any(map(translation_faults.AN_AMOUNT.fullmatch, english)):
                with speaking(language):
                    for example in re.findall("`[^`]+`", " ".join(forms(message.string))):
                        assert example in english or read(example) >= 0
