"""The leaderboard's SQL."""
