"""Seasons that end by themselves, and /casino season."""
