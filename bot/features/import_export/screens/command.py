"""What /casino export, import and undo say. The command line shows the same previews."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from blackjack.money import CHIP
from bot.features.import_export import fit
from bot.features.import_export.readers import scales
from bot.features.import_export.readers.entries import Findings, Parsed, Spread
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.screens import choices, faults
from bot.features.import_export.service import Preview
from bot.features.import_export.store.imports import Job
from bot.features.import_export.store.undoing import Changes
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.language import D_, N_, Message, _, ngettext, number, pgettext
from bot.ui.text import currency

COMMANDS = {
    "export": D_("Download this server's balances as CSV."),
    "import": D_("Bring in balances from a spreadsheet or another bot."),
    "undo": D_("Undo the latest import."),
}
FILE_OPTION = D_("A workbook, CSV, JSON or a SQLite database.")
SCALE_OPTION = D_("What to multiply every balance by, such as 1/1000, 0.001 or 10%.")
EXPORTED = N_("These are this server's balances, counting bets on tables.")
READING = N_("Reading the file again.")
ALREADY_WAITING = N_(
    "This server's last import or export is still being prepared. Wait for it first."
)
# Translators: {option} is what to type, such as scale:1/1000. The middle one is the median.
_TOO_LARGE = N_(
    "These balances are too large for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
_TOO_SMALL = N_(
    "These balances are too small for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
_FAR_APART = N_(
    "The richest members are far ahead of the rest. With {option} the largest balance would be "
    "about {largest}, but the middle one about {middle}."
)
# Translators: {place} is a label such as "Line 3". The member's balance is what is below zero.
_BELOW_ZERO = N_("{place}: {member} is below zero, and becomes 0.")
_OVER_THE_CAP = N_("{place}: {member} is over the cap, and becomes {cap}.")
_WITHOUT_ID = N_("Rows left out, because they have no id: {number}.")
_WITHOUT_BALANCE = N_("Accounts left out, because they have no balance: {number}.")
_DELETED = N_("Rows left out, because those members deleted their data: {number}.")
_ROUNDED = N_(
    "Ids that end in zeros, as if a spreadsheet had rounded them: {number}. "
    "Check them, since a rounded id's balance reaches nobody."
)
_CLAMPED = N_("Balances brought within the limits: {number}.")
_CHANGED_SINCE = N_("Balances that have changed since, in play or by hand: {number}.")
_ROOM = layout.MOST_TEXT - 700  # for a preview's lines, beside its title, notes and menus
_LONGEST_QUOTE = 40


class Style(NamedTuple):
    """How a preview writes members, amounts and a file's text, and how much of a list it shows."""

    who: Callable[[int, str], str]  # by their id, and any name that the file has
    escaped: Callable[[str], str]
    most: int | None
    figure: Callable[[int], str]
    option: str  # how a scale is given


def _in_full(user_id: int, name: str) -> str:
    return f"{text.plain_name(name)} ({user_id})" if name else str(user_id)


def _in_discord(user_id: int, name: str) -> str:
    """By name if possible: Discord shows a mention as a bare id unless the reader has seen them."""
    return text.name(name) if name else f"<@{user_id}>"


IN_FULL = Style(_in_full, str, None, currency.plain_figure, "scale:{}")
IN_TERMINAL = IN_FULL._replace(option="--scale {}")


def summary(preview: Preview, style: Style = IN_FULL) -> list[str]:
    parsed, size = preview.parsed, preview.size
    cap = text.chips(preview.economy.cap * CHIP)
    largest = [
        f"- {style.who(user_id, entry.name)}: {style.figure(preview.cents(entry))}"
        for user_id, entry in preview.largest
    ]
    clamped = [
        (_BELOW_ZERO if entry.cents < 0 else _OVER_THE_CAP)(
            place=style.escaped(faults.place(entry.place)),
            member=style.who(user_id, entry.name),
            cap=cap,
        )
        for user_id, entry in preview.clamped
    ]
    return [
        # Translators: {format} is a kind of file, such as CSV.
        ngettext(
            "Read as {format}: {count} balance.",
            "Read as {format}: {count} balances.",
            size,
            format=parsed.reading.format,
        ),
        *_reading(parsed, style),
        *_scaling(parsed),
        _("In all: {amount}.", amount=style.figure(preview.total)),
        _("Balances replaced: {number}.", number=number(preview.existing)),
        _("New wallets: {number}.", number=number(size - preview.existing)),
        *([_DELETED(number=number(preview.deleted))] if preview.deleted else []),
        *(style.escaped(faults.note(*each)) for each in parsed.notes.items()),
        # Translators: a list of the largest balances follows.
        _("The largest:"),
        *largest,
        *_comparison(preview, style),
        *_findings(_WITHOUT_ID, parsed.without_id, style),
        *_findings(_WITHOUT_BALANCE, parsed.without_balance, style),
        *_findings(_ROUNDED, parsed.rounded, style),
        *_list(_CLAMPED, preview.clamped_count, clamped, style),
    ]


