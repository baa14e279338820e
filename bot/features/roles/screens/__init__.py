"""What the roles feature says."""
