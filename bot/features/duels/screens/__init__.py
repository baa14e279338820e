"""What duels say."""
