"""/leaderboard, seasons and the hall of fame."""
