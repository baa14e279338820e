"""Tournaments: the same stack and rounds for everyone, played whenever each has time."""
