import pytest

from bot.ui import language
from bot.ui.language import catalogues
from bot.ui.text import currency

WRITERS = (
    currency.amount,
    currency.figure,
    currency.brief,
    currency.plain_amount,
    currency.plain_figure,
)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    ("code", "bare", "named"),
    [
        ("en", [1, -1], [0, 1.5, 2, 21, 1001]),
        ("de", [1], [0, 2, 101]),
        ("es", [1], [0, 2, 10**6]),
        ("fr", [0, 1, 1.5], [2, 10**6]),
        ("pt-BR", [1], [2]),
        ("ru", [1, 2, 21, 1254], [0, 5, 11, 12, 1250]),
    ],
)
def test_a_name_follows_only_amounts_that_take_its_plural(write, code, bare, named):
    with language.speaking(catalogues.find(code)), currency.named("coins", ""):
        written = {n: write(round(n * 100)) for n in (*bare, *named)}
    assert [n for n, words in written.items() if words.endswith(" coins")] == named
    assert all(written[n][-1].isdigit() for n in bare)


def test_one_keeps_its_emoji_and_a_chip_its_word():
    with currency.named("coins", "💎"):
        assert currency.amount(100, bold=True) == "**1** 💎"
    with currency.named("", "💎"):
        assert currency.amount(100) == "1 chip 💎"
