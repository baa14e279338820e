import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.core.decoding import encoding_of
from bot.features.import_export.readers import read_balances
from tests.support.imports import refused

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
ORNATE = "ab Zoë’€日本語Привет🎲★彡꧁༒꧂\u0337\u0322مرحبا𝓐ᴀⓐ"  # noqa: RUF001


def decode(content):
    return content.decode(encoding_of(content), "replace")


def sheets(letters):
    def sheet(names):
        rows = "".join(f"{8 * 10**17 + n},{name},{n}\r\n" for n, name in enumerate(names))
        return f"{names[0]}\r\nuser_id,name,balance\r\n{rows}"

    return st.lists(st.text(letters, max_size=20), min_size=1, max_size=30).map(sheet)


@given(sheets(ORNATE), st.sampled_from(UNICODE))
def test_any_names_read_back_from_any_unicode_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Zoë José Müller Søren", "cp1252"),
        ("Дмитрий Bob", "cp1251"),
        ("田中 さくら", "cp932"),
        ("Zoë Дмитрий 田中🎲", "utf-16-le"),
        ("Zoë Дмитрий 田中🎲", "utf-16-be"),
    ],
)
def test_names_read_back_with_no_byte_order_mark(names, encoding):
    rows = "".join(f"{n},{name},5\r\n" for n, name in enumerate(names.split(), 1))
    parsed = read_balances(f"id,name,balance\r\n{rows}".encode(encoding), 9)
    assert [entry.name for _, entry in parsed.entries.items()] == names.split()


@pytest.mark.parametrize("rows", [1, 3, 30])
@pytest.mark.parametrize("name", ["Zoë", "José", "Søren", "Björn", "Chloé", "João", "Léa", "Inês"])
def test_one_accent_among_many_figures_is_not_taken_for_cyrillic(name, rows):
    names = [name, *["Bob"] * (rows - 1)]
    lines = (f"{123456789012345678 + 7919 * n},{each},{250 * n}" for n, each in enumerate(names))
    text = "\r\n".join(["user_id,name,balance", *lines])
    assert decode(text.encode("cp1252")) == text


@given(sheets("ab Zoë José Müller Søren ñç€ß"))
def test_windows_1252_keeps_its_figures(text):
    def figures(text):
        return re.sub(r"[^0-9,\n]", "", text)

    assert figures(decode(text.encode("cp1252"))) == figures(text)


def test_an_unknown_code_page_keeps_its_figures():
    assert decode("1,Ѓ,5".encode("cp1251")).endswith(",5")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP"])
def test_a_picture_is_refused_with_the_cause(kind):
    Image.new("RGB", (40, 40), "green").save(picture := io.BytesIO(), kind)
    with refused("not CSV, JSON"):
        read_balances(picture.getvalue(), 9)


def test_a_stray_byte_costs_no_balance():
    content = "id,name,balance\n1,Дмитрий,5\n2,Jos".encode() + b"\xe9,6\n"
    assert [entry.cents for _, entry in read_balances(content, 9).entries.items()] == [500, 600]
