"""Importing this does the work that every bot's start would repeat, for a process that forks."""

import gc
from importlib import import_module

import bot.cli.run  # noqa: F401
from blackjack import Rules
from blackjack.coach.strategy import strategy
from bot.client import EXTENSIONS

for name in ("alembic.command", "sqlalchemy.dialects.sqlite", *EXTENSIONS):
    import_module(name)
strategy(Rules())
gc.freeze()
