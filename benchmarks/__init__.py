"""Measurements, run by hand. Their figures are in docs/performance.md."""
