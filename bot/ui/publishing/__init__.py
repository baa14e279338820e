"""Keeps each table's message on its newest committed state."""
