"""Random rules and whole rounds, for property tests."""

from hypothesis import strategies as st

from blackjack import Round, Rules, Shoe
from blackjack.cards import DECK, format_cards

rule_sets = st.builds(
    Rules,
    decks=st.integers(1, 8),
    dealer_hits_soft_17=st.booleans(),
    blackjack_pays=st.sampled_from(["3:2", "6:5", "1:1"]),
    late_surrender=st.booleans(),
    surrender_after_split=st.booleans(),
    double_after_split=st.booleans(),
    max_hands=st.integers(1, 4),
    max_hands_aces=st.integers(1, 4),
    split_aces=st.sampled_from(["one_card", "hit", "free"]),
    ties_lose=st.booleans(),
    face_down=st.booleans(),
)

# No hand can take more than 21 decisions.
MOST_DECISIONS = 7 * (1 + 4 * 21)


@st.composite
def rounds(draw, together=False):
    """Every state of one round. Half the shoes are short of ranks, to force pairs and aces."""
    rules = draw(rule_sets)
    bets = draw(st.lists(st.integers(1, 10_000), min_size=1, max_size=7))
    random = draw(st.randoms(use_true_random=True))
    if draw(st.booleans()):
        shoe = Shoe.shuffled(rules.decks, random.randbytes(32), [])
    else:
        cards = [card for card in DECK if card.rank in "A8K"]
        shoe = Shoe.stacked(format_cards(random.choices(cards, k=400)))
    states = [Round.deal(rules, bets, shoe, together)]
    while not (state := states[-1]).over and len(states) <= MOST_DECISIONS:
        seat = random.choice(state.waiting_for)
        states.append(state.play(seat, random.choice(state.legal_actions(seat))))
    return states
