"""A language that is wordier than any shipped one, and the fullest table to try it on."""

import gettext
import re
from dataclasses import replace

from blackjack import Action, Rules
from bot.tables import dealing
from bot.ui.language.catalogues import Language
from tests.support.bare_table import BareTable

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абцдэфгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())


class _Wordy(gettext.NullTranslations):
    def __init__(self, given):
        super().__init__()
        self._given = given

    def gettext(self, message):
        return self._given.get(message) or re.sub(r"\{\w+\}|[A-Za-z]+", _longer, message)

    def pgettext(self, _context, message):
        return self.gettext(message)

    def ngettext(self, _one, several, _count):
        return self.gettext(several)


def _longer(match):
    word = match[0]
    return word if word.startswith("{") else (word + word[: len(word) // 2]).translate(_LETTERS)


def wordy(code="ru", given=None):
    """Every word that is not given is in Cyrillic letters, and half as long again."""
    language = Language(code, code)
    vars(language)["translations"] = _Wordy(given or {})
    return language


def fullest_tables(rig, *, together=False, card="2", name="\U0001d4d0" * 19):
    """Each state of a round in which seven long names insure, split to four hands, and hit."""
    rig(*[f"{card} {card}"] * 7, dealer="A 2", then=f"{card} " * 400)
    bare = BareTable(Rules(max_hands=4), cents=10**14, max_bet=10**9)
    bare.table = replace(bare.table, together=together)
    bare.names = {user: f"{user}{name}" for user in range(1, 8)}
    for user in bare.names:
        bare.bet(user, 999_999_999)
    for user in bare.names:
        yield bare.view()
        bare.ready(user)
    while play := bare.table.in_play:
        yield bare.view()
        seat = min(play.round.waiting_for, key=lambda n: together and bare.table.decisions[n:][:1])
        legal = play.round.legal_actions(seat)
        action = next(a for a in (Action.INSURE, Action.SPLIT, Action.HIT) if a in legal)
        decision = bare.table.decisions or bare.table.decision
        bare.apply(dealing.act, bare.wallet(seat + 1), bare.table.round_id, decision, action)
    yield bare.view()
