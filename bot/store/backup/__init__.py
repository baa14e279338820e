"""Backing up, restoring, transferring and pruning the database."""
