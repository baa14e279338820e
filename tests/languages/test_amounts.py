import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.amounts import BadAmount, Cause, in_plain_english, read_amount, says_free, says_none
from bot.features.limits import screens as limits
from bot.ui.language import catalogues, number, speaking
from bot.ui.text import currency
from tests.support.room import words
from tests.support.small_catalogues import small

SMALL = {code: small(code) for code in ("de", "es-ES", "es-419", "fr", "pt-BR", "ru")}
EVERY = [*SMALL.values(), *catalogues.available().values()]
# The first release's grammar.
RELEASED = re.compile(
    r"(?P<whole>[0-9]+|[1-9][0-9]{0,2}(?:[,_' ][0-9]{3}){1,2})"
    r"(?:(?:\.(?P<point>[0-9]{1,4})|,(?P<comma>[0-9]{1,2}))? ?(?P<scale>[kmb]))?"
)
GROUPS, SCALES = st.sampled_from(["", *",_' "]), st.sampled_from("kmb")
DECIMALS = st.sampled_from(["", ".5", ".25", ".500", ".000", ".005", ".0005", ",5", ",50", ",05"])
PIECES = "1 5 25 0 00 000 500 . , k m e % - $ mil Mio млн all todo chips fichas Jetons"
TYPED = st.lists(st.sampled_from([*PIECES.split(), " ", "\u202f"]), max_size=6).map("".join)


def read(text, language=catalogues.ENGLISH):
    try:
        with speaking(language):
            return read_amount(text, have=12_345, most=10_000, least=5)
    except BadAmount as bad:
        return bad.cause


EXAMPLES = {
    "de": {
        1000: ["1.000", "1,000", "1.000 Jetons", "1.000 chips", "1.000 €", "1 Tsd", "1k Jetons"],
        2500: ["2,5k", "2.5k", "2.500", "2.500k", "2,5 TSD.", "2.500,00"],
        2_500_000: ["2,500k", "2,5 Mio.", "2.5mio", "2,5 Mio. Jetons", "2.500.000"],
        10**9: ["1 Mrd", "1b", "1 billion"],
        5: ["5,00", "min"],
        6172: ["Hälfte", "halfte", "DIE HA\u0308LFTE", "half", "50 %"],
        Cause.AMBIGUOUS: ["2,500 Mio", "2.500 Tsd"],
        Cause.FRACTION: ["7,5", "7,5 Jetons", "0.500", "1,0005 Tsd"],
        Cause.NEGATIVE: ["-1.000", "-2 Mio"],
        Cause.NOT_A_NUMBER: ["5 mil", "todo", "Mio", "Jetons", "1.00.0", "5 alles", "keins"],
    },
    "es-ES": {
        5000: ["5.000", "5 mil", "5mil fichas"],
        5_000_000: ["5m", "5 millones de fichas", "5 MILLON"],
        5 * 10**9: ["5 mil millones"],
        12_345: ["¡Todo!"],
        10_000: ["máximo", "maximo"],
        Cause.NOT_A_NUMBER: ["1 billón"],
    },
    "es-419": {2_500_000: ["2,500 mil", "2.5 millones"], Cause.AMBIGUOUS: ["5.000", "5,00"]},
    "pt-BR": {1500: ["1.500", "1,5 mil"], 2_000_000: ["2 mi", "2 milhoes"]},
    "fr": {
        12_500: ["12 500", "12\u202f500 jetons", "12\u00a0500", "12,5 mille", "12,500"],
        Cause.AMBIGUOUS: ["1.000", "1,500 millions"],
    },
    "ru": {
        1500: ["1\u00a0500 фишек", "1,5 тыс.", "1,5\u043a фишек"],
        12_345: ["ВСЁ", "\u0432\u0441\u0435", "ва-банк", "ва банк"],
        Cause.AMBIGUOUS: ["1.000", "1,500\u043a", "1,500 млн"],
    },
}


@pytest.mark.parametrize("code", EXAMPLES)
def test_amounts_are_read_in_the_readers_way(code):
    wanted = {text: chips for chips, texts in EXAMPLES[code].items() for text in texts}
    assert {text: read(text, SMALL[code]) for text in wanted} == wanted


@given(
    st.tuples(
        st.builds(
            lambda n, mark: f"{n:,}".replace(",", mark),
            st.integers(0, 9999) | st.integers(0, 10**8),
            GROUPS,
        ),
        st.just("") | st.builds("{}{}{}".format, DECIMALS, st.sampled_from(["", " "]), SCALES),
    ).map("".join)
)
def test_what_the_first_release_accepted_keeps_its_value(text):
    match = RELEASED.fullmatch(text)
    whole, decimals = re.sub(r"\D", "", match["whole"]), match["point"] or match["comma"] or 0
    chips = Fraction(f"{whole}.{decimals}") * 1000 ** " kmb".index(match["scale"] or " ")
    wanted = chips if chips.denominator == 1 else Cause.FRACTION
    assert {read(text, language) for language in EVERY} == {wanted}


@given(TYPED | st.text())
def test_a_language_only_adds_forms_and_they_read_the_same_on_the_stores_thread(text):
    english = read(text)
    for language in EVERY:
        chips = read(text, language)
        assert chips == english or isinstance(english, Cause)
        with speaking(language):
            passed_on = in_plain_english(text)
        assert read(passed_on) == chips


@given(st.integers(0, 10**6) | st.integers(0, 10**13))
def test_what_is_printed_reads_back(chips):
    for language in EVERY:
        with speaking(language):
            assert read(number(chips), language) == chips
            assert read(currency.amount(chips * 100), language) == chips
            with currency.named("Taler", "💎"):
                assert read(currency.amount(chips * 100), language) == chips


def test_none_and_free_can_be_typed_in_either_language():
    with speaking(SMALL["pt-BR"]):
        assert all(map(says_none, ["Nenhum", " none ", "`none`"]))
        assert all(map(says_free, ["gratis", "GRÁTIS!", "Free"]))
        assert not any(map(says_none, ["", "0", "tudo", "grátis"]))
    assert not says_none("nenhum")


@pytest.mark.parametrize("code", sorted(catalogues.available().keys() - {"en"}))
def test_the_limit_form_suggests_the_languages_own_word_for_none(code):
    with speaking(catalogues.available()[code]):
        suggested = limits.limit_form().children[0].component.placeholder
        assert says_none(suggested.split()[-1])
        assert "none" not in suggested + limits.not_a_limit()


@pytest.mark.table(
    guild={
        "gift_cap": 5000,
        "gift_receiving_cap": 5000,
        "gift_account_days": 0,
        "gift_member_days": 0,
    }
)
async def test_each_member_types_in_their_own_language(room, install_language):
    install_language(SMALL["de"])
    dora, admin = room.member("Dora", locale="de"), room.speaks(room.admin(), "de")
    await room.slash(admin, "casino chips", member=dora, action="set", amount="8.000 Jetons")
    await room.slash(admin, "casino chips", member=dora, action="take", amount="die Hälfte")
    await room.slash(dora, "give", member=room.bob, amount="1.000")
    await room.join(room.ann, 5)
    await room.join(dora, "0,1 Tsd")
    assert await room.free(dora) == [2900]
    assert "thousands or a decimal" in words(await room.join(room.ann, "1.000"))
