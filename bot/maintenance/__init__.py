"""The host's own jobs: backups, pruning, metrics and what other processes leave."""
