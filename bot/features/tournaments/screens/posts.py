"""What a tournament posts in its channel: the announcement, and the result."""

from discord import ButtonStyle

from bot.features.tournaments.screens.entrants import names
from bot.features.tournaments.screens.terms import described, title
from bot.features.tournaments.store.results import Past, Placed
from bot.store.tournaments.stored import Status, Tournament
from bot.ui import text
from bot.ui.art import podium
from bot.ui.art.lettering import drawable
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Picture, Screen, button, row
from bot.ui.text import currency

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def announcement(tournament: Tournament) -> Screen:
    heading = f"### 🏆 Tournament {tournament.number:,} is open"
    return layout.screen(
        layout.box(heading, described(tournament), colour=layout.GOLD),
        row(
            button("Enter", Id("tplay", "", tournament.number), ButtonStyle.success),
            _standings(tournament.number),
        ),
    )


def result(tournament: Tournament, past: Past, picture: Picture | None = None) -> Screen:
    number = tournament.number
    if tournament.status == Status.CANCELLED:
        words = f"Tournament {number:,} has been called off."
        return layout.screen(f"{words} Every fee has gone back." if tournament.fee else words)
    heading = f"### 🏆 Tournament {number:,} has ended"
    if not past.podium:
        return layout.screen(layout.box(heading, _no_winner(tournament), colour=layout.GREY))
    named = names(past.podium)
    lines = [_winner(each, named[each.user_id]) for each in past.podium]
    if past.unlisted:
        lines.append("Others tied with them, and had the same share.")
    if tournament.prize and not tournament.prize_paid:
        lines.append("Fewer than two players finished, so the house's prize was not paid.")
    lines.append(f"-# {past.entrants:,} members entered. The winners join the hall of fame.")
    return layout.screen(
        layout.box(heading, "\n".join(lines), colour=layout.GOLD),
        row(_standings(number)),
        picture=picture,
    )


def podium_picture(past: Past) -> Picture:
    """Draw the top three. It is slow enough to belong in a thread."""
    top = past.podium[: podium.STEPS]
    plain = [text.plain_name(each.name) for each in top]
    steps = [
        podium.Step(
            each.rank,
            drawable(name) or "Player",
            text.chips(each.score),
            text.signed(each.won) if each.won else "",
        )
        for each, name in zip(top, plain, strict=True)
    ]
    places = (
        f"{name} is in place {each.rank}, with a stack of {text.chips(each.score)}."
        for each, name in zip(top, plain, strict=True)
    )
    alt_text = " ".join([f"The podium of tournament {past.number:,}.", *places])
    return Picture("podium.png", podium.podium(title(past.number), steps), alt_text)


def _standings(number: int) -> layout.Component:
    return button("Standings", Id("standings", "", number))


def _winner(placed: Placed, name: str) -> str:
    place, stack = f"{_MEDALS[placed.rank]} `#{placed.rank}`", text.chips(placed.score)
    if placed.won:
        won = currency.amount(placed.won, bold=True)
        return f"{place} {name} wins {won}, with a stack of {stack}."
    return f"{place} {name} has a stack of {stack}."


def _no_winner(tournament: Tournament) -> str:
    if not tournament.entrants:
        return "Nobody entered."
    words = "Nobody has a place, so there is no winner."
    if tournament.entrants == 1:
        words = "Only one member entered, so there is no winner."
    if tournament.fee:
        return f"{words} Fees have gone back, except to anyone who is barred."
    return words
