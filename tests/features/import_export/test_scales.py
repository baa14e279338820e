import json
import re
import sqlite3
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.faults import Note
from bot.features.import_export.readers.scales import read_scale, scaled_cents, suggest
from tests.support.imports import refused
from tests.support.room import text_of

SPELLINGS = {
    Fraction(1, 1000): (
        *("0.001", "0,001", ".001", "1/1000", "1 / 1,000", "1/1.000", "1/1k", "1:1000", "÷1000"),
        *("/ 1 000", "0.1%", "0,1 %", "1e-3", "10^-3", "1 to 1000", "Divide by 1000", "x0.001"),
    ),
    Fraction(1, 10**9): ("1/1b", "1/1,000,000,000", "1:1.000.000.000", "÷ 1 billion"),
    Fraction(10): ("10", "x10", "10x", "\xd7 10", "*10", "1000%", "1,000%"),
    Fraction(3, 2): ("1.5", "1,5", "3/2", "150%"),
    Fraction(1, 2): ("half", "0.500", "1:2"),
}


def test_a_scale_is_read_as_people_type_it():
    for scale, spellings in SPELLINGS.items():
        for typed in (*spellings, str(scale)):
            assert read_scale(typed) == scale, typed


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        ("thousands or a decimal", ("1.000", "1,500", "1/2.500")),
        ("dividing or multiplying", ("1000:1", "1000 to 1", "2:3")),
        ("below zero", ("-1", "-90%")),
        ("nothing", ("0", "0%", "0/5")),
        ("divide by 0", ("1/0", "÷0")),
        ("must be from", ("1e-25", "1t")),
        ("cannot be read", ("", "auto", "nan", "+10%", "1/2/3", "1..2", "%", "5²", "1e999")),
        ("too long", ("1" * 41,)),
    ],
)
def test_a_scale_with_no_one_meaning_is_refused_with_its_cause(cause, spellings):
    for typed in spellings:
        with refused(cause):
            read_scale(typed)


@given(st.integers(-(10**39), 10**39), st.integers(1, 1000), st.integers(1, 10**24))
def test_scaling_is_exact_and_rounds_once(thousandths, top, bottom):
    exact = round(Fraction(thousandths, 1000) * top / bottom * 100)
    cents = scaled_cents(Decimal(f"{thousandths}e-3"), Fraction(top, bottom))
    assert cents == max(-(10**15), min(exact, 10**15))


def test_every_kind_of_file_is_scaled_before_any_limit_or_rounding(tmp_path):
    def cents(parsed):
        return [entry.cents for _, entry in parsed.entries.items()]

    huge, scale = 1234567 * 10**22, Fraction(1, 10**24)
    rows = [(huge, 5 * 10**21), (huge, 5 * 10**21 + 1), (1, 0), ("Infinity", 0)]
    sheet = "id,cash,bank\n" + "".join(f"{n},{a},{b}\n" for n, (a, b) in enumerate(rows, 1))
    listed = json.dumps([{"id": n, "cash": a, "bank": b} for n, (a, b) in enumerate(rows, 1)])
    for text in (sheet, listed):
        parsed = read_balances(text.encode(), 9, scale=scale)
        assert (cents(parsed), parsed.notes[Note.VANISHED]) == ([1234568, 1234568, 0, 10**15], 1)
    assert cents(read_balances(b"id,cash\n1,0.004\n2,0.00025", 9, scale=Fraction(100))) == [40, 2]
    with closing(sqlite3.connect(tmp_path / "nadeko.db")) as theirs, theirs:
        theirs.execute("CREATE TABLE DiscordUser (UserId, CurrencyAmount)")
        theirs.execute("INSERT INTO DiscordUser VALUES (1, 9000000000000000000)")
    assert cents(read_balances(tmp_path / "nadeko.db", 9, scale=Fraction(1, 10**15))) == [900_000]


def middle(*balances):
    rows = "".join(f"{n},{chips}\n" for n, chips in enumerate(balances, 1))
    return read_balances(f"id,balance\n{rows}".encode(), 9).middle


@given(st.integers(1, 10**22), st.integers(1, 10**7), st.integers(1, 10**4))
def test_a_suggestion_makes_the_middle_balance_playable_and_is_not_followed_by_another(
    chips, low, width
):
    found, high = middle(0, chips, 3 * chips), low * width
    scale = suggest(found, Fraction(1), low, high) or Fraction(1)
    assert width < 10 or low * 0.999 <= chips * scale <= high * 1.001
    assert suggest(found, scale, low, high) is None


def test_balances_that_no_scale_would_mend_get_no_suggestion():
    for balances in ((0, -5, "inf"), ("1e-300",), ("1e39",)):
        assert suggest(middle(*balances), Fraction(1), 50, 50_000) is None


@pytest.mark.table(guild={"look": "text"})
async def test_an_economy_of_billions_lands_playable_and_can_be_undone(room, rig):
    admin, balances = room.admin(), (2_345_678_901, 40 * 10**12, 1_000_000)
    rows = (
        f"{who.id},{n}" for who, n in zip((room.ann, room.bob, room.cat), balances, strict=True)
    )
    file = ("old.csv", "\n".join(["id,balance", *rows]).encode())

    async def preview(**options):
        return (await room.slash(admin, "casino import", file=file, **options)).response

    words = text_of(await preview())
    assert "is over the cap" in words
    suggested = re.search(r"again with scale:(\S+) to make the middle one about 2,350,", words)[1]
    assert "dividing or multiplying" in text_of(await preview(scale="1000000:1"))
    shown = await preview(scale=suggested)
    assert "Each balance is divided by 1,000,000.\nIt is then rounded" in text_of(shown)
    assert not re.search("over the cap|again with", text_of(shown))
    await admin.click(shown, label="Import")
    assert await room.free(room.ann, room.bob, room.cat) == [2345.68, 40_000_000, 1]
    await room.play(rig, room.ann, "win")
    await admin.click((await room.slash(admin, "casino undo")).response, label="Undo the import")
    assert await room.free(room.ann) == [1100]
