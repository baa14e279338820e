import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.amounts import parse_amount


def read(text):
    return parse_amount(text, have=12_345, most=10_000)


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
    ],
)
def test_amounts_read_as_people_type_them(text, chips):
    assert read(text) == chips


@pytest.mark.parametrize(
    "text",
    ["", ".", "k", "-1", "55.5", "5.000", "1,00", "1e9", "nan", "0x10", "5²", "1.0005k", "9" * 400],
)
def test_anything_else_is_not_guessed_at(text):
    assert read(text) is None


def test_max_is_all_you_have_when_that_is_less():
    assert parse_amount("max", have=40, most=10_000) == 40


@given(st.integers(0, 10**15))
def test_a_number_reads_back(chips):
    assert (
        read(f"{chips}")
        == read(f"{chips:,}")
        == read(f"{chips // 1000}.{chips % 1000:03}k")
        == chips
    )


@given(st.text() | st.text("0123456789.,_ kmb"))
def test_no_text_breaks_it(text):
    chips = read(text)
    assert chips is None or (type(chips) is int and chips >= 0)
