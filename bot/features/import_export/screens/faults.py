"""Words for what the reader finds in a file, as plain text, which may quote the file."""

from bot.features.import_export.readers.faults import BadImport, Fault, Note, Part, Place
from bot.features.import_export.readers.limits import LONGEST_ROW, MOST_COLUMNS, Limits
from bot.ui.language import N_, NP_, ngettext, number

_PLACES = {
    Part.LINE: NP_("place in a file", "Line {which}"),
    Part.ROW: NP_("place in a file", "Row {which}"),
    Part.ENTRY: NP_("place in a file", "Entry {which}"),
}
_WITHOUT_LOG = N_(
    "While a bot runs, this database's latest changes are in a second file, ending in -wal. "
    "Stop that bot before you copy the database."
)
_CAUSES = {
    Fault.NOT_FETCHED: N_("The attachment could not be fetched from Discord. Try again."),
    Fault.TOO_MUCH_MEMORY: N_("Reading the file takes over {megabytes} MB of memory."),
    Fault.EMPTY: N_("The file is empty."),
    Fault.UNKNOWN_FORMAT: N_("The file is not CSV, JSON, a workbook or a SQLite database."),
    # Translators: {error} is a library's own message, in English.
    Fault.UNREADABLE: N_("The file cannot be opened as a workbook or a database ({error})."),
    Fault.ALL_IN_LOG: _WITHOUT_LOG,
    Fault.NO_BALANCES: N_(
        "The file holds no balances for this server. Each needs a member's Discord id beside it."
    ),
    Fault.NOT_THIS_SERVER: N_("The file has the balances of other servers only."),
    Fault.WHICH_TABLE: N_("Several tables could hold the balances. Choose one."),
    Fault.WHICH_ID: N_("Several columns could hold the members' ids. Choose one."),
    Fault.WHICH_BALANCE: N_("Choose the column with the balance, or several to add up."),
    Fault.NO_SUCH_OPTION: N_("{cell} does not name one table or column of the file."),
    # Translators: here and below, {place} is a label such as "Line 3", and {cell} quotes the file.
    Fault.NOT_AN_ID: N_("{place}: {cell} is not a Discord id or a mention."),
    # Translators: {first} is a label too.
    Fault.ID_REPEATED: N_("{place}: the id {id} is repeated ({first}). Keep one of them."),
    Fault.ID_ROUNDED: N_(
        "{place}: the id {id} was stored as a number, which has rounded it. "
        "Export the balances again, and keep the ids as text."
    ),
    Fault.NOT_A_BALANCE: N_("{place}: {cell} is not a balance."),
    Fault.BALANCE_AMBIGUOUS: N_(
        "{place}: {cell} could be thousands or a decimal. Write it with no separator."
    ),
    Fault.OTHER_DECIMAL_MARK: N_(
        "{place}: {cell} has another decimal mark than the other balances."
    ),
    Fault.QUOTE_OPEN: N_("{place}: a quote is left open, and hides the rows below it."),
    Fault.MORE_CELLS: N_(
        "{place}: there are more cells than headings. Put quotes around any that holds {delimiter}."
    ),
    # Translators: {error} is the parser's own message, in English.
    Fault.NOT_JSON: N_("{place}: this is not JSON ({error})."),
    Fault.JSON_TOO_DEEP: N_("The JSON holds a number that is too long, or nests too deep."),
    Fault.KEY_REPEATED: N_("The key {key} is repeated. Keep one of them."),
    # Translators: the scale is the factor that every imported balance is multiplied by.
    Fault.SCALE_TOO_LONG: N_("The scale is too long."),
    Fault.SCALE_NEGATIVE: N_("A scale cannot be below zero."),
    Fault.SCALE_ZERO: N_("A scale of 0 would leave everyone with nothing."),
    Fault.SCALE_OVER_ZERO: N_("A scale cannot divide by 0."),
    Fault.SCALE_OUT_OF_RANGE: N_("A scale must be from {least} to {most}."),
    Fault.SCALE_RATIO: N_("A ratio that does not start with 1 could mean dividing or multiplying."),
    Fault.SCALE_NOT_A_NUMBER: N_("The scale cannot be read as a number."),
    Fault.SCALE_AMBIGUOUS: N_(
        "In the scale, {digits} could be thousands or a decimal. "
        "Write thousands with no separator, and a decimal as a fraction, such as 3/2."
    ),
}
_ASK_THE_HOST = N_("Whoever hosts the bot can bring in a larger file with `upcard import`.")
_SCALES = N_("Write it as 1/1000 or 0.001 to divide by a thousand, or as 10 to multiply by ten.")
_MISTYPED_SCALE = (
    *(Fault.SCALE_TOO_LONG, Fault.SCALE_NEGATIVE, Fault.SCALE_ZERO),
    *(Fault.SCALE_RATIO, Fault.SCALE_OVER_ZERO, Fault.SCALE_NOT_A_NUMBER),
)
NOTES = {
    Note.SHORT_IDS: N_("Ids too short to be Discord's: {number}. Is that the right column?"),
    Note.ONE_PAGE: N_("This file is one page of {number}. Import the others too."),
    Note.OTHER_SERVERS: N_("Rows left out, because they are of other servers: {number}."),
    Note.WITHOUT_LOG: _WITHOUT_LOG,
    Note.VANISHED: N_("Balances that round to 0: {number}."),
    Note.WITHOUT_ID: N_("Rows left out, because they have no id: {number}."),
    Note.WITHOUT_BALANCE: N_("Accounts left out, because they have no balance: {number}."),
    Note.ROUNDED: N_(
        "Ids that end in zeros, as if a spreadsheet had rounded them: {number}. "
        "Check them, since a rounded id's balance reaches nobody."
    ),
}


