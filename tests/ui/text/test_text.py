import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.actions import Objection
from bot.core.refusals import Refusal, Why
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.screens.refusals import SENTENCES
from bot.ui import text
from bot.ui.interactions import ids
from bot.ui.text import refusals


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("Ann", "Ann"),
        ("_a_*b*", r"\_a\_\*b\*"),
        ("<@1>", "\\<\\@\u200b1\\>"),
        ("https://a.b", r"https\:\/\/a\.b"),
        ("a\n# b", r"a \# b"),
        ("a\\", "a\\\\"),
        ("\u202eab", "ab"),
        ("\u3164\u200b", "Player"),
        ("a" + "\u0301" * 30, "a" + "\u0301" * 3),
        ("x" * 32, "x" * 19 + "…"),
        ("\u05d0\u05d1", "\u200e\u05d0\u05d1\u200e"),
    ],
)
def test_names(raw, shown):
    assert text.name(raw) == f"**{shown}**"


@given(st.text() | st.text("*_`~|<>@#[]():/\\\n a"))
def test_no_markup_survives_in_a_name(raw):
    unescaped = re.sub(r"\\.", "", text.name(raw)[2:-2])
    assert not set(unescaped) & set("*_`~|<>@#[]:\\\n")


@pytest.mark.parametrize(
    ("cents", "shown"),
    [(0, "0"), (750, "+7.5"), (-250, "-2.5"), (-5, "-0.05"), (10**8, "+1,000,000")],
)
def test_chips(cents, shown):
    assert text.signed(cents) == shown


def test_every_refusal_has_a_sentence():
    facts = dict.fromkeys(
        ["cause", "low", "high", "have", "bet", "cost", "cap", "left", "when", "fee"], 500
    ) | {"name": "{x}", "channels": (5,)}
    refusals.register(SENTENCES)
    said = (refusals.refusal(Refusal(why, **facts)) for why in (*Why, *Reason))
    assert all(each.endswith((".", ": <#5>")) for each in said)
    assert refusals.OBJECTIONS.keys() == set(Objection)


@given(st.text() | st.from_regex(r"u1:[a-z]{0,4}:\w{0,4}:-?\d{0,20}", fullmatch=True))
def test_an_id_reads_back_or_not_at_all(custom_id):
    parsed = ids.parse(custom_id)
    assert parsed is None or ids.parse(str(parsed)) == parsed
