"""What /casino export, import and undo say. The command line shows the same previews."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features.import_export import fit
from bot.features.import_export.readers import scales
from bot.features.import_export.readers.entries import Findings, Parsed, Spread
from bot.features.import_export.service import Preview
from bot.features.import_export.store.imports import Job
from bot.features.import_export.store.undoing import Changes
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.text import currency

COMMANDS = {
    "export": "Download this server's balances as CSV.",
    "import": "Bring in balances from a spreadsheet or another bot.",
    "undo": "Undo the latest import.",
}
FILE_OPTION = "CSV or TSV, UnbelievaBoat's JSON, or Red's settings.json."
SCALE_OPTION = "What to multiply every balance by, such as 1/1000, 0.001 or 10%."
EXPORTED = "These are this server's balances, counting chips on tables."
UNREADABLE = "The attachment could not be fetched from Discord. Try again."
ALREADY_WAITING = "This server's last import or export is still being prepared. Wait for it first."
_TOO_LARGE = (
    "These balances are too large for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
_TOO_SMALL = (
    "These balances are too small for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
_FAR_APART = (
    "The richest members are far ahead of the rest. With {option} the largest balance would be "
    "about {largest}, but the middle one about {middle}."
)
_ROOM = layout.MOST_TEXT - 500  # for a preview's lines, beside its title and its notes
_LONGEST_QUOTE = 40


class Style(NamedTuple):
    """How a preview writes members, amounts and a file's text, and how much of a list it shows."""

    who: Callable[[int], str]
    escaped: Callable[[str], str]
    most: int | None
    figure: Callable[[int], str]
    option: str  # how a scale is given


IN_FULL = Style(str, str, None, currency.plain_figure, "scale:{}")
IN_TERMINAL = IN_FULL._replace(option="--scale {}")


def balances(count: int) -> str:
    return "1 balance" if count == 1 else f"{count:,} balances"


def summary(preview: Preview, style: Style = IN_FULL) -> list[str]:
    parsed, size = preview.parsed, len(preview.parsed.entries)
    cap = text.chips(preview.economy.cap * CHIP)
    largest = [f"- {style.who(user)}: {style.figure(cents)}" for user, cents in preview.largest]
    clamped = [
        f"- {entry.place}: {style.who(user_id)} is below zero, and becomes 0."
        if entry.cents < 0
        else f"- {entry.place}: {style.who(user_id)} is over the cap, and becomes {cap}."
        for user_id, entry in preview.clamped
    ]
    return [
        f"Read as {parsed.source}: {balances(size)}.",
        *_reading(parsed, style),
        *_scaling(parsed),
        f"Chips in all: {style.figure(preview.total)}.",
        f"Balances replaced: {preview.existing:,}.",
        f"New wallets: {size - preview.existing:,}.",
        *map(style.escaped, parsed.warnings),
        "The largest:",
        *largest,
        *_comparison(preview, style),
        *_findings("Rows left out, because they have no id: {:,}.", parsed.without_id, style),
        *_findings(
            "Accounts left out, because they have no balance: {:,}.", parsed.without_balance, style
        ),
        *_findings(
            "Ids that end in zeros, as if a spreadsheet had rounded them: {:,}. "
            "Check them, since a rounded id's chips reach nobody.",
            parsed.rounded,
            style,
        ),
        *_list("Balances brought within the limits: {:,}.", preview.clamped_count, clamped, style),
    ]


def makes_permanent(earlier: Job) -> str:
    return (
        f"Importing this makes the previous import, of {balances(earlier.size)}, permanent. "
        "If that one was a mistake, undo it first."
    )


def preview_screen(preview: Preview, *, attach: bool = True) -> layout.Screen:
    words, whole = _fitted(lambda style: summary(preview, style), "preview.txt")
    warning = f"**{makes_permanent(preview.earlier)}**" if preview.earlier else ""
    note = "-# Nothing has changed yet. These members' undealt bets go back first."
    buttons = layout.row(
        layout.button("Cancel", Id("import", "cancel", preview.job_id)),
        layout.button("Import", Id("import", "apply", preview.job_id), ButtonStyle.danger),
    )
    return layout.screen(
        layout.box("### Import preview", words, warning, note),
        buttons,
        download=whole if attach else None,
    )


def undo_summary(job: Job, changes: Changes, style: Style = IN_FULL) -> list[str]:
    listed = [
        f"- {style.who(change.user_id)} was imported with {text.chips(change.imported)}, "
        f"has {text.chips(change.now)} now, and will have {style.figure(change.after)}."
        for change in changes.listed
    ]
    title = "Balances that have changed since, in play or by hand: {:,}."
    return [
        f"Undo the import of {balances(job.size)}? It takes back the difference that the import "
        "made, so what was won, lost or corrected since then still counts.",
        *_list(title, changes.number, listed, style),
    ]


def confirm_undo(job: Job, changes: Changes, *, attach: bool = True) -> layout.Screen:
    words, whole = _fitted(lambda style: undo_summary(job, changes, style), "undo.txt")
    buttons = layout.row(
        layout.button("Cancel", Id("cancel")),
        layout.button("Undo the import", Id("import", "undo", job.id), ButtonStyle.danger),
    )
    return layout.screen(words, buttons, download=whole if attach else None)


def progress(done: int, size: int) -> layout.Screen:
    return layout.screen(f"Working: {done:,} of {balances(size)}.")