def place(where: Place) -> str:
    return _PLACES[where.part](which=where.which)


def cause(bad: BadImport) -> str:
    """Why a file was refused, and what to do about it."""
    facts = {"place": bad.place} | bad.facts
    facts = {key: place(fact) if isinstance(fact, Place) else fact for key, fact in facts.items()}
    match bad.fault:
        case Fault.TOO_LARGE | Fault.TOO_MANY_VALUES:
            why = _over_the_limit(bad.fault, bad.facts["limits"])
        case Fault.TOO_SLOW:
            why = ngettext(
                "Reading the file took over {count} second.",
                "Reading the file took over {count} seconds.",
                bad.facts["seconds"],
            )
        case Fault.ROW_TOO_LONG:
            why = ngettext(
                "{place}: a row can have up to {characters} characters and {count} column.",
                "{place}: a row can have up to {characters} characters and {count} columns.",
                MOST_COLUMNS,
                place=facts["place"],
                characters=number(LONGEST_ROW),
            )
        case _:
            why = _CAUSES[bad.fault](**facts)
    if "limits" in bad.facts and bad.facts["limits"].attached:
        return f"{why} {_ASK_THE_HOST()}"
    return f"{why} {_SCALES()}" if bad.fault in _MISTYPED_SCALE else why


def _over_the_limit(fault: Fault, limits: Limits) -> str:
    if not limits.attached:  # the command line is in English alone
        most = f"{limits.json_values:,} JSON values"
        if fault is Fault.TOO_LARGE:
            most = f"{limits.balances:,} balances and {limits.mebibytes} MiB"
        return f"A file can have up to {most}. Split it into smaller files."
    if fault is Fault.TOO_LARGE:
        return ngettext(
            "An attachment can have up to {count} balance and {mebibytes} MiB.",
            "An attachment can have up to {count} balances and {mebibytes} MiB.",
            limits.balances,
            mebibytes=limits.mebibytes,
        )
    return ngettext(
        "An attachment can have up to {count} JSON value.",
        "An attachment can have up to {count} JSON values.",
        limits.json_values,
    )
