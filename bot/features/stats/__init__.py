"""/stats and /history: a player's own record."""
