"""What runs by the clock: stored timers, daily backups, pruning and metrics."""
