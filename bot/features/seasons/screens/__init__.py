"""What the seasons feature says."""
