import pickle
from fractions import Fraction

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.faults import BadImport, Fault, on_line
from bot.features.import_export.readers.limits import ATTACHMENT
from bot.features.import_export.readers.scales import read_scale
from bot.features.import_export.screens import faults
from bot.ui.language import speaking
from tests.support.small_catalogues import small

GERMAN = small("de", {"{place}: {cell} is not a balance.": "{place}: {cell} ist kein Guthaben."})
FACTS = "id cell delimiter error key least most digits megabytes"


def test_every_fault_has_words_of_its_own_and_crosses_from_the_readers_process():
    facts = dict.fromkeys(FACTS.split(), "5") | {"first": on_line(2), "seconds": 9}
    sent = [BadImport(fault, on_line(3), limits=ATTACHMENT, **facts) for fault in Fault]
    said = {faults.cause(bad) for bad in pickle.loads(pickle.dumps(sent))}
    assert len(said) == len(Fault)
    assert not any("{" in words for words in said)


def test_a_refusal_is_worded_for_its_reader():
    bad = BadImport(Fault.NOT_A_BALANCE, on_line(3), cell="'x'")
    with speaking(GERMAN):
        assert faults.cause(bad) == "Line 3: 'x' ist kein Guthaben."


def test_a_file_and_a_scale_are_read_alike_in_any_language():
    with speaking(GERMAN):
        parsed = read_balances(b'id,balance\n1,"1,500"\n2,2.5', 9)
        assert [entry.cents for _, entry in parsed.entries.items()] == [150_000, 250]
        shown = {"1/1.000": Fraction(1, 1000), "2,5": Fraction(5, 2), "1000": Fraction(1000)}
        for written, scale in shown.items():
            assert read_scale(written) == scale
