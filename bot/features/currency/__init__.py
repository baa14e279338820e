"""Currency."""
