"""Choosing a felt, from /preferences."""

from dataclasses import replace

from blackjack import Round, Rules, Shoe
from blackjack.view import view
from bot.features.rewards.badges import FELTS
from bot.ui.art.scene import Scene
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import NP_, _, ngettext, number
from bot.ui.table import picture

USUAL = "green"  # a menu's value cannot be empty
_NAMES = {
    "": NP_("felt", "Green"),
    "blue": NP_("felt", "Sapphire"),
    "teal": NP_("felt", "Lagoon"),
    "red": NP_("felt", "Burgundy"),
    "purple": NP_("felt", "Royal purple"),
    "black": NP_("felt", "Midnight"),
}


def in_preferences() -> layout.Addition:
    return layout.Addition([], [layout.button(_("Choose a felt…"), Id("felt"))])


def sample(felt: str, name: str, four_colours: bool) -> Scene:
    seen = view(Round.deal(Rules(), [100], Shoe.stacked("AS 9D KH 8C")))
    return replace(picture.lone_scene(seen, name, _NAMES[felt]().upper(), four_colours), felt=felt)


def chooser(shown: str, held: int, drawn: bytes | None) -> layout.Screen:
    """``shown`` is the member's felt, or a locked one that they are looking at."""
    felt, needed = _NAMES[shown](), FELTS[shown]
    state = _("Your felt is **{felt}**.", felt=felt)
    if held < needed:
        state = ngettext(
            "**{felt}** needs {count} badge, and you have {held}. `/stats` shows the nearest.",
            "**{felt}** needs {count} badges, and you have {held}. `/stats` shows the nearest.",
            needed,
            felt=felt,
            held=number(held),
        )
    names = {
        key or USUAL: f"🔒 {each()} · 🏅 {FELTS[key]}" if held < FELTS[key] else each()
        for key, each in _NAMES.items()
    }
    about = _("Your private table is drawn on it, and so is any table that you open.")
    alt_text = _("A table with this felt: {felt}.", felt=felt)
    return layout.screen(
        f"{state}\n-# {about}",
        layout.menu(Id("felt"), names, shown or USUAL),
        picture=layout.Picture("felt.png", drawn, alt_text) if drawn else None,
    )
