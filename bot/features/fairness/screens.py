"""What Verify, /verify and /seed say."""

from blackjack.money import CHIP
from blackjack.shoe import phrase_hash
from bot.features.fairness.service import NearMiss, OwnSeed, Sound, Standing
from bot.features.fairness.store.evidence import FEWEST_DIGITS, Evidence
from bot.features.fairness.store.phrases import LONGEST
from bot.features.fairness.store.returns import Return
from bot.store.chips.wallets import Phrase
from bot.tables.view import TableView
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.text import currency, refusals

ROUND_OPTION = "The start of a round's commitment. Leave it out for your latest round."
PHRASE_OPTION = f"Any new words, up to {LONGEST} characters. Leave it out to see or remove yours."
COMMANDS = {
    "verify": "Check that a round was fair, and see this server's luck.",
    "seed": "Mix a phrase of your own into the shuffle.",
}
NOT_A_ROUND = (
    f"{refusals.NO_SUCH_ROUND()} Name a round by the start of its commitment: "
    f"{text.in_words(FEWEST_DIGITS)} or more of its characters, which are 0 to 9 and a to f."
)
AMBIGUOUS = "More than one round's commitment starts that way. Give more of it."
PAGE = (
    "Save this page and open it in a browser. Give it a round's file from Verify, or your export "
    "from `/mydata`. It works offline and sends nothing anywhere.\n"
    "-# This copy comes from the bot's host. If you doubt them, get it from Upcard's source code."
)
IN_PLAY = "That round has not ended, so its secret is still sealed."
PHRASE_TOO_LONG = f"A phrase can have up to {LONGEST} characters. Yours is unchanged."
_ORDER_OF_MOVES = (
    "Everyone played at once, so the order in which the table took the moves decided who got "
    "which card. The record lists that order, but the proof does not cover it."
)
_ENOUGH_ROUNDS = 30
_MOST_CARDS = 60
_STANDINGS = {
    Standing.NONE: (
        "You had no phrase in this round, so your seed rests on the host's word. "
        "To add something of your own, set one with `/seed` just before you press Deal."
    ),
    Standing.OLD: (
        "You set it **before** the commitment, here or in another server, so the host could have "
        "known it. A new phrase for a round rules that out."
    ),
    Standing.UNTRACKED: (
        "The bot cannot tell whether it was new in this round. "
        "If you had used it before, the host could have known it."
    ),
    Standing.NEW: (
        "You set it **after** the commitment, and the bot has no record of your using it before. "
        "If nobody could have guessed it, the secret was not made to suit it."
    ),
}


def not_found(pruned_to: int | None) -> str:
    """For a commitment that was typed, and so may be mistyped."""
    said = f"{refusals.NO_SUCH_ROUND()} Check each character of the commitment."
    return said if pruned_to is None else f"{said} {refusals.no_such_round(pruned_to)}"


def near_miss(asked: str, near: NearMiss) -> str:
    place = next(n for n, digit in enumerate(asked) if digit != near.commitment[n]) + 1
    return (
        f"{refusals.NO_SUCH_ROUND()} One has a commitment that starts the same way, "
        f"but differs at character {place}.\n"
        f"Yours: `{asked}`\nThat round's: `{near.commitment}`\n"
        "Look for a slip in your copy. If it is exactly what the table showed, "
        "keep it and ask the bot's host."
    )


def verified(evidence: Evidence, sound: Sound, seed: OwnSeed | None) -> tuple[str, ...]:
    proof, state = sound.record["proof"], sound.round
    title = f"### ✅ Round `{evidence.round_id}` checks out"
    if not state.over:
        title += "\nIt was voided after a restart, and the stakes still in play went back."
    if evidence.previous_pruned:
        title += (
            "\nThe round before it in its shoe is no longer kept, "
            "so the link between the two was not checked."
        )
    seats = []
    for number, player in enumerate(map(int, sound.record["players"])):
        name = text.names(evidence.names).get(player, text.DELETED())
        with currency.for_round(evidence.notes.tournament):
            net = currency.brief(state.net_cents(number) or 0, signed=True)
        seats.append((f"-# {name} {text.literal(proof['seeds'][number])}", f"{name} {net}"))
    cards = text.cards(state.drawn[:_MOST_CARDS])
    if len(state.drawn) > _MOST_CARDS:
        cards += " …"
    return (
        title,
        f"**1.** Before the bets, the table showed this commitment.\n-# {proof['commitment']}",
        (
            f"**2.** It is the SHA-256 of this secret, which could not be changed afterwards.\n"
            f"-# {proof['secret']}"
        ),
        "**3.** Each player's Deal added a seed.\n" + "\n".join(line for line, _ in seats),
        f"**4.** Shuffling again with the secret and the seeds gives the same cards.\n{cards}",
        "**5.** Playing them again gives what was paid.\n" + " · ".join(net for _, net in seats),
        _ORDER_OF_MOVES if state.together and len(state.seats) > 1 else "",
        _your_part(seed),
    )


