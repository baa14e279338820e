"""What Verify, /verify and /seed say."""

from collections.abc import Sequence

from blackjack.cards import Card, parse_cards
from blackjack.money import CHIP
from blackjack.proof import Fault, Finding
from blackjack.shoe import phrase_hash
from bot.features.fairness.service import OwnSeed, Sound, Standing, StoredFault
from bot.features.fairness.store.evidence import Evidence
from bot.features.fairness.store.phrases import LONGEST
from bot.features.fairness.store.returns import Return
from bot.store.chips.wallets import Phrase
from bot.tables.view import TableView
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _, ngettext, pgettext
from bot.ui.language.catalogues import ENGLISH
from bot.ui.text import currency, refusals
from bot.ui.text.plain import plain_words

ROUND_OPTION = D_("The start of a round's commitment. Leave it out for your latest round.")
PHRASE_OPTION = D_("Any new words, up to 64 characters. Leave it out to see or remove yours.")
COMMANDS = {
    "verify": D_("Check that a round was fair, and see this server's luck."),
    "seed": D_("Mix a phrase of your own into the shuffle."),
}
AMBIGUOUS = N_("More than one round's commitment starts that way. Give more of it.")
PAGE = N_(
    "Save this page and open it in a browser. Give it a round's file from Verify, or your export "
    "from `/mydata`. It works offline and sends nothing anywhere.\n"
    "-# This copy comes from the bot's host. If you doubt them, get it from Upcard's source code."
)
IN_PLAY = N_("That round has not ended, so its secret is still sealed.")
_ORDER_OF_MOVES = N_(
    "Everyone played at once, so the order in which the table took the moves decided who got "
    "which card. The record lists that order, but the proof does not cover it."
)
_ENOUGH_ROUNDS = 30
_MOST_CARDS = 60
_PROOF_LENGTH = layout.MOST_TEXT - 750  # the rest is for the server's figures and the last line
_STANDINGS = {
    Standing.NONE: N_(
        "You had no phrase in this round, so your seed rests on the host's word. "
        "To add something of your own, set one with `/seed` just before you press Deal."
    ),
    # Translators: here and in the next two, "it" is the player's phrase.
    Standing.OLD: N_(
        "You set it **before** the commitment, here or in another server, so the host could have "
        "known it. A new phrase for a round rules that out."
    ),
    Standing.UNTRACKED: N_(
        "The bot cannot tell whether it was new in this round. "
        "If you had used it before, the host could have known it."
    ),
    Standing.NEW: N_(
        "You set it **after** the commitment, and the bot has no record of your using it before. "
        "If nobody could have guessed it, the secret was not made to suit it."
    ),
}
_FAULTS = {
    # Translators: this and those after it are items in a list of what is wrong with a round ("it").
    StoredFault.UNREADABLE: N_("the stored record cannot be read"),
    StoredFault.OTHER_COMMITMENT: N_("its commitment is not the one that you asked about"),
    StoredFault.OTHER_ROUND: N_("it names another round"),
    StoredFault.PREVIOUS_DAMAGED: N_("the round before it in its shoe is missing or damaged"),
    StoredFault.LEDGER: N_("its players, stakes or nets are not those that the ledger settled"),
    Fault.HASH: N_("the secret's hash is {hash}, which is not the commitment"),
    Fault.ROUND_ID: N_("the round's id, {round_id}, is not the start of its secret's hash"),
    Fault.CARD: N_("card {place} is recorded as {recorded}, but the shuffle gives {due}"),
    Fault.SEEDS: N_("there is not one seed for each seat"),
    Fault.NOT_VOID: N_("it is marked void, but was played to its end"),
    Fault.NET: N_("seat {seat}'s net is recorded as {recorded}, but the cards pay {due}"),
    Fault.OUT_OF_ORDER: N_("it is number {number} of its shoe, but follows number {previous}"),
    Fault.RULES_CHANGED: N_("its rules are not those of the round before it in its shoe"),
    Fault.DEALT_CHANGED: N_(
        "its dealt cards are not those that the round before it left out of the shoe"
    ),
    Fault.INVALID: N_("the stored record is not valid, and the verifier page says why"),
}


def not_a_round() -> str:
    return f"{refusals.NO_SUCH_ROUND()} " + _(
        "Name a round by the start of its commitment: "
        "six or more of its characters, which are 0 to 9 and a to f."
    )


