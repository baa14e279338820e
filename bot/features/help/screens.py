"""What /help and /rules say."""

from collections.abc import Mapping

from blackjack.money import CHIP
from blackjack.rules import Rules
from bot.tables.settings import TableSettings
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.text import currency

COMMANDS = {"rules": "Read the rules of this channel's table.", "help": "Learn how to play."}

_SPLIT_ACES = {
    "one_card": "Split aces get one card each.",
    "hit": "Split aces may hit, but not double or surrender.",
    "free": "Split aces play like any other split hand.",
}


def help_screen(starting_chips: int, described: Mapping[str, str]) -> layout.Screen:
    """``described`` has each command's description under its name."""
    playing = (
        "### How to play\n"
        "Get closer to 21 than the dealer, without going over.\n"
        "1. `/blackjack` gives you a seat at this channel's table. Friends join the same way.\n"
        "2. Add chips, then press **Deal**. With no chips down, Deal repeats your last bet.\n"
        "3. On your turn, **Hit** takes a card and **Stand** keeps what you have.\n"
        "-# With `pace:together` everyone plays at once. `private:True` deals a table of your own."
    )
    moves = (
        "**Double** doubles your bet for exactly one more card.\n"
        "**Split** turns a pair into two hands, for a second bet.\n"
        "**Surrender** gives up the hand for half your bet back.\n"
        "**Insure** is a side bet that the dealer's ace is a blackjack.\n"
        "**Hint** tells you the best move, and **Review** goes over a finished round."
    )
    commands = "\n".join(f"`/{name}` {words}" for name, words in described.items())
    chips = (
        f"-# You start with {starting_chips:,} chips in each server. "
        "Chips have no real value, and cannot be bought, sold or redeemed."
    )
    if currency.is_set():  # which other servers do not share
        chips = (
            f"-# You start with {currency.amount(starting_chips * CHIP)} in this server. That is "
            "its name for chips, which have no real value, and cannot be bought, sold or redeemed."
        )
    return layout.screen(layout.box(playing, moves, "### Commands\n" + commands, chips))


def rules_screen(settings: TableSettings, house_edge: float) -> layout.Screen:
    rules = settings.rules
    low, high = text.chips(settings.min_bet * CHIP), currency.figure(settings.max_bet * CHIP)
    sections = {
        "The game": [
            "Picture cards count 10. An ace counts 11, or 1 if 11 would take you past 21.",
            f"Blackjack, an ace and a ten-value card as dealt, pays {rules.blackjack_pays}.",
            "Any other win pays 1:1. A hand that reaches 21 stands by itself.",
            "A tie loses, but two blackjacks push."
            if rules.ties_lose
            else "A tie is a push: your bet comes back.",
            "The dealer draws to 16 and hits a soft 17."
            if rules.dealer_hits_soft_17
            else "The dealer draws to 16 and stands on every 17.",
            "The dealer checks for blackjack under an ace or a ten, before anyone plays.",
        ],
        "Your choices": _choices(rules),
        "The table": [
            f"Bets run from {low} to {high}, with seats for {settings.seats}.",
            *_shoe(rules),
            f"Cards come when everyone is ready, or {settings.deal_seconds} seconds after the "
            "first Deal.",
            f"You have {settings.turn_seconds} seconds for each decision, and longer if nobody "
            "is waiting. Then the hand stands.",
        ],
    }
    parts = (
        f"### {title}\n" + "\n".join(f"- {line}" for line in lines)
        for title, lines in sections.items()
    )
    edge = f"With best play from a fresh shoe, the **house edge is {house_edge:.2%}** of your bet."
    if house_edge < 0:
        edge = f"With best play from a fresh shoe, **you have an edge of {-house_edge:.2%}**."
    return layout.screen(layout.box(*parts, edge))


def _choices(rules: Rules) -> list[str]:
    lines = ["You may double on any two cards."]
    if rules.max_hands == 1:
        lines.append("You may not split.")
    else:
        lines.append(f"You may split two cards of equal value, up to {rules.max_hands} hands.")
        lines.append(
            "You may double after a split."
            if rules.double_after_split
            else "You may not double after a split."
        )
        if rules.max_hands_aces == 1:
            lines.append("You may not split aces.")
        else:
            if rules.max_hands_aces < rules.max_hands:
                lines.append(f"Aces split up to {rules.max_hands_aces} hands.")
            lines.append(_SPLIT_ACES[rules.split_aces])
        lines.append("An ace and a ten after a split is an ordinary 21.")
    if not rules.late_surrender:
        lines.append("You may not surrender.")
    elif rules.surrender_after_split:
        lines.append("You may surrender any two cards, even after a split, for half your bet.")
    else:
        lines.append("You may surrender your first two cards for half your bet.")
    lines.append("Under a dealer's ace, insurance costs half your bet and pays 2:1.")
    return lines


def _shoe(rules: Rules) -> list[str]:
    lines = [
        "The shoe holds one deck." if rules.decks == 1 else f"The shoe holds {rules.decks} decks."
    ]
    if rules.penetration:
        lines += [
            f"It is shuffled once {rules.penetration:.0%} of it has been dealt.",
            text.COUNTING(),
        ]
    else:
        lines.append("It is shuffled before every round.")
    if rules.face_down:
        lines.append("Your second card is dealt face down. **My cards** shows it to you alone.")
    return lines
