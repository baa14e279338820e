"""/help, and the menu of commands."""

from collections.abc import Mapping
from typing import NamedTuple

from blackjack.money import CHIP
from bot.store.guilds.settings import GuildSettings
from bot.ui import language
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, button, row
from bot.ui.language import D_, N_, _, pgettext
from bot.ui.table.screens import play
from bot.ui.text import currency

COMMAND = D_("Learn how to play.")
HOW_TO_PLAY = N_("How to play")
AIM = N_("Get closer to 21 than the dealer, without going over.")


class Links(NamedTuple):
    """The host's pages, as far as they have given them."""

    privacy: str | None = None
    support: str | None = None


def how_to_play() -> Component:
    return button(HOW_TO_PLAY, Id("learn"))


def menu_button() -> Component:
    return button(pgettext("button", "Menu"), Id("menu"))


def rules_button() -> Component:
    return button(pgettext("button", "Rules"), Id("run", "rules"))


def help_screen(settings: GuildSettings, links: Links) -> layout.Screen:
    start = _(
        "You start with {amount} in this server. "
        "It is play money, with no real value, and cannot be bought, sold or redeemed.",
        amount=currency.amount(settings.opening_chips * CHIP),
    )
    if settings.cashier_rate:
        start = _("Use `/cashier` to play with your UnbelievaBoat cash. It has no real value.")
    seat = _("Press **Play** or type `/blackjack` to take a seat. Friends join the same way.")
    return layout.screen(
        layout.box("### Upcard", AIM, seat, f"-# {start}"),
        row(play(), how_to_play()),
        row(rules_button(), menu_button()),
        *linked(links),
    )


def menu(runnable: Mapping[str, str], typed: Mapping[str, str], links: Links) -> layout.Screen:
    """Each mapping has commands' descriptions under their names."""
    names = {name.replace(" ", "_"): f"/{name}" for name in runnable}
    notes = dict(zip(names, map(language.translate, runnable.values()), strict=True))
    others = (f"`/{name}` {language.translate(words)}" for name, words in typed.items())
    return layout.screen(
        layout.box(
            "### " + _("Commands"),
            layout.menu(Id("run"), names, prompt=_("Choose what to do"), notes=notes),
            "\n".join(["-# " + _("These have to be typed:"), *others]),
        ),
        *linked(links),
    )


def linked(links: Links) -> list[layout.Part]:
    """A button for each of the host's pages, or else what to do without it."""
    buttons, instead = [], []
    if links.privacy:
        buttons.append(layout.link(_("Privacy policy"), links.privacy))
    else:
        instead.append(_("`/mydata` shows what is stored about you."))
    if links.support:
        buttons.append(layout.link(_("Report a problem"), links.support))
    else:
        instead.append(_("Report any problem to this server's admins."))
    parts: list[layout.Part] = [row(*buttons)] if buttons else []
    return [*parts, "-# " + " ".join(instead)] if instead else parts