def phrase_too_long() -> str:
    return ngettext(
        "A phrase can have up to {count} character. Yours is unchanged.",
        "A phrase can have up to {count} characters. Yours is unchanged.",
        LONGEST,
    )


def not_found(pruned_to: int | None) -> str:
    """For a commitment that was typed, and so may be mistyped."""
    said = f"{refusals.NO_SUCH_ROUND()} " + _("Check each character of the commitment.")
    return said if pruned_to is None else f"{said} {refusals.no_such_round(pruned_to)}"


def near_miss(asked: str, commitment: str) -> str:
    """For a sound round whose commitment starts like the one asked about, and then differs."""
    place = next(n for n, digit in enumerate(asked) if digit != commitment[n]) + 1
    # Translators: this follows a sentence that says there is no such round.
    return f"{refusals.NO_SUCH_ROUND()} " + _(
        "One has a commitment that starts the same way, but differs at character {place}.\n"
        "Yours: `{typed}`\nThat round's: `{commitment}`\n"
        "Look for a slip in your copy. If it is exactly what the table showed, "
        "keep it and ask the bot's host.",
        place=place,
        typed=asked,
        commitment=commitment,
    )


def verified(evidence: Evidence, sound: Sound, seed: OwnSeed | None) -> tuple[str, ...]:
    proof, state = sound.record["proof"], sound.round
    title = "### ✅ " + _("Round `{round_id}` checks out", round_id=evidence.round_id)
    if not state.over:
        title += "\n" + _("It was voided after a restart, and the stakes still in play went back.")
    if evidence.previous_pruned:
        title += "\n" + _(
            "The round before it in its shoe is no longer kept, "
            "so the link between the two was not checked."
        )
    seeds, nets = [], []
    for number, player in enumerate(map(int, sound.record["players"])):
        name = text.names(evidence.names).get(player, text.DELETED())
        with currency.for_round(evidence.notes.bank):
            nets.append(f"{name} {currency.brief(state.net_cents(number) or 0, signed=True)}")
        seeds.append(f"-# {name} {text.literal(proof['seeds'][number])}")
    before = (
        title,
        "**1.** "
        + _("Before the bets, the table showed this commitment.")
        + f"\n-# {proof['commitment']}",
        "**2.** "
        + _("It is the SHA-256 of this secret, which could not be changed afterwards.")
        + f"\n-# {proof['secret']}",
        # Translators: Deal is the button.
        "**3.** " + "\n".join([_("Each player's Deal added a seed."), *seeds]),
    )
    shuffle = "**4.** " + _("Shuffling again with the secret and the seeds gives the same cards.")
    after = (
        "**5.** " + _("Playing them again gives what was paid.") + "\n" + " · ".join(nets),
        _ORDER_OF_MOVES() if state.together and len(state.seats) > 1 else "",
        _your_part(seed),
    )
    room = _PROOF_LENGTH - text.length("".join([*before, shuffle, *after]))
    return (*before, f"{shuffle}\n{_first_cards(state.drawn, room)}", *after)


def _first_cards(drawn: Sequence[Card], room: int) -> str:
    count = min(len(drawn), _MOST_CARDS)
    while count and text.length(text.cards(drawn[:count])) > room:
        count -= 1
    return text.cards(drawn[:count]) + (" …" if count < len(drawn) else "")


def failed(evidence: Evidence, findings: list[Finding]) -> tuple[str, ...]:
    return (
        "### ❌ " + _("Round `{round_id}` fails its check", round_id=evidence.round_id),
        "\n".join(f"- {text.literal(worded(finding)[:200])}" for finding in findings[:5]),
        _("What is stored is not what a fair round would have left. Show this to the bot's host."),
    )


