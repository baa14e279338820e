"""A guild's own name and emoji for its chips."""
