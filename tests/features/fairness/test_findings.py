import ast
import inspect

from blackjack import proof
from blackjack.cards import parse_cards
from bot.features.fairness import screens
from bot.features.fairness.findings import Fault, from_engine
from bot.features.fairness.store.evidence import FEWEST_DIGITS
from bot.features.fairness.store.phrases import LONGEST
from bot.ui import language, text
from bot.ui.language.catalogues import Language


def engine_reports():
    """Each sentence that the engine's checks give, with 7 for each of its values."""
    for node in ast.walk(ast.parse(inspect.getsource(proof))):
        if isinstance(node, ast.Yield | ast.Return):
            parts = node.value.values if isinstance(node.value, ast.JoinedStr) else [node.value]
            if isinstance(parts[0], ast.Constant) and parts[0].value:
                yield "".join(p.value if isinstance(p, ast.Constant) else "7" for p in parts)


def test_each_of_the_engines_findings_has_a_sentence_of_its_own():
    # The bot never allows gaps between rounds.
    reports = [each for each in engine_reports() if "an earlier round" not in each]
    findings = [*map(from_engine, reports)]
    assert len({finding.fault for finding in findings} - {Fault.INVALID}) == len(reports) > 10
    assert [*map(screens.worded, findings)] == reports


def test_only_english_readers_get_the_engines_words_for_a_malformed_record():
    finding = from_engine("the secret is not hexadecimal")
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
