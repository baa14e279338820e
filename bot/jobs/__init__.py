"""What happens later: the timer service, the feed of finished rounds, and posting once."""