def worded(finding: Finding) -> str:
    fault, values = finding.fault, finding.values
    match fault:
        case Fault.INVALID if language.current() is ENGLISH:
            return values["detail"]
        case Fault.CARD if plain_words():
            cards = {key: text.cards(parse_cards(values[key])) for key in ("recorded", "due")}
            return _FAULTS[fault](**values | cards)
        case Fault.SHUFFLE_DUE:
            return ngettext(
                "{count} card was out of the shoe, when the rules call for a new one",
                "{count} cards were out of the shoe, when the rules call for a new one",
                int(values["count"]),
            )
        case Fault.PLACE_IN_SHOE:
            return ngettext(
                "it is number {number} of its shoe, with {count} card dealt before it",
                "it is number {number} of its shoe, with {count} cards dealt before it",
                int(values["count"]),
                number=values["number"],
            )
        case Fault.SPARE_CARDS:
            return ngettext(
                "it holds {count} card, but its moves draw only {drawn}",
                "it holds {count} cards, but its moves draw only {drawn}",
                int(values["count"]),
                drawn=values["drawn"],
            )
    return _FAULTS[fault](**values)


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
    offline = "-# " + _(
        "Check this file yourself with Upcard's verifier page, or with `upcard verify`."
    )
    page = layout.row(layout.button(_("Get the verifier page"), Id("verifier")))
    return layout.screen(*boxes, offline, page, download=file)


def phrase_status(
    phrase: Phrase, table: TableView | None, *, new: bool = False, reused: bool = False
) -> layout.Screen:
    """The answer to /seed. ``new`` is for this table's round; ``reused``, for a phrase just set."""
    lines = [
        _("You have no phrase. Set one with `/seed`, and it is mixed into every shuffle you join.")
    ]
    if phrase.words:
        lines = [
            _("Your phrase is: {phrase}", phrase=text.literal(phrase.words)),
            "-# "
            + _("Only its hash goes into a round's record: {hash}", hash=phrase_hash(phrase.words)),
        ]
    if reused:
        lines.append(_("You have used this phrase before, so the host could already know it."))
    if table is None:
        lines.append(
            _(
                "No table is open here. "
                "A phrase protects you most if it is new, "
                "and set after a table shows its commitment."
            )
        )
    elif table.in_play:
        lines.append(_("This round's cards are out, so a change counts from the next round."))
    elif new:
        lines.append(
            _(
                "You set it after this round's commitment, and the bot has no record of your using "
                "it before. If nobody could have guessed it, the secret was not made to suit it."
            )
        )
    else:
        lines.append(
            _(
                "Set a new one now, before the deal, that nobody could guess, "
                "and the secret cannot have been made to suit it."
            )
        )
    if table is not None:
        lines.append(_("Your own copy of this round's commitment:") + f"\n`{table.commitment}`")
    remove = [layout.row(layout.button(_("Remove phrase"), Id("unseed")))] if phrase.words else []
    return layout.screen("\n".join(lines), *remove)


def _your_part(seed: OwnSeed | None) -> str:
    if seed is None:
        return ""
    if seed.standing is Standing.NONE:
        return _STANDINGS[seed.standing]()
    whose = (
        _("Your seed holds the hash of your present phrase.")
        if seed.current
        else _("Your seed holds the hash of an earlier phrase.")
    )
    return f"{whose} {_STANDINGS[seed.standing]()}"


def _server_return(total: Return) -> str:
    lines = [
        "### " + pgettext("heading", "This server"),
        _(
            "Rounds played: **{played}**. Voided: **{voided}**.",
            played=language.number(total.rounds),
            voided=language.number(total.voids),
        ),
    ]
    if not total.bet:
        return "\n".join(lines)

    def back(net: float) -> str:
        return language.number(100 + 100 * net / total.bet, ".1f")

    lines += [
        _(
            "For every {amount} bet, players got back **{returned}**.",
            amount=currency.amount(100 * CHIP),
            returned=back(total.net),
        ),
        _(
            "With the moves they made, **{expected}** was to be expected; with best play, {best}.",
            expected=back(total.expected),
            best=back(total.expected + total.mistakes),
        ),
    ]
    if total.rounds < _ENOUGH_ROUNDS:
        return "\n".join([*lines, _("That is too few rounds to tell anything from luck.")])
    low, high = (back(total.expected + side * total.leeway) for side in (-1, 1))
    lines.append(
        _(
            "Chance alone gives between **{low}** and **{high}**, 19 times in 20.",
            low=low,
            high=high,
        )
    )
    if abs(total.net - total.expected) <= total.leeway:
        return "\n".join([*lines, _("This server is inside that range.")])
    return "\n".join([*lines, _("This server is outside it, as one fair server in 20 is.")])