def refused(cause: str) -> str:
    return f"Nothing was imported. {text.literal(cause)}"


def applied(job: Job) -> layout.Screen:
    return layout.screen(f"Imported {balances(job.size)}. `/casino undo` takes it back.")


def undone(job: Job) -> layout.Screen:
    return layout.screen(f"The import of {balances(job.size)} is undone.")


def too_large_to_export(most_bytes: int) -> str:
    return (
        f"This server's balances come to over {most_bytes / 2**20:.3g} MiB, which is more than "
        "can be sent here. Whoever hosts the bot can get them with `upcard export`."
    )


def _reading(parsed: Parsed, style: Style) -> list[str]:
    lines = []
    if reading := parsed.reading:
        first, *second = (_quoted(heading, style) for heading in reading.balance)
        lines += [
            f"The id is {_quoted(reading.id, style)}." if reading.id else "The id is each key.",
            f"The balance is {first} plus {second[0]}." if second else f"The balance is {first}.",
        ]
        if reading.name:
            lines.append(f"The name is {_quoted(reading.name, style)}.")
    if parsed.uncounted:
        shown = [_quoted(name, style) for name in parsed.uncounted[: style.most and 2 * style.most]]
        lines.append(f"Not counted: {', '.join(shown)}.")
        if more := len(parsed.uncounted) - len(shown):
            lines.append(f"Other columns that are not counted: {more:,}.")
    return lines


def _scaling(parsed: Parsed) -> list[str]:
    scale, lines = parsed.scale, []
    if scale.numerator == 1 < scale.denominator:
        lines.append(f"Each balance is divided by {scale.denominator:,}.")
    elif scale != 1:
        lines.append(f"Each balance is multiplied by {scales.written(scale)}.")
    if lines:
        lines.append("It is then rounded to the nearest 0.01, and a tie goes to the even digit.")
    if parsed.vanished:
        lines.append(f"Balances that round to 0: {parsed.vanished:,}.")
    return lines


def _comparison(preview: Preview, style: Style) -> list[str]:
    """The balances beside the table's limits and the daily bonus."""
    economy, spread = preview.economy, preview.parsed.spread
    low, high = economy.min_bet * CHIP, economy.max_bet * CHIP
    lines = ["", f"Bets here run from {text.chips(low)} to {style.figure(high)}."]
    if economy.daily:
        lines.append(f"The daily bonus is {style.figure(economy.daily * CHIP)}.")
    if preview.below_min_bet:
        lines.append(f"Balances below the minimum bet: {preview.below_min_bet:,}.")
    if spread:
        middle = min(spread.middle_cents, economy.cap * CHIP)
        lines += [
            f"The middle balance, of those above 0, is {style.figure(middle)}:",
            f"- Minimum bets that it covers: {middle // low:,}.",
            f"- Maximum bets that it covers: {middle // high:,}.",
        ]
        if economy.daily:
            lines.append(f"- Daily bonuses that it is worth: {middle // (economy.daily * CHIP):,}.")
    return lines + (_advice(spread, preview, style) if spread else [])


def _advice(spread: Spread, preview: Preview, style: Style) -> list[str]:
    def about(chips: float) -> str:
        return style.figure(round(Decimal(f"{chips:.3g}") * CHIP))

    def worded(sentence: str, suggestion: fit.Suggestion) -> list[str]:
        option = style.option.format(scales.written(suggestion.scale))
        middle, largest = about(suggestion.middle), about(suggestion.largest)
        return ["", sentence.format(option=option, middle=middle, largest=largest)]

    scale, lines = preview.parsed.scale, []
    if better := fit.suggest(spread, scale, preview.economy):
        lines += worded(_TOO_LARGE if better.scale < scale else _TOO_SMALL, better)
        scale = better.scale
    if further := fit.for_the_richest(spread, scale, preview.economy):
        lines += worded(_FAR_APART, further)
    return lines


def _quoted(written: str, style: Style) -> str:
    """A file's own text, with nothing in it that could act on Discord or on a terminal."""
    shown = "".join(char if char.isprintable() else " " for char in written[:_LONGEST_QUOTE])
    return f'"{style.escaped(shown)}"'


def _findings(title: str, found: Findings, style: Style) -> list[str]:
    listed = [
        f"- {style.escaped(place)}: {_quoted(written, style)}"
        for place, written in found.examples[: style.most]
    ]
    return _list(title, found.count, listed, style)


def _list(title: str, count: int, lines: Sequence[str], style: Style) -> list[str]:
    if not count:
        return []
    shown = lines[: style.most]
    more = [f"- Not listed here: {count - len(shown):,}."] if count > len(shown) else []
    return ["", title.format(count), *shown, *more]


def _fitted(
    lines: Callable[[Style], list[str]], filename: str
) -> tuple[str, layout.Download | None]:
    """As much of each list as a message has room for and, if that is not all, a file of them."""
    for most in (15, 5, 1):
        style = Style(
            lambda user_id: f"<@{user_id}>", text.literal, most, currency.brief, "`scale:{}`"
        )
        if text.length(words := "\n".join(lines(style))) <= _ROOM:
            break
    if words == "\n".join(lines(style._replace(most=None))):
        return words, None
    return words, layout.Download(filename, "\n".join(lines(IN_FULL)).encode())
