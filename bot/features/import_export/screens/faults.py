"""Words for what the readers find in a file, as plain text, which may quote the file.

What only the command line can meet is in English alone.
"""

from typing import Any

from bot.features.import_export.readers.faults import BadImport, Caveat, Doubt, Fault, Part, Place
from bot.features.import_export.readers.ids import DIGITS_KEPT
from bot.features.import_export.readers.limits import LONGEST_ROW, MOST_COLUMNS, Limits
from bot.ui.language import N_, NP_, Message, _, ngettext, number

_PLACES = {
    Part.LINE: NP_("place in a file", "Line {which}"),
    Part.ENTRY: NP_("place in a file", "Entry {which}"),
    Part.ACCOUNT: NP_("place in a file", "Account {which}"),
    Part.JSON: NP_("place in a file", "In the JSON"),
    Part.USER: Message("User {which}"),
    Part.BANK_USER: Message("Bank user {which}"),
}
_REPEATED = {
    # Translators: here and below, {place} is a label such as "Line 3", and {cell} quotes the file.
    Part.LINE: N_("{place}: the id {id} is repeated from line {first}. Keep one of them."),
    Part.ENTRY: N_("{place}: the id {id} is repeated from entry {first}. Keep one of them."),
    Part.ACCOUNT: N_("{place}: the id {id} is repeated from account {first}. Keep one of them."),
    Part.USER: Message("{place}: the id {id} is repeated from user {first}. Keep one of them."),
}
_CAUSES = {
    Fault.NOT_FETCHED: N_("The attachment could not be fetched from Discord. Try again."),
    Fault.TOO_MUCH_MEMORY: N_("Reading the file takes over {megabytes} MB of memory."),
    Fault.DATABASE: N_("A database can be imported only on the command line, by `upcard import`."),
    Fault.WORKBOOK: N_("That is a workbook or an archive. Save the sheet as CSV, and import that."),
    Fault.NOT_TEXT: N_(
        "The file cannot be read: it is not text in UTF-8, UTF-16, UTF-32 or Windows-1252. "
        "Save it again as CSV."
    ),
    Fault.EMPTY: N_("The file is empty."),
    Fault.NO_BALANCES: N_("The file holds no balances."),
    Fault.NOT_NADEKO: Message("This is not a NadekoBot database that can be read: {error}."),
    Fault.NO_ID: N_("{place}: there is no id."),
    Fault.NOT_AN_ID: N_("{place}: {cell} is not a Discord id or a mention."),
    Fault.ID_ROUNDED: N_("{place}: a spreadsheet has rounded the id to {id}."),
    Fault.ID_PERHAPS_ROUNDED: N_("{place}: the id {id} may have been rounded."),
    Fault.BALANCE_MISSING: N_("{place}: {heading} is missing."),
    Fault.NOT_A_BALANCE: N_("{place}: {cell} is not a balance."),
    Fault.BALANCE_AMBIGUOUS: N_(
        "{place}: {cell} could be thousands or a decimal. Write it with no separator."
    ),
    Fault.OTHER_DECIMAL_MARK: N_(
        "{place}: {cell} has another decimal mark than the other balances."
    ),
    # Translators: user_id and balance are headings, which stay in English.
    Fault.NO_HEADER: N_(
        "No row names an id column and a balance column. Put user_id and balance above them."
    ),
    Fault.HEADING_REPEATED: N_("{place}: two columns are headed {heading}. Keep one of them."),
    Fault.QUOTE_HIDES_ROWS: N_("{place}: a quote is left open, and hides the rows below it."),
    Fault.MORE_CELLS: N_(
        "{place}: there are more cells than headings. Put quotes around any that holds {delimiter}."
    ),
    # Translators: {error} is the parser's own message, in English. A quote is a quotation mark.
    Fault.NOT_CSV: N_("{place}: {error}. Is a quote left open?"),
    # Translators: {error} is the parser's own message, in English.
    Fault.NOT_JSON: N_("{place}: this is not JSON ({error})."),
    Fault.JSON_TOO_DEEP: N_("The JSON holds a number that is too long, or nests too deep."),
    # Translators: user_id and balance are keys, which stay in English.
    Fault.LIST_OF_LISTS: N_(
        "This JSON is a list of lists. Each balance must be an object, "
        "with keys such as user_id and balance."
    ),
    Fault.KEY_REPEATED: N_("The key {key} is repeated. Keep one of them."),
    Fault.NOT_AN_OBJECT: N_("{place}: this is not a JSON object."),
    # Translators: user_id, total, balance, cash and bank are keys, which stay in English.
    Fault.NO_ACCOUNTS: N_(
        "This JSON has no accounts with both an id and a balance. "
        "They need keys such as user_id, and total, balance, or cash and bank."
    ),
    Fault.SEVERAL_GROUPS: N_("Both {first} and {second} could be the balances. Keep one of them."),
    # Translators: Red is the name of another bot.
    Fault.RED_LACKS_SERVER: N_("Red's bank has no server {server}. Its servers: {servers}."),
    Fault.RED_HAS_NO_SERVERS: N_("Red's bank has no server {server}. Its servers: none."),
    Fault.RED_NOT_AN_OBJECT: N_("Red's accounts are not a JSON object."),
    # Translators: the scale is the factor that every imported balance is multiplied by.
    Fault.SCALE_TOO_LONG: N_("The scale is too long."),
    Fault.SCALE_NEGATIVE: N_("A scale cannot be below zero."),
    Fault.SCALE_ZERO: N_("A scale of 0 would leave everyone with nothing."),
    Fault.SCALE_OUT_OF_RANGE: N_("A scale must be from {least} to {most}."),
    Fault.SCALE_RATIO: N_("A ratio that does not start with 1 could mean dividing or multiplying."),
    Fault.SCALE_OVER_ZERO: N_("A scale cannot divide by 0."),
    Fault.SCALE_NOT_A_NUMBER: N_("The scale cannot be read as a number."),
    Fault.SCALE_AMBIGUOUS: N_(
        "In the scale, {digits} could be thousands or a decimal. "
        "Write thousands with no separator, and a decimal as a fraction, such as 3/2."
    ),
}
_KEEP_IDS = N_("Export it again, and keep the ids as text.")
_ASK_THE_HOST = N_("Whoever hosts the bot can bring in a larger file with `upcard import`.")
_SCALES = N_("Write it as 1/1000 or 0.001 to divide by a thousand, or as 10 to multiply by ten.")
# The sentence that follows a cause.
_ADVICE = {
    **dict.fromkeys((Fault.ID_ROUNDED, Fault.ID_PERHAPS_ROUNDED, Fault.IDS_ROUNDED), _KEEP_IDS),
    **dict.fromkeys((Fault.TOO_SLOW, Fault.TOO_MUCH_MEMORY), _ASK_THE_HOST),
    **dict.fromkeys((Fault.SCALE_TOO_LONG, Fault.SCALE_NEGATIVE, Fault.SCALE_ZERO), _SCALES),
    **dict.fromkeys((Fault.SCALE_RATIO, Fault.SCALE_OVER_ZERO, Fault.SCALE_NOT_A_NUMBER), _SCALES),
    # Translators: "it" is a row of a sheet.
    Fault.ROW_TOO_LONG: N_("Shorten it."),
    Fault.QUOTED_ROW_TOO_LONG: N_("Is a quote left open?"),
}
_DOUBTS = {
    Doubt.SHORT_IDS: N_("Ids too short to be Discord's: {number}. Is that the right column?"),
    Doubt.ONE_PAGE: N_("This file is one page of {number}. Import the others too."),
    Doubt.HALF_EMPTY: N_("Rows with one of the two amounts empty, read as 0: {number}."),
    Doubt.NO_CURRENCY: Message("Users left out, because they have no currency: {number}."),
}


