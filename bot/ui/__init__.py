"""Everything that players read, and how it reaches Discord."""
