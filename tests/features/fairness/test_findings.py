from blackjack.cards import parse_cards
from blackjack.proof import Fault, Finding
from bot.features.fairness import screens
from bot.features.fairness.store.evidence import FEWEST_DIGITS
from bot.features.fairness.store.phrases import LONGEST
from bot.ui import language, text
from bot.ui.language.catalogues import Language


def test_each_of_the_engines_findings_has_a_sentence_of_its_own():
    names = ("hash", "round_id", "place", "recorded", "due", "number", "seat", "previous", "drawn")
    values = {name: f"<{name}>" for name in (*names, "detail")}
    for fault in set(Fault) - {Fault.DEALT_UNRELATED}:  # the bot never allows gaps between rounds
        finding = Finding(fault, count=7, **values)
        assert screens.worded(finding) == str(finding)


def test_only_english_readers_get_the_engines_words_for_a_malformed_record():
    finding = Finding(Fault.INVALID, detail="the secret is not hexadecimal")
    assert screens.worded(finding) == "the secret is not hexadecimal"
    with language.speaking(Language("de", "en")):
        assert "the verifier page says why" in screens.worded(finding)


def test_the_cards_shown_are_cut_to_the_room_left():
    drawn = parse_cards("AS KH 2D 3C")
    assert screens._first_cards(drawn, 1_000) == text.cards(drawn)
    room = text.length(text.cards(drawn[:2]))
    assert screens._first_cards(drawn, room) == f"{text.cards(drawn[:2])} …"


def test_the_limits_that_are_written_out_are_the_real_ones():
    assert f"up to {LONGEST} characters" in screens.PHRASE_OPTION
    assert "six or more" in screens.not_a_round()
    assert FEWEST_DIGITS == 6
