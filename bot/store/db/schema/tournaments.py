"""Tournaments, their entries and their weekly series."""