def makes_permanent(earlier: Job) -> str:
    return ngettext(
        "Importing this makes the previous import, of {count} balance, permanent. "
        "If that one was a mistake, undo it first.",
        "Importing this makes the previous import, of {count} balances, permanent. "
        "If that one was a mistake, undo it first.",
        earlier.size,
    )


def preview_question(preview: Preview, menu_number: int) -> layout.Question:
    words, whole = _fitted(lambda style: summary(preview, style), "preview.txt")
    warning = f"**{makes_permanent(preview.earlier)}**" if preview.earlier else ""
    note = "-# " + _("Nothing has changed yet. These members' undealt bets go back first.")
    box = layout.box("### " + _("Import preview"), words, warning, note)
    body = layout.screen(box, *choices.menus(preview.parsed.menus, menu_number), download=whole)
    return layout.Question(body, pgettext("button", "Import"))


def undo_summary(job: Job, changes: Changes, style: Style = IN_FULL) -> list[str]:
    listed = [
        _(
            "{member} was imported with {imported}, has {now} now, and will have {after}.",
            member=style.who(change.user_id, change.name),
            imported=text.chips(change.imported),
            now=text.chips(change.now),
            after=style.figure(change.after),
        )
        for change in changes.listed
    ]
    question = ngettext(
        "Undo the import of {count} balance? It takes back the difference that the import "
        "made, so what was won, lost or corrected since then still counts.",
        "Undo the import of {count} balances? It takes back the difference that the import "
        "made, so what was won, lost or corrected since then still counts.",
        job.size,
    )
    return [question, *_list(_CHANGED_SINCE, changes.number, listed, style)]


def undo_question(job: Job, changes: Changes) -> layout.Question:
    words, whole = _fitted(lambda style: undo_summary(job, changes, style), "undo.txt")
    return layout.Question(layout.screen(words, download=whole), _("Undo the import"))


def without_file(question: layout.Question) -> layout.Question:
    """The same question, for where Discord refuses an upload."""
    *parts, _file = question.body.view.to_components()
    return layout.Question(layout.screen(*parts), question.label)


def progress(done: int, size: int) -> layout.Screen:
    return layout.screen(
        ngettext(
            "Working: {done} of {count} balance.",
            "Working: {done} of {count} balances.",
            size,
            done=number(done),
        )
    )


def refused(bad: BadImport, menu_number: int) -> layout.Screen:
    words = " ".join([_("Nothing was imported."), text.literal(faults.cause(bad))])
    return layout.screen(words, *choices.menus(bad.menus, menu_number))


def applied(job: Job) -> layout.Screen:
    return layout.screen(
        ngettext(
            "Imported {count} balance. `/casino undo` takes it back.",
            "Imported {count} balances. `/casino undo` takes it back.",
            job.size,
        )
    )


def undone(job: Job) -> layout.Screen:
    return layout.screen(
        ngettext(
            "The import of {count} balance is undone.",
            "The import of {count} balances is undone.",
            job.size,
        )
    )


def too_large_to_export(most_bytes: int) -> str:
    return _(
        "This server's balances come to over {mebibytes} MiB, which is more than "
        "can be sent here. Whoever hosts the bot can get them with `upcard export`.",
        mebibytes=number(most_bytes / 2**20, ".3g"),
    )


