"""What a tournament posts in its channel: the announcement, the last call and the results."""

from dataclasses import replace

from bot.features.tournaments.screens import entrants, table
from bot.features.tournaments.screens.entrants import (
    enter_button,
    names,
    play_button,
    standings_button,
)
from bot.features.tournaments.screens.terms import (
    NOT_RIVALS,
    called_off,
    described,
    mention,
    rules_button,
    title,
)
from bot.features.tournaments.store.results import Past, Placed, Top
from bot.features.tournaments.store.stored import Status, Tournament
from bot.ui import text
from bot.ui.art import podium
from bot.ui.interactions import layout
from bot.ui.interactions.layout import Picture, Screen, row
from bot.ui.language import _, ngettext, number
from bot.ui.text import currency

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def announcement(top: Top, now: float, role_id: int, *, new_leader: bool = False) -> Screen:
    """Once it is over it names nobody, since no later edit would take a deleted name away."""
    tournament, which = top.tournament, number(top.tournament.number)
    if not tournament.takes_entries(now):
        heading = "### " + _("Tournament {number} is over", number=which)
        if tournament.status in (Status.CANCELLING, Status.CANCELLED):
            off = _("An admin called it off.")
            return layout.screen(layout.box(heading, off, colour=layout.GREY))
        shown = layout.box(heading, entrants.state(tournament, now), colour=layout.GREY)
        return layout.screen(shown, row(standings_button(tournament)))
    heading = _("Tournament {number} is open", number=which)
    if tournament.yet_to_start(now):
        heading = _("Tournament {number} is open for entries", number=which)
    entered = _("Nobody has entered.")
    if count := tournament.entrants:
        entered = ngettext(
            "**{count}** member has entered.", "**{count}** members have entered.", count
        )
    news = ""
    if new_leader:
        news = "👑 " + _(
            "{name} has taken the lead!", name=names(top.listed)[top.listed[0].user_id]
        )
    enter = enter_button(tournament, entrants.UNDER_TERMS)
    return layout.screen(
        layout.box(
            f"### 🏆 {heading}",
            mention(tournament.guild_id, role_id) if role_id else "",
            described(tournament),
            layout.DIVIDER,  # what changes goes last, since a phone shows a long message's end
            f"{entrants.state(tournament, now)} {entered}",
            news,
            entrants.lines(top.listed, tournament.rounds),
            colour=layout.GOLD,
        ),
        row(enter, standings_button(tournament), rules_button(tournament)),
    )


def notifying(screen: Screen, guild_id: int, role_id: int) -> Screen:
    """An announcement as it is first posted, when its mention takes effect."""
    if role_id == guild_id:
        return replace(screen, notifies_everyone=True)
    return replace(screen, notified_roles=(role_id,)) if role_id else screen


def last_call(top: Top, now: float) -> Screen:
    tournament = top.tournament
    heading = "### ⏳ " + _("Last call for tournament {number}", number=number(tournament.number))
    to_beat = table.to_beat(top.listed[0].score if top.listed else None)
    return layout.screen(
        layout.box(heading, f"{to_beat} {entrants.state(tournament, now)}", colour=layout.GOLD),
        row(play_button(tournament), standings_button(tournament)),
    )


def shared(tournament: Tournament, own: Placed, name: str, now: float) -> Screen:
    words = _(
        "{name} finished tournament {number} with a stack of **{stack}**.",
        name=text.name(name),
        number=number(tournament.number),
        stack=text.chips(own.score),
    )
    facts = {"rank": number(own.rank), "members": number(tournament.entrants)}
    place = _("That is **#{rank}** of {members}.", **facts)
    if tournament.open:
        place = _("That is **#{rank}** of {members} so far.", **facts)
    play = [play_button(tournament)] if tournament.takes_moves(now) else []
    return layout.screen(
        layout.box(f"🏆 {words} {place}", colour=layout.GOLD),
        row(*play, standings_button(tournament)),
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
        row(standings_button(tournament)),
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
