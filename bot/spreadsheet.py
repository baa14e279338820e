"""Balances as CSV."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from bot.store.wallets import Wallet
from bot.ui.text import chips

# Where a cell could start: some locales split on semicolons, whatever the file meant.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|')")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


def write_balances(wallets: Iterable[Wallet], out: TextIO) -> int:
    """Returns the number of members written."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["user_id", "name", "balance"])
    count = 0
    for wallet in wallets:
        name = _FORMULA.sub(r"\1'", _CONTROLS.sub(" ", wallet.name))
        writer.writerow([wallet.user_id, name, chips(wallet.balance).replace(",", "")])
        count += 1
    return count
