"""The database's tables. A change needs a migration. Amounts are cents; times, Unix seconds.

Each table's ``info`` declares whose its rows are: see ``ownership``.
"""

from bot.store.db.schema import roles, tournaments
from bot.store.db.schema.boards import fame, seasons, tallies
from bot.store.db.schema.chips import (
    allowances,
    breaks,
    import_rows,
    imports,
    ledger,
    stakes,
    wallets,
)
from bot.store.db.schema.columns import metadata
from bot.store.db.schema.play import (
    LATER_IN_SHOE,
    SHOE_OF_ROUND,
    drills,
    plays,
    preferences,
    returns,
    rounds,
    tables,
    ungraded,
    used_phrases,
)
from bot.store.db.schema.running import admin_log, claims, errands, facts, servers, timers

__all__ = [
    "LATER_IN_SHOE",
    "SHOE_OF_ROUND",
    "admin_log",
    "allowances",
    "breaks",
    "claims",
    "drills",
    "errands",
    "facts",
    "fame",
    "import_rows",
    "imports",
    "ledger",
    "metadata",
    "plays",
    "preferences",
    "returns",
    "roles",
    "rounds",
    "seasons",
    "servers",
    "stakes",
    "tables",
    "tallies",
    "timers",
    "tournaments",
    "ungraded",
    "used_phrases",
    "wallets",
]