def _reading(parsed: Parsed, style: Style) -> list[str]:
    def quoted(headings: Sequence[str | int]) -> list[str]:
        return [_quoted(choices.heading(each), style) for each in headings]

    reading, lines = parsed.reading, []
    if reading.table:
        lines.append(_("The table is {name}.", name=_quoted(reading.table, style)))
    # Translators: {heading} quotes the heading of the column that is read as this.
    lines.append(_("The id is {heading}.", heading=quoted([reading.id])[0]))
    # Translators: {heading} quotes the heading of the column that is read as this.
    lines.append(_("The balance is {heading}.", heading=" + ".join(quoted(reading.balance))))
    if reading.name:
        lines.append(_("The name is {heading}.", heading=_quoted(reading.name, style)))
    if shown := quoted(parsed.uncounted[: style.most and 2 * style.most]):
        lines.append(_("Not counted: {headings}.", headings=", ".join(shown)))
    if more := len(parsed.uncounted) - len(shown):
        lines.append(_("Other columns that are not counted: {number}.", number=number(more)))
    return lines


def _scaling(parsed: Parsed) -> list[str]:
    scale, lines = parsed.scale, []
    if scale.numerator == 1 < scale.denominator:
        lines.append(_("Each balance is divided by {number}.", number=number(scale.denominator)))
    elif scale != 1:
        lines.append(_("Each balance is multiplied by {number}.", number=_scale(scale)))
    if lines:
        lines.append(_("It is then rounded to the nearest 0.01, and a tie goes to the even digit."))
    if parsed.vanished:
        lines.append(_("Balances that round to 0: {number}.", number=number(parsed.vanished)))
    return lines


def _scale(scale: Fraction) -> str:
    """A scale that can be typed again. Where a comma is the decimal mark, it is not grouped."""
    written = scales.written(scale)
    if number(1_000) == "1,000":
        return written
    return written.replace(",", "").translate(language.current().marks)


def _comparison(preview: Preview, style: Style) -> list[str]:
    """The balances beside the table's limits and the daily bonus."""
    economy, spread = preview.economy, preview.parsed.spread
    low, high, daily = economy.min_bet * CHIP, economy.max_bet * CHIP, economy.daily * CHIP
    lines = [
        "",
        _("Bets here run from {low} to {high}.", low=text.chips(low), high=style.figure(high)),
    ]
    if daily:
        lines.append(_("The daily bonus is {amount}.", amount=style.figure(daily)))
    if below := preview.below_min_bet:
        lines.append(_("Balances below the minimum bet: {number}.", number=number(below)))
    if spread:
        middle = min(spread.middle_cents, economy.cap * CHIP)
        lines += [
            _("The middle balance, of those above 0, is {amount}:", amount=style.figure(middle)),
            # Translators: "it" is the middle balance.
            "- " + _("Minimum bets that it covers: {number}.", number=number(middle // low)),
            "- " + _("Maximum bets that it covers: {number}.", number=number(middle // high)),
        ]
        if daily:
            bonuses = number(middle // daily)
            lines.append("- " + _("Daily bonuses that it is worth: {number}.", number=bonuses))
    return lines + (_advice(spread, preview, style) if spread else [])


def _advice(spread: Spread, preview: Preview, style: Style) -> list[str]:
    def about(chips: float) -> str:
        return style.figure(round(Decimal(f"{chips:.3g}") * CHIP))

    def worded(sentence: Message, suggestion: fit.Suggestion) -> list[str]:
        option = style.option.format(_scale(suggestion.scale))
        middle, largest = about(suggestion.middle), about(suggestion.largest)
        return ["", sentence(option=option, middle=middle, largest=largest)]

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


def _findings(title: Message, found: Findings, style: Style) -> list[str]:
    listed = [
        f"{style.escaped(faults.place(place))}: {_quoted(written, style)}"
        for place, written in found.examples[: style.most]
    ]
    return _list(title, found.count, listed, style)


def _list(title: Message, count: int, lines: Sequence[str], style: Style) -> list[str]:
    if not count:
        return []
    shown = list(lines[: style.most])
    if more := count - len(shown):
        shown.append(_("Not listed here: {number}.", number=number(more)))
    return ["", title(number=number(count)), *(f"- {line}" for line in shown)]


def _fitted(
    lines: Callable[[Style], list[str]], filename: str
) -> tuple[str, layout.Download | None]:
    """As much of each list as a message has room for and, if that is not all, a file of them."""
    for most in (15, 5, 1):
        style = Style(_in_discord, text.literal, most, currency.brief, "`scale:{}`")
        if text.length(words := "\n".join(lines(style))) <= _ROOM:
            break
    if words == "\n".join(lines(style._replace(most=None))):
        return words, None
    return words, layout.Download(filename, "\n".join(lines(IN_FULL)).encode())
