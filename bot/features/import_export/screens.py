"""What /casino export, import and undo say."""

from collections.abc import Callable
from heapq import nlargest

from discord import ButtonStyle

from bot.features.import_export.service import Preview
from bot.features.import_export.store.imports import Job
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

COMMANDS = {
    "export": "Download this server's balances as CSV.",
    "import": "Bring in balances from a spreadsheet or another bot.",
    "undo": "Undo the latest import.",
}
FILE_OPTION = "CSV or TSV, UnbelievaBoat's JSON, or Red's settings.json."
EXPORTED = "These are this server's balances, counting chips on tables."
UNREADABLE = "The attachment could not be fetched from Discord. Try again."
_LARGEST = 5
_MOST_CLAMPED = 15


def balances(count: int) -> str:
    return "1 balance" if count == 1 else f"{count:,} balances"


def summary(
    preview: Preview, who: Callable[[int], str], most_clamped: int | None = None
) -> list[str]:
    entries, size = preview.parsed.entries, len(preview.parsed.entries)
    cap = text.chips(preview.cap)
    lines = [
        f"Read as {preview.parsed.source}: {balances(size)}.",
        f"Chips in all: {text.chips(preview.total)}.",
        f"Balances replaced: {preview.existing:,}.",
        f"New wallets: {size - preview.existing:,}.",
        *preview.parsed.warnings,
        "The largest:",
    ]
    for user_id in nlargest(_LARGEST, entries, key=lambda user: entries[user].cents):
        lines.append(
            f"- {who(user_id)}: {text.chips(min(max(entries[user_id].cents, 0), preview.cap))}"
        )
    if preview.clamped:
        lines += ["", f"Balances brought within the limits: {len(preview.clamped):,}."]
    for user_id in preview.clamped[:most_clamped]:
        entry = entries[user_id]
        if entry.cents < 0:
            lines.append(f"- {entry.place}: {who(user_id)} is below zero, and becomes 0.")
        else:
            lines.append(f"- {entry.place}: {who(user_id)} is over the cap, and becomes {cap}.")
    return lines


def preview_screen(
    preview: Preview, lines: list[str], clamped: layout.Download | None
) -> layout.Screen:
    buttons = layout.row(
        layout.button("Cancel", Id("import", "cancel", preview.job_id)),
        layout.button("Import", Id("import", "apply", preview.job_id), ButtonStyle.danger),
    )
    note = "-# Nothing has changed yet. These members' undealt bets go back first."
    return layout.screen(
        layout.box("### Import preview", "\n".join(lines), note), buttons, download=clamped
    )


def preview_parts(preview: Preview) -> tuple[list[str], layout.Download | None]:
    """The preview's lines and its attachment.

    Slow enough to belong in a thread. A long list of clamped balances comes as a file.
    """
    lines = summary(preview, lambda user_id: f"<@{user_id}>", _MOST_CLAMPED)
    if len(preview.clamped) <= _MOST_CLAMPED:
        return lines, None
    return lines, layout.Download("preview.txt", "\n".join(summary(preview, str)).encode())


def progress(done: int, size: int) -> layout.Screen:
    return layout.screen(f"Working: {done:,} of {size:,} balances.")


def refused(cause: str) -> str:
    return f"Nothing was imported. {text.literal(cause)}"


def applied(job: Job) -> layout.Screen:
    return layout.screen(f"Imported {balances(job.size)}. `/casino undo` takes it back.")


def confirm_undo(job: Job) -> layout.Screen:
    words = (
        f"Undo the import of {balances(job.size)}? What was won or lost since then still counts."
    )
    return layout.confirm(words, "Undo the import", Id("import", "undo", job.id))


def undone(job: Job) -> layout.Screen:
    return layout.screen(f"The import of {balances(job.size)} is undone.")
