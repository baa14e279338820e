from decimal import Decimal

import pytest

from bot.ui.language import catalogues, ngettext, speaking
from bot.ui.text import currency
from tests.support.small_catalogues import small

CHIPS = ("{count} chip", "{count} chips")
RUSSIAN = catalogues.find("ru") or small(
    "ru", {CHIPS: ("{count} фишка", "{count} фишки", "{count} фишек")}
)


@pytest.mark.parametrize(
    ("count", "written"),
    [
        ("1", "1 фишка"),
        ("2", "2 фишки"),
        ("5", "5 фишек"),
        ("11", "11 фишек"),
        ("21", "21 фишка"),
        ("7.5", "7,5 фишки"),
        ("21.5", "21,5 фишки"),
        ("0", "0 фишек"),
        ("-21", "-21 фишка"),
        ("1001", "1\u00a0001 фишка"),
    ],
)
def test_russian_has_three_forms_and_a_fraction_takes_the_second(count, written):
    with speaking(RUSSIAN):
        assert ngettext(*CHIPS, Decimal(count)) == written
        assert currency.amount(int(Decimal(count) * 100)) == written


def test_a_fraction_below_two_is_singular_in_french_and_plural_in_english():
    with speaking(small("fr", {CHIPS: ("{count} jeton", "{count} de jetons", "{count} jetons")})):
        assert [currency.amount(cents) for cents in (150, 250)] == ["1,5 jeton", "2,5 jetons"]
    assert currency.amount(150) == "1.5 chips"
