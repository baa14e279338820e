"""How to play: one practice hand, step by step. Its buttons' ids carry the moves so far."""

from discord import ButtonStyle

from blackjack.actions import Action
from blackjack.hands import Outcome
from blackjack.view import RoundView
from bot.features.help.screens import guide, rules
from bot.ui import text
from bot.ui.art.scene import Scene
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import N_, _, pgettext
from bot.ui.table import picture
from bot.ui.table.screens import ACTIONS, play
from bot.ui.text import currency, hands
from bot.ui.text.plain import in_plain_words

STOOD = "stood"
# Translators: in the practice hand, each word in bold is a button's label, and must match it.
_AFTER_HITS = (
    N_(
        "Your ace counts 11, so you have 15. The dealer shows a 9 and must draw to at least 17, "
        "so 15 seldom wins. Press **Hit** to take a card."
    ),
    N_(
        "The king would make 25, so your ace now counts 1, and you have 15 again. "
        "Against a 9, **Hit** is still the best move."
    ),
    N_("19 is strong, and most cards would take it over 21. Press **Stand** to keep it."),
)
_ENDINGS = {
    Outcome.WIN: N_(
        "The dealer had 16, had to draw, and stopped at 18. "
        "Your 19 is closer to 21, so you win as much as you bet."
    ),
    Outcome.LOSE: N_("The dealer drew to 18, which beats your 15. Try again, and take a card."),
    Outcome.BUST: N_("You went over 21, so you lose at once, whatever the dealer has."),
}
_OTHER_MOVES = (
    N_("**Double** doubles your bet for exactly one more card."),
    N_("**Split** turns a pair into two hands, for a second bet."),
    N_("**Surrender** gives up the hand for half your bet back."),
    N_("**Insure** is a side bet that the dealer's ace is a blackjack."),
)
_FREE = N_("This is practice, and nothing is won or lost.")


def introduction() -> layout.Screen:
    deal = button(pgettext("table button", "Deal"), Id("practice"), ButtonStyle.success)
    return layout.screen(
        layout.box(
            f"### {guide.HOW_TO_PLAY()}",
            guide.AIM,
            rules.CARD_VALUES,
            _("At a table you choose a bet, and then press **Deal**. Try it here."),
            f"-# {_FREE()}",
        ),
        row(deal),
    )


def scene(seen: RoundView, name: str, four_colours: bool) -> Scene:
    return picture.lone_scene(seen, name, pgettext("picture", "PRACTICE HAND"), four_colours)


def step(seen: RoundView, name: str, links: guide.Links, drawn: bytes | None) -> layout.Screen:
    (hand,) = seen.seats[0].hands
    hits, cards = len(hand.cards) - 2, _cards(seen, text.name(name))
    with in_plain_words(True):
        alt_text = _cards(seen, text.plain_name(name)).replace("**", "")
    shown = layout.Picture("practice.png", drawn, alt_text) if drawn else None
    if hand.outcome is None:
        moves = {
            Action.HIT: Id("practice", "", hits + 1),
            Action.STAND: Id("practice", STOOD, hits),
        }
        buttons = (button(ACTIONS[a][0], target, ACTIONS[a][1]) for a, target in moves.items())
        return layout.screen(cards, layout.box(_AFTER_HITS[hits]), row(*buttons), picture=shown)
    ending = [_ENDINGS[hand.outcome](), f"-# {_FREE()}"]
    if hand.outcome is not Outcome.WIN:
        again = button(_("Try again"), Id("practice"), ButtonStyle.primary)
        words = layout.box(*ending, colour=layout.GOLD)
        return layout.screen(cards, words, row(again, play()), picture=shown)
    others = [_("A table may offer other moves too:"), *(f"- {each()}" for each in _OTHER_MOVES)]
    return layout.screen(
        cards,
        layout.box(*ending, "\n".join(others)),
        row(play(), guide.rules_button()),
        *guide.linked(links),
        picture=shown,
    )


def _cards(seen: RoundView, who: str) -> str:
    with currency.none():  # the bet is not the guild's money
        return "\n".join([hands.dealer_line(seen), *hands.seat_lines(seen, 0, who)])
