"""How large a file of balances can be, and the error for one that cannot be imported."""

from typing import NamedTuple

MOST_COLUMNS = 256
MOST_LISTED = 1_000  # rows in each of a preview's lists
LONGEST_ROW = 20_000  # characters: Excel can pad a row with 16,383 delimiters


class BadImport(Exception):
    """A file that cannot be imported.

    The message says where the file is wrong, and how. It may quote the file.
    """


class Limits(NamedTuple):
    """The limits that differ between an attachment and the command line."""

    subject: str
    balances: int
    mebibytes: int
    json_values: int
    advice: str

    @property
    def bytes(self) -> int:
        return self.mebibytes << 20

    def too_large(self) -> BadImport:
        return BadImport(
            f"{self.subject} can have up to {self.balances:,} balances "
            f"and {self.mebibytes} MiB. {self.advice}"
        )

    def too_many_values(self) -> BadImport:
        return BadImport(
            f"{self.subject} can have up to {self.json_values:,} JSON values. {self.advice}"
        )


FILE = Limits("A file", 1_000_000, 100, 12_000_000, "Split it into smaller files.")
ATTACHMENT = Limits(
    "An attachment",
    500_000,
    16,
    1_000_000,
    "Whoever hosts the bot can bring in a larger file with `upcard import`.",
)
