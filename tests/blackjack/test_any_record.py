import json

from hypothesis import given
from hypothesis import strategies as st

from blackjack import BlackjackError, Rules, Shoe, replay
from blackjack.proof import differences
from blackjack.record import net_chips, record_of
from blackjack.round import Phase, Round
from blackjack.shoe import commitment

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from([10**400, "\ud800", "AS", "AS " * 500, "hit", "vegas", "00"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@st.composite
def records(draw):
    rules = Rules.parse({"preset": draw(st.sampled_from(["classic", "vegas", "single-deck"]))})
    bets = draw(st.lists(st.integers(1, 10_000), min_size=1, max_size=3))
    secret, seeds = draw(st.binary(min_size=32, max_size=32)), [draw(st.text()) for _ in bets]
    state = Round.deal(rules, bets, Shoe.shuffled(rules.decks, secret, seeds), draw(st.booleans()))
    while not state.over:
        words = ["insure", "decline"] if state.phase is Phase.INSURANCE else ["hit", "stand"]
        state = state.play(draw(st.sampled_from(state.waiting_for)), draw(st.sampled_from(words)))
    proof = {"version": 1, "secret": secret.hex(), "commitment": commitment(secret), "seeds": seeds}
    return json.loads(json.dumps(record_of(state) | {"net": net_chips(state), "proof": proof}))


@given(records())
def test_an_honest_record_reads_back_and_a_forged_net_does_not(record):
    assert record_of(replay(record)).items() <= record.items()
    assert differences(record) == []
    record["net"][0] += 1
    assert "seat 1's net" in differences(record)[0]


@given(records(), values)
def test_any_value_in_any_field_is_read_or_named(record, value):
    changes = [{name: value} for name in (*record, "version", "void", "number", "round", "seats")]
    for part, absent in (("rules", "preset"), ("proof", "dealt")):
        changes += [{part: record[part] | {name: value}} for name in (*record[part], absent)]
    lists = [name for name in ("bets", "actions", "seats", "net") if name in record]
    changes += [{name: [value, *record[name][1:]]} for name in lists]
    for changed in (value, *(record | change for change in changes)):
        found = differences(changed)
        try:
            replay(changed)
        except BlackjackError as error:
            assert str(error) in found  # noqa: PT017