def failed(evidence: Evidence, findings: list[str]) -> tuple[str, ...]:
    return (
        f"### ❌ Round `{evidence.round_id}` fails its check",
        "\n".join(f"- {text.literal(finding[:200])}" for finding in findings[:5]),
        "What is stored is not what a fair round would have left. Show this to the bot's host.",
    )


def report(
    parts: tuple[str, ...], evidence: Evidence | None, guild: Return | None, *, sound: bool = True
) -> layout.Screen:
    """The answer to /verify. With evidence, the round's record is attached."""
    boxes = [layout.box(*parts, colour=layout.FELT if sound else layout.ALARM)] if parts else []
    if guild is not None:
        boxes.append(layout.box(_server_return(guild), colour=layout.GOLD))
    if evidence is None:
        return layout.screen(*boxes)
    file = layout.Download(f"round-{evidence.round_id}.json", f"{evidence.record}\n".encode())
    offline = "-# Check this file yourself with Upcard's verifier page, or with `upcard verify`."
    page = layout.row(layout.button("Get the verifier page", Id("verifier")))
    return layout.screen(*boxes, offline, page, download=file)


def phrase_status(
    phrase: Phrase, table: TableView | None, *, new: bool = False, reused: bool = False
) -> layout.Screen:
    """The answer to /seed. ``new`` is for this table's round; ``reused``, for a phrase just set."""
    lines = [
        "You have no phrase. Set one with `/seed`, and it is mixed into every shuffle you join."
    ]
    if phrase.words:
        lines = [
            f"Your phrase is: {text.literal(phrase.words)}",
            f"-# Only its hash goes into a round's record: {phrase_hash(phrase.words)}",
        ]
    if reused:
        lines.append("You have used this phrase before, so the host could already know it.")
    if table is None:
        lines.append(
            "No table is open here. "
            "A phrase protects you most if it is new, and set after a table shows its commitment."
        )
    elif table.in_play:
        lines.append("This round's cards are out, so a change counts from the next round.")
    elif new:
        lines.append(
            "You set it after this round's commitment, and the bot has no record of your using it "
            "before. If nobody could have guessed it, the secret was not made to suit it."
        )
    else:
        lines.append(
            "Set a new one now, before the deal, that nobody could guess, "
            "and the secret cannot have been made to suit it."
        )
    if table is not None:
        lines.append(f"Your own copy of this round's commitment:\n`{table.commitment}`")
    remove = [layout.row(layout.button("Remove phrase", Id("unseed")))] if phrase.words else []
    return layout.screen("\n".join(lines), *remove)


def _your_part(seed: OwnSeed | None) -> str:
    if seed is None:
        return ""
    if seed.standing is Standing.NONE:
        return _STANDINGS[seed.standing]
    whose = (
        "Your seed holds the hash of your present phrase."
        if seed.current
        else "Your seed holds the hash of an earlier phrase."
    )
    return f"{whose} {_STANDINGS[seed.standing]}"


def _server_return(total: Return) -> str:
    lines = [f"### This server\nRounds played: **{total.rounds:,}**. Voided: **{total.voids:,}**."]
    if not total.bet:
        return lines[0]

    def back(net: float) -> str:
        return f"{100 + 100 * net / total.bet:.1f}"

    lines += [
        f"For every {currency.amount(100 * CHIP)} bet, players got back **{back(total.net)}**.",
        f"With the moves they made, **{back(total.expected)}** was to be expected; "
        f"with best play, {back(total.expected + total.mistakes)}.",
    ]
    if total.rounds < _ENOUGH_ROUNDS:
        return "\n".join([*lines, "That is too few rounds to tell anything from luck."])
    low, high = (back(total.expected + side * total.leeway) for side in (-1, 1))
    lines.append(f"Chance alone gives between **{low}** and **{high}**, 19 times in 20.")
    if abs(total.net - total.expected) <= total.leeway:
        return "\n".join([*lines, "This server is inside that range."])
    return "\n".join([*lines, "This server is outside it, as one fair server in 20 is."])
