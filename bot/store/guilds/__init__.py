"""Each guild's settings and admin log, and how long its data is kept."""
