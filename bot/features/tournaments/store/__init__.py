"""The transactions that start, enter and end a tournament, and its standings."""
