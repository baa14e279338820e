"""A tournament's terms, as everyone is shown them before it starts or they enter."""

from blackjack.money import CHIP
from bot.features.tournaments.prizes import SPLITS
from bot.store.tournaments.stored import Tournament
from bot.ui import text
from bot.ui.table import tournament as table
from bot.ui.text import currency


def title(number: int) -> str:
    return f"Tournament {number:,}"


def described(tournament: Tournament) -> str:
    stack, low, high = (
        text.chips(n * CHIP) for n in (tournament.stack, tournament.min_bet, tournament.max_bet)
    )
    rounds = f"Everyone plays **{tournament.rounds:,}** rounds, at a table of their own."
    if tournament.rounds == 1:
        rounds = "Everyone plays **1** round, at a table of their own."
    points = [
        rounds,
        f"A stack starts at **{stack}** tournament chips, and bets run from {low} to {high}.",
        f"Play whenever you like until {text.timestamp(tournament.ends, 'f')}.",
        *_money(tournament),
    ]
    small_print = (
        f"-# {table.unplayed(tournament.min_bet)} Hints are off. "
        "Tournament chips never touch your balance."
    )
    return "\n".join(
        ["**The biggest stack wins.**", *(f"- {each}" for each in points), "", small_print]
    )


def _money(tournament: Tournament) -> list[str]:
    lines = ["Entry is free."]
    if tournament.fee:
        fee = currency.amount(tournament.fee, bold=True)
        lines = [f"Entry costs {fee}, and every fee goes to the winners."]
    if tournament.prize:
        prize = currency.amount(tournament.prize, bold=True)
        lines.append(f"The house adds a prize of {prize} if at least two players finish.")
    if tournament.fee or tournament.prize:
        (first, second, third), (winner, other) = SPLITS[3], SPLITS[2]
        lines.append(
            f"The top three take {first}%, {second}% and {third}%, or with two players "
            f"{winner}% and {other}%. Ties share."
        )
    return lines
