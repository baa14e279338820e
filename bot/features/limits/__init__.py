"""/break: breaks from betting, and daily loss limits."""
