"""The practice hand. The real engine plays it, from stacked cards, and nothing is stored."""

from blackjack import Action, Round, Rules, Shoe

BET = 10
# The player has an ace and a 4 against a 9. Two hits make 19, and the dealer always ends on 18.
_DEAL, _HITS, _DEALERS_DRAW = ["AH", "9D", "4C", "7S"], ["KS", "4D", "QC"], "2H"
MOST_HITS = len(_HITS)


def played(hits: int, *, stood: bool) -> Round:
    cards = " ".join([*_DEAL, *_HITS[:hits], _DEALERS_DRAW])
    state = Round.deal(Rules(), [BET], Shoe.stacked(cards))
    for action in [Action.HIT] * hits + [Action.STAND] * stood:
        state = state.play(0, action)
    return state
