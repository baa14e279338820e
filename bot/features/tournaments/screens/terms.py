"""A tournament's terms, as everyone is shown them before it starts or they enter."""

from blackjack.money import CHIP
from bot.features.tournaments.prizes import SPLITS
from bot.features.tournaments.screens import table
from bot.features.tournaments.store.stored import Tournament
from bot.ui import text
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, button
from bot.ui.language import N_, _, ngettext, number, percent, pgettext
from bot.ui.text import currency

NOT_RIVALS = N_("New accounts and new members do not count toward the two.")


def title(tournament_number: int) -> str:
    return _("Tournament {number}", number=number(tournament_number))


def rules_button(tournament: Tournament) -> Component:
    return button(pgettext("tournament button", "Rules"), Id("trules", "", tournament.number))


def called_off(tournament: Tournament) -> str:
    """A reset that takes the fees makes entry free, so those are never said to have gone back."""
    words = _("Tournament {number} has been called off.", number=number(tournament.number))
    return f"{words} " + _("Every fee has gone back.") if tournament.fee else words


def described(tournament: Tournament) -> str:
    low, high = (text.chips(n * CHIP) for n in (tournament.min_bet, tournament.max_bet))
    points = [
        ngettext(
            "Everyone plays **{count}** round, at a table of their own.",
            "Everyone plays **{count}** rounds, at a table of their own.",
            tournament.rounds,
        ),
        ngettext(
            "A stack starts at **{count}** tournament chip, and bets run from {low} to {high}.",
            "A stack starts at **{count}** tournament chips, and bets run from {low} to {high}.",
            tournament.stack,
            low=low,
            high=high,
        ),
        _when(tournament),
        *_money(tournament),
    ]
    apart = _("Hints are off. Tournament chips never touch your balance.")
    small_print = f"-# {table.unplayed(tournament.min_bet)} {apart}"
    aim = _("The biggest stack wins.")
    return "\n".join([f"**{aim}**", *(f"- {each}" for each in points), "", small_print])


def cost(tournament: Tournament) -> str:
    if not tournament.fee:
        return _("Entry is free.")
    fee = currency.amount(tournament.fee, bold=True)
    return _("Entry costs {amount}, which goes to the winners once you play.", amount=fee)


def mention(guild_id: int, role_id: int) -> str:
    return "@everyone" if role_id == guild_id else f"<@&{role_id}>"


def _when(tournament: Tournament) -> str:
    ends = text.timestamp(tournament.ends, "f")
    if not tournament.starts:
        return _("Play whenever you like until {when}.", when=ends)
    starts = text.timestamp(tournament.starts, "f")
    return _("Play whenever you like from {starts} until {ends}.", starts=starts, ends=ends)


def _money(tournament: Tournament) -> list[str]:
    lines = [cost(tournament)]
    if tournament.prize:
        prize = currency.amount(tournament.prize, bold=True)
        adds = _("The house adds a prize of {amount} if at least two players finish.", amount=prize)
        lines.append(f"{adds} {NOT_RIVALS()}")
    if tournament.fee or tournament.prize:
        first, second, third, winner, other = (percent(n / 100) for n in (*SPLITS[3], *SPLITS[2]))
        lines.append(
            # Translators: each placeholder is a percentage.
            _(
                "The top three take {first}, {second} and {third}, or with two players "
                "{winner} and {other}. Ties share.",
                first=first,
                second=second,
                third=third,
                winner=winner,
                other=other,
            )
        )
    return lines
