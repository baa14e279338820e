"""Importing this does the work that every bot's start would repeat, for a process that forks."""

import gc
from contextlib import suppress
from importlib import import_module

from PIL import Image

from blackjack import Rules
from blackjack.coach.strategy import strategy
from bot.client import EXTENSIONS
from bot.core.decoding import encoding_of
from bot.ui.art.felt import bare_table
from bot.ui.language import catalogues

for name in ("bot.cli.run", "alembic.command", "sqlalchemy.dialects.sqlite", *EXTENSIONS):
    import_module(name)
with suppress(ImportError):  # without the `postgres` extra
    import_module("psycopg")
    import_module("sqlalchemy.dialects.postgresql")
for language in catalogues.available().values():
    _ = language.translations, language.name
encoding_of(b"")
Image.preinit()
bare_table()
strategy(Rules())
gc.freeze()
