"""Daily challenges, badges, and the felts that badges unlock."""
