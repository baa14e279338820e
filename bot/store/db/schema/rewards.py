"""Challenges, badges and the daily puzzle. A day is a date's ordinal, in the guild's time zone."""

from sqlalchemy import Column, Table, Text

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import metadata, numbers

# How often a member has done each thing that a challenge or a badge asks for, as JSON.
progress = Table(
    "progress",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("day"),  # of their latest round
    Column("of_day", Text, nullable=False),
    Column("of_all_time", Text, nullable=False),
    info=members(OnDeletion.DELETE),
)

challenge_claims = Table(
    "challenge_claims",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("day", "collected"),  # a bit for each of that day's challenges that has been paid
    info=members(OnDeletion.KEEP),
)

# Each guild's latest puzzle.
puzzles = Table(
    "puzzles",
    metadata,
    *numbers("guild_id", key=True),
    *numbers("day"),
    Column("hands", Text, nullable=False),
    Column("rules", Text, nullable=False),  # the switches, as JSON
    info=GUILDS,
)

# Each member's latest go at one, and the days in a row on which they have finished it.
puzzle_plays = Table(
    "puzzle_plays",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("day", "mistakes"),
    Column("answers", Text, nullable=False),
    *numbers("streak", "perfect_streak", "best_streak", "best_perfect_streak"),
    info=members(OnDeletion.DELETE),
)