def place(where: Place) -> str:
    return _PLACES[where.part](which=where.which)


def cause(bad: BadImport) -> str:
    """Why a file was refused, and what to do about it."""
    if bad.fault in (Fault.TOO_LARGE, Fault.TOO_MANY_VALUES):
        return _over_the_limit(bad.fault, bad.facts["limits"])
    why = _why(bad.fault, place(bad.place) if bad.place else "", bad.facts)
    return f"{why} {_ADVICE[bad.fault]()}" if bad.fault in _ADVICE else why


def caveat(found: Caveat) -> str:
    rows = number(found.number)
    match found.doubt, found.headings:
        case Doubt.IDS_AS_FLOATS, ():
            return " ".join([_("Every id looks rounded, as JavaScript does it."), _KEEP_IDS()])
        case Doubt.NO_TOTAL, (first, second):
            return _(
                "Rows with no total, read as {first} plus {second}: {number}.",
                first=first,
                second=second,
                number=rows,
            )
        case Doubt.NO_TOTAL, (only,):
            return _("Rows with no total, read as {heading}: {number}.", heading=only, number=rows)
    return _DOUBTS[found.doubt](number=rows)


def _why(fault: Fault, where: str, facts: dict[str, Any]) -> str:
    match fault:
        case Fault.ID_REPEATED:
            first = facts["first"]
            return _REPEATED[first.part](place=where, id=facts["id"], first=first.which)
        case Fault.IDS_ROUNDED:
            return ngettext(
                "{place}: a spreadsheet has rounded the ids to {count} digit.",
                "{place}: a spreadsheet has rounded the ids to {count} digits.",
                DIGITS_KEPT,
                place=where,
            )
        case Fault.TOO_SLOW:
            return ngettext(
                "Reading the file took over {count} second.",
                "Reading the file took over {count} seconds.",
                facts["seconds"],
            )
        case Fault.ROW_TOO_LONG | Fault.QUOTED_ROW_TOO_LONG:
            return ngettext(
                "{place}: a row can have up to {characters} characters and {count} column.",
                "{place}: a row can have up to {characters} characters and {count} columns.",
                MOST_COLUMNS,
                place=where,
                characters=number(LONGEST_ROW),
            )
        case Fault.TOO_MANY_COLUMNS:
            return ngettext(
                "{place}: a row can have up to {count} column.",
                "{place}: a row can have up to {count} columns.",
                MOST_COLUMNS,
                place=where,
            )
        case Fault.TOO_MANY_KEYS:
            return ngettext(
                "The accounts can have up to {count} key.",
                "The accounts can have up to {count} different keys.",
                MOST_COLUMNS,
            )
    return _CAUSES[fault](place=where, **facts)


def _over_the_limit(fault: Fault, limits: Limits) -> str:
    if not limits.attached:
        most = f"{limits.json_values:,} JSON values"
        if fault is Fault.TOO_LARGE:
            most = f"{limits.balances:,} balances and {limits.mebibytes} MiB"
        return f"A file can have up to {most}. Split it into smaller files."
    if fault is Fault.TOO_LARGE:
        why = ngettext(
            "An attachment can have up to {count} balance and {mebibytes} MiB.",
            "An attachment can have up to {count} balances and {mebibytes} MiB.",
            limits.balances,
            mebibytes=limits.mebibytes,
        )
    else:
        why = ngettext(
            "An attachment can have up to {count} JSON value.",
            "An attachment can have up to {count} JSON values.",
            limits.json_values,
        )
    return f"{why} {_ASK_THE_HOST()}"
