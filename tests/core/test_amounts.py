import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.amounts import BadAmount, Cause, read_amount, read_figure


def read(text):
    try:
        return read_amount(text, have=12_345, most=10_000, least=5)
    except BadAmount as bad:
        return bad.cause


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("250", 250),
        (" 250 ", 250),
        ("1,000", 1000),
        ("1 000", 1000),
        ("1\u202f000", 1000),
        ("1.5k", 1500),
        ("1,5k", 1500),
        ("2 K", 2000),
        (".5k", 500),
        ("1.005k", 1005),
        ("1m", 10**6),
        ("\uff12\uff15", 25),
        ("half", 6172),
        ("ALL", 12_345),
        ("all in", 12_345),
        ("max", 10_000),
        ("min", 5),
        ("50%", 6172),
        ("12.5 %", 1543),
        ("100\uff05", 12_345),
        ("1/2", 6172),
        ("All in!", 12_345),
        ("2e3", 2000),
        ("1.5E+3", 1500),
        ("1e9", 10**9),
        ("$100", 100),
        ("100 €", 100),
        ("+100", 100),
        ("$1.5k", 1500),
        ("100 chips", 100),
        ("1 Chip", 1),
        ("2k coins", 2000),
        ("`250`", 250),
        ("\u200e250", 250),
        ("100.00", 100),
        ("100,00", 100),
        ("100.", 100),
        ("1000.000", 1000),
        ("1,000.00", 1000),
        ("1.000,00", 1000),
        ("1.000.000", 10**6),
        ("1,00,000", 100_000),
        ("1\u2019000", 1000),
        ("1,500k", 1_500_000),
        ("1,000,5k", 1_000_500),
        ("\uff11\uff0c\uff10\uff10\uff10", 1000),
        ("\u0661\u0660\u0660", 100),
        ("1\u043a", 1000),
        ("1,5\u041a", 1500),
        ("2kk", 2 * 10**6),
        ("2 thousand", 2000),
    ],
)
def test_amounts_read_as_people_type_them(text, chips):
    assert read(text) == chips


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (
            Cause.NOT_A_NUMBER,
            ["", ".", "k", "$", "nan", "0x10", "5²", "1 0", "1.2.3", "5$5", "%", "50¢"],
        ),
        (Cause.NEGATIVE, ["-1", "-$5", "$-5", "\u221250%"]),
        (Cause.FRACTION, ["55.5", "55,5", "1.0005k", "5e-1", "0.500", "0,500"]),
        (Cause.AMBIGUOUS, ["5.000", "1.500", "$2.500", "1,00", "1,500\u043a"]),
        (Cause.TOO_LONG, ["9" * 400]),
    ],
)
def test_anything_else_is_not_guessed_at(cause, texts):
    assert {text: read(text) for text in texts} == dict.fromkeys(texts, cause)


@pytest.mark.parametrize("text", ["all", "50%", "max", "min"])
def test_a_share_needs_something_to_be_a_share_of(text):
    with pytest.raises(BadAmount, match="NEEDS_A_FIGURE"):
        read_figure(text)


def test_max_is_all_you_have_when_that_is_less():
    assert read_amount("max", have=40, most=10_000) == 40


@given(st.integers(0, 10**15))
def test_a_number_reads_back(chips):
    assert (
        read(f"{chips}")
        == read(f"{chips:,}")
        == read(f"{chips // 1000}.{chips % 1000:03}k")
        == chips
    )


@given(st.text() | st.text("0123456789.,_ kmbe%$-+"))
def test_no_text_breaks_it(text):
    chips = read(text)
    assert isinstance(chips, Cause) or (type(chips) is int and chips >= 0)
