"""Remembers the dealer's chances, which are most of the work of a strategy.

Rule sets with the same decks and soft 17 ask for the same ones, and the tests use many rule sets.
"""

import hashlib

from blackjack.coach.dealer import standing_chances

_known = {}


def remembered_chances(shoes, sizes, up, hits_soft_17):
    key = hashlib.sha1(shoes.tobytes() + sizes.tobytes()).digest(), up, hits_soft_17
    if key not in _known:
        _known[key] = standing_chances(shoes, sizes, up, hits_soft_17)
    return _known[key].copy()
