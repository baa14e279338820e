from hypothesis import given
from hypothesis import strategies as st

from bot.ui.interactions.ids import Id, parse

ids = st.builds(Id, st.text("abyz", min_size=1), st.text("09az_"), st.integers(0, 10**15 - 1))


@given(ids)
def test_an_id_reads_back(target):
    assert parse(str(target)) == target


@given(ids, st.integers(0, 30), st.characters(exclude_characters="0123456789_", min_codepoint=123))
def test_an_id_with_a_stray_character_is_no_id(target, place, stray):
    text = str(target)
    assert parse(text[:place] + stray + text[place:]) is None


@given(st.text() | st.from_regex(r"u1:[ab]{0,2}:[a0_]{0,2}:-?[0-9]{0,16}\n?", fullmatch=True))
def test_any_text_is_an_id_or_none(text):
    target = parse(text)
    assert target is None or parse(str(target)) == target
