import pytest

from bot.features.import_export.readers import read_balances
from tests.support.imports import chosen, ods, refused, xlsx

A, B = 123456789012345678, 987654321098765432
pytestmark = pytest.mark.parametrize("workbook", [xlsx, ods])


def found(content, **choice):
    parsed = read_balances(content, 9, choice=choice)
    return {user: (entry.cents, entry.name) for user, entry in parsed.entries.items()}


def test_the_sheet_with_balances_is_read(workbook):
    rows = [
        ["Our casino"],
        ["User ID", "Name", "Cash", "Bank"],
        [str(A), "Дмитрий", 1.125, 1233.375],
        [f"<@{B}>", 1337, 0, "1,500"],
        ["Total", "", 1.125, 2733.375],
    ]
    content = workbook(Notes=[["Saved in May"]], Empty=[], Money=rows)
    assert found(content) == {A: (123_450, "Дмитрий"), B: (150_000, "1337")}
    parsed = read_balances(content, 9)
    assert (parsed.format, chosen(parsed, "table")) == (workbook.__name__.upper(), ["Money"])


@pytest.mark.parametrize("stored", [A, 123456789012345000, 81384788765712384])
def test_an_id_in_a_cell_of_numbers_is_refused(workbook, stored):
    with refused("Row 3: .* has rounded it.* as text"):
        found(workbook(Money=[["id", "balance"], [str(B), 1], [stored, 5]]))


def test_two_sheets_that_fit_need_a_choice(workbook):
    content = workbook(May=[[str(A), 1]], June=[[str(A), 2]])
    with refused("Several tables"):
        found(content)
    assert found(content, table=["June"]) == {A: (200, "")}


def test_a_workbook_that_was_cut_short_is_refused(workbook):
    with refused("cannot be opened as a workbook"):
        found(workbook(Money=[[str(A), 1]])[:-40])
