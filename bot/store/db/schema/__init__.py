"""The database's tables. A change needs a migration. Amounts are cents; times, Unix seconds.

Each table's ``info`` declares whose its rows are: see ``ownership``.
"""

from bot.store.db.schema import cashier, duels, rewards, roles, tournaments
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
    cursors,
    drills,
    plays,
    preferences,
    returns,
    rounds,
    tables,
    used_phrases,
)
from bot.store.db.schema.running import admin_log, claims, errands, facts, servers, timers

__all__ = [
    "admin_log",
    "allowances",
    "breaks",
    "cashier",
    "claims",
    "cursors",
    "drills",
    "duels",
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
    "rewards",
    "roles",
    "rounds",
    "seasons",
    "servers",
    "stakes",
    "tables",
    "tallies",
    "timers",
    "tournaments",
    "used_phrases",
    "wallets",
]
