"""What /casino export, import and undo say. The command line shows the same previews."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from blackjack.money import CHIP
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.readers.tables import Pick
from bot.features.import_export.screens import choices, faults
from bot.features.import_export.service import Preview
from bot.features.import_export.store.imports import Job
from bot.features.import_export.store.undoing import Changes
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import D_, N_, Message, _, ngettext, number, pgettext
from bot.ui.text import currency

COMMANDS = {
    "export": D_("Download this server's balances as CSV."),
    "import": D_("Bring in balances from a spreadsheet or another bot."),
    "undo": D_("Undo the latest import."),
}
FILE_OPTION = D_("A workbook, CSV, JSON or a SQLite database.")
OPTIONAL_FILE_OPTION = D_("A workbook, CSV, JSON or SQLite file. Leave it out for UnbelievaBoat.")
SCALE_OPTION = D_("What to multiply every balance by, such as 1/1000, 0.001 or 10%.")
EXPORTED = N_("These are this server's balances, counting bets on tables.")
READING = N_("Reading the file again.")
# Translators: {option} is what to type, such as scale:1/1000. The middle one is the median.
_TOO_LARGE = N_(
    "These balances are too large for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
_TOO_SMALL = N_(
    "These balances are too small for this server's limits. Import the file again with {option} "
    "to make the middle one about {middle}, and the largest about {largest}."
)
# Translators: {place} is a label such as "Line 3". The member's balance is what is below zero.
_BELOW_ZERO = N_("{place}: {member} is below zero, and becomes 0.")
_OVER_THE_CAP = N_("{place}: {member} is over the cap, and becomes {cap}.")
_DELETED = N_("Rows left out, because those members deleted their data: {number}.")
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
    cap = text.chips(preview.cap)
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
            format=parsed.format,
        ),
        *_reading(parsed, style),
        *_scaling(parsed),
        _("In all: {amount}.", amount=style.figure(preview.total)),
        _("Balances replaced: {number}.", number=number(preview.existing)),
        _("New wallets: {number}.", number=number(size - preview.existing)),
        *([_DELETED(number=number(preview.deleted))] if preview.deleted else []),
        # Translators: a list of the largest balances follows.
        _("The largest:"),
        *largest,
        *_advice(preview, style),
        *_notes(parsed, style),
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


def progress(done: int, size: int) -> str:
    return ngettext(
        "Working: {done} of {count} balance.",
        "Working: {done} of {count} balances.",
        size,
        done=number(done),
    )


def refused(bad: BadImport, menu_number: int) -> layout.Screen:
    words = " ".join([_("Nothing was imported."), text.literal(faults.cause(bad))])
    return layout.screen(words, *choices.menus(bad.menus, menu_number))


def applied(job: Job) -> str:
    return ngettext(
        "Imported {count} balance. `/casino undo` takes it back.",
        "Imported {count} balances. `/casino undo` takes it back.",
        job.size,
    )


def undone(job: Job) -> str:
    return ngettext(
        "The import of {count} balance is undone.",
        "The import of {count} balances is undone.",
        job.size,
    )


def too_large_to_export(most_bytes: int) -> str:
    return _(
        "This server's balances come to over {mebibytes} MiB, which is more than "
        "can be sent here. Whoever hosts the bot can get them with `upcard export`.",
        mebibytes=number(most_bytes / 2**20, ".3g"),
    )


def _reading(parsed: Parsed, style: Style) -> list[str]:
    def headings(what: Pick, chosen: bool = True) -> list[str]:
        found = (each for each in parsed.menus[what] if each.chosen == chosen)
        return [_quoted(choices.heading(each), style) for each in found]

    lines, uncounted = [], headings(Pick.BALANCE, chosen=False)
    if table := next(each.name for each in parsed.menus[Pick.TABLE] if each.chosen):
        lines.append(_("The table is {name}.", name=_quoted(table, style)))
    # Translators: {heading} quotes the heading of the column that is read as this.
    lines.append(_("The id is {heading}.", heading=headings(Pick.ID)[0]))
    # Translators: {heading} quotes the heading of the column that is read as this.
    lines.append(_("The balance is {heading}.", heading=" + ".join(headings(Pick.BALANCE))))
    if parsed.name_heading:
        lines.append(_("The name is {heading}.", heading=_quoted(parsed.name_heading, style)))
    if shown := uncounted[: style.most and 2 * style.most]:
        lines.append(_("Not counted: {headings}.", headings=", ".join(shown)))
    if more := len(uncounted) - len(shown):
        lines.append(_("Other columns that are not counted: {number}.", number=number(more)))
    return lines


def _scaling(parsed: Parsed) -> list[str]:
    if (scale := parsed.scale) == 1:
        return []
    how = _("Each balance is multiplied by {number}.", number=number(float(scale), ",.12g"))
    if scale.numerator == 1:
        how = _("Each balance is divided by {number}.", number=number(scale.denominator))
    return [how, _("It is then rounded to the nearest 0.01, and a tie goes to the even digit.")]


def _advice(preview: Preview, style: Style) -> list[str]:
    if (better := preview.better_scale) is None:
        return []
    middle, largest = (
        style.figure(round(Decimal(f"{chips * better:.3g}") * CHIP))
        for chips in (preview.parsed.middle, preview.parsed.largest)
    )
    sentence = _TOO_LARGE if better < preview.parsed.scale else _TOO_SMALL
    typed = f"1/{number(better.denominator)}" if better < 1 else better  # 1.000 alone is ambiguous
    return ["", sentence(option=style.option.format(typed), middle=middle, largest=largest)]


def _quoted(written: str, style: Style) -> str:
    """A file's own text, with nothing in it that could act on Discord or on a terminal."""
    shown = "".join(char if char.isprintable() else " " for char in written[:_LONGEST_QUOTE])
    return f'"{style.escaped(shown)}"'


def _notes(parsed: Parsed, style: Style) -> list[str]:
    lines = []
    for kind, count in parsed.notes.items():
        listed = [
            f"{style.escaped(faults.place(place))}: {_quoted(written, style)}"
            for place, written in parsed.examples.get(kind, [])[: style.most]
        ]
        lines += _list(faults.NOTES[kind], count, listed, style)
    return lines


def _list(title: Message, count: int, lines: Sequence[str], style: Style) -> list[str]:
    if not count:
        return []
    shown = list(lines[: style.most])
    if shown and (more := count - len(shown)):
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
