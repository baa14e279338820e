"""What the currency feature says."""
