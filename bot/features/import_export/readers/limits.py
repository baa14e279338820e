"""How large a file of balances can be."""

from typing import NamedTuple

from bot.features.import_export.readers.faults import BadImport, Fault

MOST_COLUMNS = 256
MOST_LISTED = 1_000  # rows in each of a preview's lists
LONGEST_ROW = 20_000  # characters: Excel can pad a row with 16,383 delimiters


class Limits(NamedTuple):
    """The limits that differ between an attachment and the command line."""

    balances: int
    mebibytes: int
    json_values: int
    memory: int  # megabytes, on Linux. Elsewhere only the other limits hold it
    attached: bool

    @property
    def bytes(self) -> int:
        return self.mebibytes << 20

    @property
    def rows(self) -> int:
        return 2 * self.balances  # some programs leave every other line empty

    def too_large(self) -> BadImport:
        return BadImport(Fault.TOO_LARGE, limits=self)


FILE = Limits(1_000_000, 100, 12_000_000, 4_000, attached=False)
ATTACHMENT = Limits(500_000, 16, 1_000_000, 200, attached=True)
