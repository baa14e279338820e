"""What a tournament posts in its channel: the announcement, and the result."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.tournaments.screens.entrants import names
from bot.features.tournaments.screens.terms import (
    NOT_RIVALS,
    called_off,
    described,
    rules_button,
    title,
)
from bot.features.tournaments.store.results import Past, Placed
from bot.features.tournaments.store.stored import Status, Tournament
from bot.ui import text
from bot.ui.art import podium
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Picture, Screen, button, row
from bot.ui.language import _, ngettext, number, pgettext
from bot.ui.text import currency

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def announcement(tournament: Tournament) -> Screen:
    heading = "### 🏆 " + _("Tournament {number} is open", number=number(tournament.number))
    label = pgettext("tournament button", "Enter")
    enter = button(label, Id("tplay", "", tournament.number), ButtonStyle.success)
    return layout.screen(
        layout.box(heading, described(tournament), colour=layout.GOLD),
        row(enter, _standings(tournament), rules_button(tournament)),
    )


def result(tournament: Tournament, past: Past, picture: Picture | None = None) -> Screen:
    which = number(tournament.number)
    if tournament.status == Status.CANCELLED:
        return layout.screen(called_off(tournament))
    heading = "### 🏆 " + _("Tournament {number} has ended", number=which)
    if not past.podium:
        return layout.screen(layout.box(heading, _no_winner(tournament, past), colour=layout.GREY))
    named = names(past.podium)
    lines = [_winner(each, named[each.user_id]) for each in past.podium]
    if past.unlisted:
        lines.append(_("Others tied with them, and had the same share."))
    if tournament.prize and not tournament.prize_paid:
        unpaid = _("Fewer than two players finished, so the house's prize was not paid.")
        lines.append(f"{unpaid} {NOT_RIVALS()}")
    winners = tuple(each.user_id for each in past.podium if each.user_id)
    if winners:
        lines.append(_("Well played, {members}!", members=", ".join(f"<@{w}>" for w in winners)))
    entered = ngettext("{count} member entered.", "{count} members entered.", past.entrants)
    lines.append(f"-# {entered} " + _("The winners join the hall of fame."))
    screen = layout.screen(
        layout.box(heading, "\n".join(lines), colour=layout.GOLD),
        row(_standings(tournament)),
        picture=picture,
    )
    return replace(screen, notified=winners)


def fees_taken(tournament: Tournament, cents: int) -> Screen:
    words = _(
        "An admin has reset every balance, and that took the fees paid for tournament {number} "
        "too: {amount}. Nobody wins them or gets them back. Entries stand, and new ones are free.",
        number=number(tournament.number),
        amount=currency.amount(cents, bold=True),
    )
    return layout.screen(layout.box(words, colour=layout.GOLD))


def podium_picture(past: Past) -> Picture:
    """Draw the top three. It is slow enough to belong in a thread."""
    steps, said = [], [_("The podium of tournament {number}.", number=number(past.number))]
    for each in past.podium[: podium.STEPS]:
        name, stack = text.plain_name(each.name), text.chips(each.score)
        won = currency.plain_figure(each.won, signed=True) if each.won else ""
        steps.append(podium.Step(each.rank, name, stack, won))
        facts = {"name": name, "rank": each.rank, "stack": stack}
        said.append(_("{name} is in place {rank}, with a stack of {stack}.", **facts))
    return Picture("podium.png", podium.podium(title(past.number), steps), " ".join(said))


def _standings(tournament: Tournament) -> layout.Component:
    return button(_("Standings"), Id("standings", "", tournament.number))


def _winner(placed: Placed, name: str) -> str:
    place = f"{_MEDALS[placed.rank]} `#{placed.rank}` "
    facts = {"name": name, "stack": text.chips(placed.score)}
    if placed.won:
        won = currency.amount(placed.won, bold=True)
        return place + _("{name} wins {amount}, with a stack of {stack}.", amount=won, **facts)
    return place + _("{name} has a stack of {stack}.", **facts)


def _no_winner(tournament: Tournament, past: Past) -> str:
    if not tournament.entrants:
        return _("Nobody entered.")
    words = _("Nobody has a place, so there is no winner.")
    if tournament.entrants == 1:
        words = _("Only one member entered, so there is no winner.")
    elif past.lone_player:
        words = _("Only one member played, so there is no winner.")
    if tournament.fee:
        return f"{words} " + _("Fees have gone back, except to anyone who is barred.")
    return words
